"""Decides which titles end a section, and which only label a part of it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from recipe.core.language import language_for
from recipe.core.wording.notation import phrases
from recipe.core.wording.sections import SECTION_NAMES
from recipe.text.fold import fold
from recipe.text.sections.headings import TitleReading, readings, title_phrases
from recipe.text.sections.titles import canonical_names, meaning, title_hash, title_key

_SHORTEST_WITHOUT_COLON = 7  # characters, for a title in the middle of a line
_REST_IS_BLANK = re.compile(r"[ \t\xa0*_:]*(?:[\r\n]|\Z)")
_VALUE_END = re.compile(r"\n(?![a-zà-ÿ \t])")
_TEXT_STARTS = re.compile(r" +(?:[-–] |[A-Z\d][.)] |[A-ZÀ-Ý][a-zà-ÿ\u0300-\u036f'’]|[A-Z] [a-z])")
_ASIDES = {"comment", "immunohistochemistry"}  # often one line of another section
# A pathology report repeats these titles inside a section.
_PARTS = {
    "addendum": {"diagnosis", "comment", "immunohistochemistry", "procedure"},
    "diagnosis": {"immunohistochemistry", "procedure"},
}


@dataclass(frozen=True, slots=True)
class Section:
    """`label` is a canonical name, a typed title, "#" and a hash, or empty: never note text."""

    label: str = ""
    meanings: frozenset[str] = frozenset()  # its own, and those of the sections around it
    language: str = ""  # of the titles that it is compared with

    def is_among(self, names: Sequence[str]) -> bool:
        return bool(self.meanings) and not self.meanings.isdisjoint(_meanings(tuple(names), self.language))


@lru_cache(maxsize=1 << 10)
def _meanings(names: tuple[str, ...], language: str) -> frozenset[str]:
    return frozenset(meaning(name, language) for name in names)


class _Title(NamedTuple):
    section: Section
    always_cuts: bool = False
    never_cuts: bool = False
    is_typed: bool = False


class _Heading(NamedTuple):
    start: int
    title: _Title
    in_capitals: bool
    is_bulleted: bool = False
    has_colon: bool = False
    is_alone: bool = False  # nothing follows on its line
    opens_paragraph: bool = False


class Sections:
    def __init__(self, language: str, title_hashes: Iterable[str], typed: Iterable[str]) -> None:
        self._language = language
        wording = language_for(language).sections
        references = language_for(language).words.before_references
        self._runs_on = re.compile(rf"(?:[^\W_]|[A-ZÀ-Ý,] +|\(|\b(?i:{references}) +)\Z")
        self._hashes = frozenset(title_hashes)
        self._others = {title_key(title, language) for title in phrases(wording.others)}
        self._fields = {title_key(title, language) for title in phrases(wording.fields)}
        names = sorted(name for name in set(typed) if title_key(name, language))
        self._typed = {title_key(name, language): name for name in names}
        meanings = {key: meaning(name, language) for key, name in self._typed.items()}
        self._canonical = {key: name for key, name in meanings.items() if name in SECTION_NAMES}
        self._canonical |= canonical_names(language)
        spellings = [*names, *(title for titles in wording.titles.values() for title in phrases(titles))]
        forms = {form for title in spellings if len(title) >= _SHORTEST_WITHOUT_COLON for form in _capitals(title)}
        self._in_capitals = AhoCorasick(sorted(forms), matchkind=MatchKind.LeftmostLongest)
        self._known = lru_cache(maxsize=1 << 14)(self._read)
        self._title = lru_cache(maxsize=1 << 14)(self._title_of)

    def of(self, text: str) -> Callable[[int], Section]:
        """The section at any offset of `text`. A title is part of its section."""
        headings = self._headings(text)
        starts = [0]
        sections = [Section()]
        around: list[tuple[_Heading, Section]] = []
        for index, heading in enumerate(headings):
            while len(around) > 1 and not _is_above(around[-1][0], heading):
                around.pop()
            if around and _cuts(heading, around[0][0]):
                around.clear()
            section = heading.title.section
            parent = around[-1][1] if around else None
            if parent:
                is_named = heading.title.is_typed or not section.label.startswith("#")
                section = Section(
                    section.label if is_named else parent.label, section.meanings | parent.meanings, self._language
                )
            around.append((heading, section))
            starts.append(heading.start)
            sections.append(section)
            if parent and not (heading.is_alone or heading.title.is_typed or heading.title.always_cuts):
                limit = headings[index + 1].start if index + 1 < len(headings) else len(text)
                if value_end := _VALUE_END.search(text, heading.start, limit):
                    around.pop()
                    starts.append(value_end.end())
                    sections.append(parent)
        return lambda offset: sections[bisect_right(starts, offset) - 1]

    def _headings(self, text: str) -> list[_Heading]:
        headings = {}
        for phrase, end, has_colon in title_phrases(text):
            if known := self._known(phrase, has_colon):
                reading, title = known
                start = end - reading.length
                before = text[max(0, end - len(phrase) - 8) : end - len(phrase)].replace("\r\n", "\n")
                opens_paragraph = end == len(phrase) or before.endswith(("\n\n", "\n \n", "\r\r"))
                if has_colon or opens_paragraph or not reading.is_lower:
                    is_alone = _REST_IS_BLANK.match(text, end) is not None
                    headings[start] = _Heading(
                        start, title, reading.in_capitals, reading.is_bulleted, has_colon, is_alone, opens_paragraph
                    )
        for heading in self._without_colon(text):
            headings.setdefault(heading.start, heading)
        return [headings[start] for start in sorted(headings)]

    def _without_colon(self, text: str) -> Iterator[_Heading]:
        """Known titles whose capitals stand out from the text on both sides."""
        for _, start, end in self._in_capitals.find_matches_as_indexes(text):
            stands_out = _TEXT_STARTS.match(text, end) and not self._runs_on.search(text, max(0, start - 8), start)
            if stands_out and (title := self._title(title_key(text[start:end], self._language))):
                yield _Heading(start, title, in_capitals=True)

    def _read(self, phrase: str, has_colon: bool) -> tuple[TitleReading, _Title] | None:
        for reading in readings(phrase, has_colon, self._language):
            if title := self._title(reading.key):
                return reading, title
        return None

    def _title_of(self, key: str) -> _Title | None:
        if name := self._canonical.get(key):
            return _Title(Section(name, frozenset({name}), self._language), always_cuts=True)
        digest = title_hash(key)
        is_typed = key in self._typed
        if not (is_typed or digest in self._hashes or key in self._others):
            return None
        section = Section(self._typed.get(key, f"#{digest}"), frozenset({key, f"#{digest}"}), self._language)
        return _Title(section, key in self._others, key in self._fields, is_typed)


def _capitals(title: str) -> set[str]:
    return {fold(title).upper(), *(unicodedata.normalize(form, title.upper()) for form in ("NFC", "NFD"))}


def _is_above(outer: _Heading, inner: _Heading) -> bool:
    """Whether the layout of `outer` is the more prominent."""
    return (outer.in_capitals, outer.is_alone) > (inner.in_capitals, inner.is_alone)


def _cuts(heading: _Heading, top: _Heading) -> bool:
    """Whether `heading` ends the outermost section, which `top` opened."""
    if heading.title.always_cuts:
        label = heading.title.section.label
        is_aside = label in _ASIDES and top.is_alone and not heading.opens_paragraph
        return not ((is_aside or label in _PARTS.get(top.title.section.label, ())) and _is_above(top, heading))
    if not (top.title.always_cuts or _is_above(top, heading) or top.is_alone):
        return True  # one `label: value` after another
    if heading.title.never_cuts or _is_above(top, heading) or heading.is_bulleted > top.is_bulleted:
        return False
    if heading.opens_paragraph:
        return True
    # Unlike an item of a list, a title that no blank line sets off looks like the one before it.
    return heading.is_alone and heading.has_colon >= top.has_colon and (heading.has_colon or heading.in_capitals)

"""The labels that a report gives its specimens, and the stretch of text that each one heads."""

import re
from collections.abc import Iterator
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.text.note import Note, Span

_LONGEST_HEADING = 100  # characters
_LAST_SPECIMEN = 400  # characters, unless an earlier one of its list is longer
_MOST_SKIPPED = 2  # labels, which a scan may have lost
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_NUMBERS = tuple(str(number) for number in range(1, 100))
_LETTERS = tuple(ascii_uppercase)
_ALPHABETS = (_ROMAN, _LETTERS, _NUMBERS)
_FIRSTS = ("A", "1")
_ONE = r"(?:[a-z]|[1-9]\d?|i{2,3}|iv|vi{1,3}|ix)"
_HEADING_END = re.compile(r":|\n|(?<=\w{3})\.+ | - ?[a-z]")
_LINE_START = re.compile(r"(?:\A|\n)[-*> ]*\Z")
_CLAUSE_START = re.compile(r"(?:\A|[\n.:;])[-*> ]*\Z")


class Label(NamedTuple):
    """At offsets of the tidied text."""

    name: str  # "B", "2", or "A-C" for several: nothing else of the note
    start: int
    heading: Span  # the words after it, which say what the specimen is

    @property
    def first(self) -> str:
        return re.split("[-,]", self.name)[0]

    @property
    def last(self) -> str:
        return re.split("[-,]", self.name)[-1]


class Specimen(NamedTuple):
    label: Label
    end: int  # of the text that is about it


class Labels(NamedTuple):
    specimens: list[Specimen]  # in the order of the text
    references: list[Label]  # within a sentence: "positive in specimen B"


class LabelFinder:
    def __init__(self, language: str) -> None:
        words = language_for(language).specimens
        several = rf"(?P<name>{_ONE}(?:(?: ?[-&] ?|, ?| (?:{language_for(language).results.and_}) ){_ONE}\b)*)"
        sign = rf"(?:(?:{words.number_sign}|#) ?)?"
        lead = rf"\b(?:{words.label_lead})s? ?{sign}(?<![a-mp-z])(?!\( ?s ?\))"  # not "parts" or "specimen(s)"
        self._spelt = re.compile(rf"{lead}\(?{several}\b(?![/%']|[.,]\d)")
        self._bare = re.compile(rf"(?<![^\s:])[(#]?{several}(?P<mark>[.:)/]|\.\)| ?--?)(?: |\n|(?=[a-z]{{3}}))")
        self._block = re.compile(rf"\b(?:{words.block}) (?P<name>[a-z])-?\d")
        self._unit = re.compile(r" ?(?:[cm]m|ml|g|x)\b")
        self._material = re.compile(rf"\b(?:{words.material}|{words.left}|{words.right})\b")
        self._not_material = re.compile(rf"\b(?:{words.not_material})\b(?!\.? ?\d)")
        self._whole_report = re.compile(rf"\b(?:{words.whole_report})(?: ?:|\.? ?\n)")
        self._joint = re.compile(r" ?[,&] ?| [a-z]+ ")

    def find(self, note: Note) -> Labels:
        r"""
        >>> note = Note("A. Left breast, biopsy: benign.\nB. Right breast, biopsy: benign, like part A.")
        >>> labels = LabelFinder("en").find(note)
        >>> [one.label.name for one in labels.specimens], [label.name for label in labels.references]
        (['A', 'B'], ['A'])
        """
        text = note.folded.decode("latin-1")
        headings: list[Label] = []
        references: list[Label] = []
        for match in self._spelt.finditer(text):
            if not self._unit.match(text, match.end()) and (label := self._label(note, text, match)):
                opens = _follows(_CLAUSE_START, text, label.start) or text[match.end() : match.end() + 1] == ":"
                (headings if opens else references).append(label)
        spelt = {label.heading[0] for label in headings + references}
        bare = [self._label(note, text, match) for match in self._bare.finditer(text)]
        labels = self._of_specimens(text, headings, [one for one in bare if one and one.heading[0] not in spelt])
        names = {label.name for label in labels}
        blocks = [self._label(note, text, match) for match in self._block.finditer(text)]
        references = sorted(references + [one for one in blocks if one and one.name in names], key=_start)
        return Labels(list(self._stretches(text, sorted(labels, key=_start))), references)

    def _of_specimens(self, text: str, spelt: list[Label], bare: list[Label]) -> list[Label]:
        """A report labels its specimens in one alphabet, and numbers their findings in another."""
        for alphabet in _ALPHABETS:
            if spelt and spelt[0].first not in alphabet:
                continue
            runs = [run for run in _runs(bare, alphabet) if self._names_specimens(text, run)]
            if spelt or runs:
                return [label for label in chain(spelt, *runs) if label.first in alphabet]
        return [label for run in _runs(bare, _LETTERS) if _is_list_of_sites(text, run) for label in run]

    def _label(self, note: Note, text: str, match: re.Match[str]) -> Label | None:
        """A small letter is an article, or an item of a lesser list."""
        written = note.tidy[slice(*match.span("name"))]
        names = self._joint.sub(",", written.replace(" AND ", ",").replace(" ET ", ",")).replace(" ", "")
        if names != names.upper() or not names.isascii():
            return None
        start = match.end("name")
        while start < len(text) and text[start] in " .:)-/\n":
            start += 1
        end = _HEADING_END.search(text, start, start + _LONGEST_HEADING)
        return Label(names, match.start(), (start, end.start() if end else min(len(text), start + _LONGEST_HEADING)))

    def _names_specimens(self, text: str, run: list[Label]) -> bool:
        """Unlike a list of findings, problems or plans."""
        headings = [text[slice(*label.heading)] for label in run]
        naming = sum(bool(self._material.search(words) and not self._not_material.search(words)) for words in headings)
        is_lettered = run[0].first == "A"
        if is_lettered and len(run) > 1:
            return 2 * naming > len(run)
        has_colon = any(text[label.heading[1] : label.heading[1] + 1] == ":" for label in run)
        are_lines = all(_follows(_LINE_START, text, label.start) for label in run)
        return 3 * naming > 2 * len(run) and (has_colon or (are_lines and (len(run) > 1 or is_lettered)))

    def _stretches(self, text: str, labels: list[Label]) -> Iterator[Specimen]:
        """Each runs to the next label, or to a part that is about the whole report."""
        longest = 0  # of the list so far
        for place, label in enumerate(labels):
            following = labels[place + 1] if place + 1 < len(labels) else None
            limit = following.start if following else len(text)
            title = self._whole_report.search(text, label.heading[0], limit)
            end = title.start() if title else limit
            if label.first in _FIRSTS:
                longest = 0
            elif place and (not following or following.first in _FIRSTS):
                # Nothing marks the end of a list, and what follows it is often about another of its specimens.
                is_inventory = not text[labels[place - 1].heading[1] : label.start].strip(" .,;\n")
                end = min(end, label.heading[1] if is_inventory else label.start + max(longest, _LAST_SPECIMEN))
            longest = max(longest, end - label.start)
            yield Specimen(label._replace(heading=(label.heading[0], min(label.heading[1], end))), end)


def _start(label: Label) -> int:
    return label.start


def _follows(opening: re.Pattern[str], text: str, offset: int) -> bool:
    return opening.search(text, max(0, offset - 8), offset) is not None


def _runs(labels: list[Label], alphabet: tuple[str, ...]) -> list[list[Label]]:
    """The labels that count up from A, I or 1. Any other is an initial, or a number that ends a sentence."""
    longest_step = 1 + (_MOST_SKIPPED if alphabet is _LETTERS else 0)
    runs: list[list[Label]] = []
    for label in labels:
        if label.first not in alphabet or label.last not in alphabet:
            continue
        if label.first == alphabet[0]:
            runs.append([label])
            continue
        for run in reversed(runs[-2:]):  # a list may go on after one that it holds
            if 0 < alphabet.index(label.first) - alphabet.index(run[-1].last) <= longest_step:
                run.append(label)
                break
    return [run for run in runs if len(run) > 1 or alphabet is not _ROMAN]  # a lone I is the ninth letter


def _is_list_of_sites(text: str, run: list[Label]) -> bool:
    """As in "A. Antrum: gastritis" and "B. Duodenum: normal", each on its line."""
    return (
        len(run) > 1
        and all(_follows(_LINE_START, text, label.start) for label in run)
        and all(text[label.heading[1] : label.heading[1] + 1] == ":" for label in run)
    )

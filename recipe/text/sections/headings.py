"""Finds what is laid out as a title: a few words before a colon, or alone on a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.text.sections.titles import canonical_names, title_hash, title_key
from recipe.text.sentences import TITLE_START

_LONGEST = 80  # characters
_MOST_WORDS = 6
_SHORT_PHRASE = 4  # words
_LEAST_NOTES = 3
_LEAST_SHARE = 0.01

_SHORT_LINE = re.compile(r"[^\w]*(?:\w{1,4}[.)]\s+)?[^\W_][^.,;]*")
_BULLET = re.compile(r"[\W_]*(?:(?:\d{1,2}(?:\.\d{1,2})*\s*[-–.)/°]*|(?:[IVX]{1,4}|[A-Za-z])(?:[.)]|\s[-–]))\s*)?")
_WORD = re.compile(r"\S+")


class TitleReading(NamedTuple):
    """One way to take the end of a phrase as a title. `length` is in characters, back from that end."""

    length: int
    key: str
    in_capitals: bool
    is_lower: bool
    is_bulleted: bool
    is_whole: bool  # and not just the last words of something longer


def title_phrases(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each phrase that may end in a title, where it ends, and whether a colon follows."""
    start = 0
    for line in text.splitlines(keepends=True):
        if ":" in line:
            end = start - 1
            for piece in line.split(":")[:-1]:
                # A leading colon stands for whatever came before on the line.
                opens_line = end < start and len(piece) <= _LONGEST
                end += len(piece) + 1
                yield piece if opens_line else ":" + piece[-_LONGEST:], end, True
        elif 2 < len(line) <= _LONGEST and _is_short(line):
            yield line.rstrip(), start + len(line.rstrip()), False
        start += len(line)


def _is_short(line: str) -> bool:
    return len(line.split(None, _MOST_WORDS + 1)) <= _MOST_WORDS + 1 and _SHORT_LINE.fullmatch(line) is not None


@lru_cache(maxsize=1 << 14)
def readings(phrase: str, has_colon: bool, language: str) -> tuple[TitleReading, ...]:
    """The longest first."""
    follows_text = has_colon and phrase.startswith(":")
    start = 1 if follows_text else _bullet_length(phrase)
    is_bulleted = not follows_text and bool(phrase[:start].strip())
    for clause_end in TITLE_START.finditer(phrase.rstrip(), start):
        start = clause_end.end()
        follows_text = is_bulleted = False
    clause = phrase[start:]
    candidates = []
    words = list(_WORD.finditer(clause))
    for index in range(max(0, len(words) - _MOST_WORDS), len(words) if has_colon else min(1, len(words))):
        title = clause[words[index].start() :]
        is_whole = index == 0
        is_lower = title.islower()
        if is_whole:
            if is_lower and (follows_text or (len(title) < len(phrase.strip()) and not is_bulleted)):
                continue
        elif not title[0].isupper():
            continue
        elif not follows_text and len(words) <= _SHORT_PHRASE and clause.isupper() == title.isupper():
            break  # "DIFFERENTIAL DIAGNOSIS" is one title
        if len(key := title_key(title, language)) > 1:
            candidates.append(
                TitleReading(len(title), key, title.isupper(), is_lower, is_bulleted and is_whole, is_whole)
            )
    return tuple(candidates)


def _bullet_length(phrase: str) -> int:
    return bullet.end() if (bullet := _BULLET.match(phrase)) else 0


def discover_titles(texts: Sequence[str], language: str) -> set[str]:
    """Hashes of the titles that are in over 1% of the notes, and in at least three, built-in ones aside."""
    notes: Counter[str] = Counter()
    for text in texts:
        notes.update(
            {key for phrase, _, has_colon in title_phrases(text) if (key := _likeliest(phrase, has_colon, language))}
        )
    frequent = {key for key, count in notes.items() if count >= _LEAST_NOTES and count > _LEAST_SHARE * len(texts)}
    no_title = re.compile(rf"\d|(?:{language_for(language).sections.page_label})\b")
    return {title_hash(key) for key in frequent - canonical_names(language).keys() if not no_title.match(key)}


def _likeliest(phrase: str, has_colon: bool, language: str) -> str:
    """A line in lower case is the end of a wrapped sentence. In running text, only capitals show a title's start."""
    candidates = readings(phrase, has_colon, language)
    if candidates and phrase.startswith(":") and phrase.split()[-1].islower():
        return candidates[-1].key  # "Grade: High Tumor size:"
    for reading in candidates:
        if (has_colon or not reading.is_lower) if reading.is_whole else reading.in_capitals:
            return reading.key
    return ""

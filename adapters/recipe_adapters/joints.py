"""What stood between the parts of a note that an export split over rows.

Some exports cut at a fixed length, even inside a word. Others cut at a space and drop it, or give a row to each
line. A sample of the source's notes shows which.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from recipe_adapters.setting_types import PartSeparator

_STATED = {"nothing": "", "space": " ", "newline": "\n"}
_WORD = re.compile(r"\w+")
_WHOLE_WORD = re.compile(r"(?<![\w\0])\w++(?!\0)")
_LAST_WORD = re.compile(r"\w+\Z")
_NOT_PROSE = re.compile(r"%PDF|PK\x03|.{0,3}\0|[\w+/=]{60}", re.DOTALL)  # a file, UTF-16 or base64
_MARKUP = re.compile(r"\s*(\{\\rtf|<[a-z!?])", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?<!\S)(?:of|for|no|or|and|with|without|denies|de|du|des|ni|sans|aucune?|d['’])\Z", re.I)
_LONGEST_WORD = 60
_NEARLY_ALL = 0.9
_FEWEST_EQUAL_PARTS = 3  # different ones, before their length passes for a column's
_USUAL_WIDTHS = {80, 100, 200, 250, 254, 255, 256, 500, 512, 1000, 1024, 2000, 2048, 4000, 4096, 8000, 32000, 32767}


class _Width(NamedTuple):
    """The room in the database's column, which counts characters or bytes."""

    room: int
    length_of: Callable[[str], int]


class Joiner:
    """Joins parts as the sample shows that they were cut.

    >>> Joiner([["no history of", "diabetes"]]).join(["no history of", "diabetes"])
    'no history of diabetes'
    >>> Joiner([["no h", "isto", "ry o", "f it"]]).join(["no h", "isto", "ry o", "f it"])
    'no history of it'
    """

    def __init__(self, sample: Sequence[Sequence[str]], separator: PartSeparator = "auto") -> None:
        self._stated = _STATED.get(separator)
        parts = {part for note in sample for part in note}
        cuts = {cut for note in sample for cut in pairwise(note) if all(cut)}
        self._words = {word.lower() for note in sample for word in _whole_words(note)}
        self._has_run_on_rows = any(after[0].islower() for _, after in cuts)
        self._longest = max((len(before) for before, _ in cuts), default=0)
        self._width = _common_width({before for before, _ in cuts})
        self._has_line_breaks = any("\n" in part.strip() for part in parts)
        self._keeps_last_spaces = any(before[-1].isspace() for before, _ in cuts)
        self._keeps_first_spaces = any(after[0].isspace() for _, after in cuts)
        self._cuts_at_words = sum(self._cuts_between_words(*cut) or self._cuts_a_phrase(*cut) for cut in cuts)
        starts_lines = any(_starts_a_line(*cut) for cut in cuts)
        is_cut_by_length = not (self._cuts_at_words or starts_lines) and _are_cut_evenly(sample)
        self._is_cut_anywhere = self._width is not None or is_cut_by_length or self._shows_exact_cuts(cuts)

    def join(self, parts: Sequence[str]) -> str:
        if self._stated is not None:
            return self._stated.join(parts)
        if _NOT_PROSE.match(parts[0]):
            return "".join(parts)
        if self._width and not self._keeps_last_spaces:
            return self._join_trimmed(parts, self._width)
        if self._is_cut_anywhere or (_MARKUP.match(parts[0]) and not self._cuts_at_words):
            return "".join(parts)
        return parts[0] + "".join(self._dropped_between(before, after) + after for before, after in pairwise(parts))

    def _dropped_between(self, before: str, after: str) -> str:
        if before.endswith(("\n", "\r")) or after.startswith(("\n", "\r")):
            return ""
        if not self._was_wrapped(before, after):
            return "\n"
        return "" if before[-1].isspace() or after[0].isspace() else " "

    def _join_trimmed(self, parts: Sequence[str], width: _Width) -> str:
        """A part that is short of the width has lost a space, at its end or at its start."""
        pieces = [parts[0]]
        lost_first_space = False
        for before, after in pairwise(parts):
            is_short = width.length_of(before) + lost_first_space < width.room
            lost_last_space = is_short and (self._keeps_first_spaces or not self._cuts_a_word(before, after))
            lost_first_space = not lost_last_space and self._has_lost_first_space(before, after, width)
            pieces += [" " if lost_last_space or lost_first_space else "", after]
        return "".join(pieces)

    def _has_lost_first_space(self, before: str, after: str, width: _Width) -> bool:
        if self._keeps_first_spaces or width.length_of(after) >= width.room:
            return False
        ends_a_phrase = before.endswith((".", ",", ";", ":")) and after[:1].isalpha()
        return ends_a_phrase or self._cuts_between_words(before, after)

    def _was_wrapped(self, before: str, after: str) -> bool:
        """Whether the row ended for lack of room, and not with its line."""
        if not before or not after:
            return False
        if self._has_line_breaks or after[0].islower() or self._cuts_a_phrase(before.rstrip(), after):
            return True
        if not self._has_run_on_rows and not before.isupper():  # the longest line is then no margin
            return False
        next_word = after.split(" ", 1)[0]
        return len(before) + 1 + len(next_word) > self._longest and before[-1] not in ".:"

    def _shows_exact_cuts(self, cuts: set[tuple[str, str]]) -> bool:
        """Whether the parts were cut without dropping a separator between each two."""
        at_a_space = sum(before[-1].isspace() or after[0].isspace() for before, after in cuts)
        if at_a_space >= _NEARLY_ALL * len(cuts):
            return True
        inside_words = sum(self._cuts_a_word(*cut) for cut in cuts)
        return inside_words > self._cuts_at_words

    def _cuts_a_phrase(self, before: str, after: str) -> bool:
        """Whether the cut follows a word such as "of". That shows even in a sample too small to know its words."""
        return bool(_UNFINISHED.search(before[-_LONGEST_WORD:])) and not self._cuts_a_word(before, after)

    def _cuts_a_word(self, before: str, after: str) -> bool:
        left, right = _words_at_cut(before, after)
        return bool(left and right) and left + right in self._words

    def _cuts_between_words(self, before: str, after: str) -> bool:
        left, right = _words_at_cut(before, after)
        return left in self._words and right in self._words and left + right not in self._words


def _whole_words(note: Sequence[str]) -> list[str]:
    """The words that no cut touches."""
    return _WHOLE_WORD.findall("\0".join(note))


def _starts_a_line(before: str, after: str) -> bool:
    return after[0].isupper() and (before[-1].islower() or before[-1] in ".:")


def _are_cut_evenly(sample: Sequence[Sequence[str]]) -> bool:
    """Whether the notes were cut by length: into equal parts, or at the width that another note shows."""
    notes = [list(map(len, note)) for note in sample if len(note) > 1]
    widths = {lengths[0] for lengths in notes if _are_even(lengths)}
    return bool(widths) and all(length in widths for lengths in notes for length in lengths[:-1])


def _are_even(lengths: list[int]) -> bool:
    """The last part holds what is left over."""
    *full, last = lengths
    if len(full) == 1:
        return abs(last - full[0]) <= 1
    return len(set(full)) == 1 and last <= full[0] + len(full)


def _words_at_cut(before: str, after: str) -> tuple[str, str]:
    left = _LAST_WORD.search(before[-_LONGEST_WORD:])
    right = _WORD.match(after)
    return left[0].lower() if left else "", right[0].lower() if right else ""


def _common_width(parts: set[str]) -> _Width | None:
    """The width that most parts fill exactly. Trimming shortens about one in three."""
    for length_of in (len, _bytes_in) if parts else ():
        lengths = Counter(map(length_of, parts))
        room = max(lengths)
        is_no_accident = lengths[room] >= _FEWEST_EQUAL_PARTS or room in _USUAL_WIDTHS
        if is_no_accident and lengths[room] > len(parts) / 2:
            return _Width(room, length_of)
    return None


def _bytes_in(part: str) -> int:
    return len(part.encode())

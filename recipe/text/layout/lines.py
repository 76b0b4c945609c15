"""A note's lines, split once for all its matches."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_RULE = re.compile(r"(?=.*?[-=_*~#─━═—]{3})[-=_+|*~#─━═—┼: \t\r]+")
LONGEST_LINE = 400  # characters; a longer line is prose
FULL_LINE = 60  # a shorter line was not wrapped
_NEAR = 3  # lines
NOTES_KEPT = 4  # a caller may go between a few views of one note


class Lines:
    """The lines of a text, without their line breaks, and where each starts."""

    def __init__(self, text: str) -> None:
        with_breaks = text.splitlines(keepends=True) or [""]
        self.texts = text.splitlines() or [""]
        self.starts = [0, *accumulate(map(len, with_breaks[:-1]))]

    def number_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def below(self, number: int) -> str:
        """The next line that is not blank, if it is near."""
        for line in self.texts[number + 1 : number + 1 + _NEAR]:
            if line and not line.isspace():
                return line
        return ""


class Place(NamedTuple):
    """A span of a note, and the line on which it ends."""

    text: str
    start: int
    end: int
    lines: Lines
    number: int
    line: str
    line_start: int
    line_end: int

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    def rest(self, most: int) -> str:
        """What follows on its line, up to so many characters."""
        return self.text[self.end : min(self.line_end, self.end + most)]

    def line_below(self) -> str:
        return self.lines.below(self.number)


def place_of(text: str, start: int, end: int) -> Place:
    lines = lines_of(text)
    number = lines.number_at(end - 1)
    line = lines.texts[number]
    line_start = lines.starts[number]
    return Place(text, start, end, lines, number, line, line_start, line_start + len(line))


@lru_cache(maxsize=NOTES_KEPT)
def lines_of(text: str) -> Lines:
    return Lines(text)


def is_rule(line: str) -> bool:
    """Whether a line is only drawn: "-----", "|---|---|"."""
    return len(line) <= LONGEST_LINE and _RULE.fullmatch(line) is not None

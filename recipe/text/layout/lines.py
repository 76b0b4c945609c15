"""A note's lines, split once for all its matches."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

_RULE = re.compile(r"(?=.*?[-=_*~#─━═—]{3})[-=_+|*~#─━═—┼: \t\r]+")
LONGEST_LINE = 400  # characters; a longer line is prose
NOTES_KEPT = 4  # a caller may go between a few views of one note


class Lines:
    """The lines of a text, without their line breaks, and where each starts."""

    def __init__(self, text: str) -> None:
        with_breaks = text.splitlines(keepends=True) or [""]
        self.texts = text.splitlines() or [""]
        self.starts = [0, *accumulate(map(len, with_breaks[:-1]))]

    def number_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1


@lru_cache(maxsize=NOTES_KEPT)
def lines_of(text: str) -> Lines:
    return Lines(text)


def is_rule(line: str) -> bool:
    """Whether a line is only drawn: "-----", "|---|---|"."""
    return len(line) <= LONGEST_LINE and _RULE.fullmatch(line) is not None

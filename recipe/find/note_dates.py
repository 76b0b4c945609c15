"""The date that a note gives to one of its mentions."""

import re
from bisect import bisect_left
from datetime import date
from functools import cached_property

from recipe.text.dates import FoundDate, find_dates
from recipe.text.sentences import sentence_around

_NEXT_ITEM = re.compile(r",|\b(?:and|then|et|puis)\b", re.IGNORECASE)
_NOW = re.compile(r"\b(?:now|today|currently|actuellement|aujourd|ce jour)\b", re.IGNORECASE)
_SINCE = re.compile(r"\s+(?:since|depuis(?: le)?)\s+", re.IGNORECASE)
_ENDED = re.compile(r"\b(?:off|quit|stop\w*|discontinu\w*|abstin\w*|sober|clean|sevr\w*|arr[eê]t\w*)\b", re.IGNORECASE)


class NoteDates:
    """A note's dates, read only if a match needs one."""

    def __init__(self, text: str, language: str, note_date: date | None, date_order: str) -> None:
        self._text, self._arguments = text, (language, note_date, date_order)

    @cached_property
    def _found(self) -> list[FoundDate]:
        return find_dates(self._text, *self._arguments)

    def nearest(self, start: int, end: int) -> str | None:
        """The date in the match's sentence. In a list such as "MI 2004, stent 2019", the one in its own item."""
        text, found = self._text, self._found
        left, right = sentence_around(text, start, end)
        near = found[bisect_left(found, (left,)) : bisect_left(found, (right,))]

        def between(when: FoundDate) -> str:
            return text[end : when.start] if when.start >= end else text[when.end : start]

        def is_own(when: FoundDate) -> bool:
            """A date that opens the sentence speaks for all of it."""
            gap = between(when).strip(" ,")
            if when.start < start and _NOW.search(f"{gap} {text[end:right].partition(',')[0]}"):
                return False
            return ";" not in gap and ("," not in gap or (when.start < start and when.start - left < 12))

        def distance(when: FoundDate) -> tuple[bool, int]:
            return _NEXT_ITEM.search(between(when)) is not None, len(between(when))

        nearest = min(filter(is_own, near), key=distance, default=None)
        if nearest is None or (
            nearest.start >= end and _SINCE.fullmatch(between(nearest)) and not _ENDED.search(text, left, start)
        ):
            return None  # what has gone on since a date still holds on the note's
        return nearest[2]

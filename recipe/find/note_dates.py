"""The date that a note gives to one of its mentions."""

import re
from bisect import bisect_left
from datetime import date
from functools import cache, cached_property

from recipe.core.language import language_for
from recipe.text.dates import FoundDate, find_dates
from recipe.text.sentences import sentence_around

_OPENING = 12  # characters at the start of a sentence


class _Cues:
    def __init__(self, language: str) -> None:
        wording = language_for(language).timing
        self.next_item = re.compile(rf",|\b(?:{wording.next_item})\b", re.IGNORECASE)
        self.now = re.compile(rf"\b(?:{wording.now})\b", re.IGNORECASE)
        self.since = re.compile(rf"\s+(?:{wording.since})\s+", re.IGNORECASE)
        self.ended = re.compile(rf"\b(?:{wording.ended})\b", re.IGNORECASE)
        self.earlier_value = re.compile(rf"\b(?:{wording.earlier_value})\W{{1,3}}\Z", re.IGNORECASE)


_cues_for = cache(_Cues)


class NoteDates:
    """A note's dates, read only if a match needs one."""

    def __init__(self, text: str, language: str, note_date: date | None, date_order: str) -> None:
        self._text = text
        self._language = language
        self._note_date = note_date
        self._date_order = date_order
        self._cues = _cues_for(language)

    @cached_property
    def _dates(self) -> list[FoundDate]:
        return find_dates(self._text, self._language, self._note_date, self._date_order)

    def nearest(self, start: int, end: int) -> str | None:
        """The date in the match's sentence. In a list, the one in its own item.

        >>> NoteDates("MI in 2004, stent in 2019.", "en", None, "mdy").nearest(12, 17)
        '2019'
        """
        text = self._text
        cues = self._cues
        left, right = sentence_around(text, start, end, self._language)
        in_sentence = self._dates[bisect_left(self._dates, (left,)) : bisect_left(self._dates, (right,))]

        def between(when: FoundDate) -> str:
            return text[end : when.start] if when.start >= end else text[when.end : start]

        def can_date_it(when: FoundDate) -> bool:
            """A date that opens the sentence speaks for all of it."""
            gap = between(when).strip(" ,")
            if when.start < start and cues.now.search(f"{gap} {text[end:right].partition(',')[0]}"):
                return False
            opens_sentence = when.start < start and when.start - left < _OPENING
            return ";" not in gap and ("," not in gap or opens_sentence)

        def distance(when: FoundDate) -> tuple[bool, int]:
            return cues.next_item.search(between(when)) is not None, len(between(when))

        nearest = min(filter(can_date_it, in_sentence), key=distance, default=None)
        if nearest is None:
            return None
        if nearest.start >= end and cues.since.fullmatch(between(nearest)) and not cues.ended.search(text, left, start):
            return None  # what has gone on since a date still holds on the note's
        return nearest.value

    def follows_earlier_cue(self, name_end: int, value_start: int) -> bool:
        """Whether the words before a value say that it is not the latest: "HbA1c 7.1, down from 8.4"."""
        return self._cues.earlier_value.search(self._text, name_end, value_start) is not None

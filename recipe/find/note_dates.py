"""The dates of a note, and the one that a sentence gives to a mention."""

import re
from bisect import bisect_left
from datetime import date
from functools import cached_property

from recipe.core.language import language_for
from recipe.find.pasted import EarlierNotes
from recipe.find.timing_cues import cues_for
from recipe.text.dates import FoundDate, find_dates
from recipe.text.fold import plain
from recipe.text.sentences import sentence_around

_OPENING = 12  # characters at the start of a sentence
_NEXT_SENTENCE = re.compile(r"[ \t\r]{0,9}\n?[ \t]{0,9}\w")


class NoteDates:
    """A note's dates, read only if a match needs one. With `earlier`, a pasted date keeps its first value."""

    def __init__(
        self, text: str, language: str, note_date: date | None, date_order: str, earlier: EarlierNotes | None = None
    ) -> None:
        self.text = text
        self.language = language
        self.day = note_date.isoformat() if note_date else None
        self.cues = cues_for(language)
        self.wording = language_for(language).dates
        self._note_date = note_date
        self._date_order = date_order
        self._earlier = earlier
        self._sentences: dict[tuple[int, int], tuple[int, int]] = {}

    @cached_property
    def _dates(self) -> list[FoundDate]:
        dates = find_dates(self.text, self.language, self._note_date, self._date_order)
        if self._earlier is None:
            return dates
        traced = self._earlier.as_first_written(self.text, dates, self._note_date)
        return [found._replace(value=first) if first else found for found, first in traced]

    def between(self, start: int, end: int) -> list[FoundDate]:
        return self._dates[bisect_left(self._dates, (start,)) : bisect_left(self._dates, (end,))]

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        if (start, end) not in self._sentences:
            self._sentences[start, end] = sentence_around(self.text, start, end, self.language)
        return self._sentences[start, end]

    def next_sentence_end(self, sentence_end: int) -> int:
        """`sentence_end` itself at the end of a paragraph."""
        opening = _NEXT_SENTENCE.match(self.text, sentence_end)
        return self.sentence(opening.end() - 1, opening.end())[1] if opening else sentence_end

    def pasted_from(self, left: int, right: int) -> str | None:
        """The day of the earlier note that has the same sentence."""
        if self._earlier is None or self._note_date is None:
            return None
        first_day = self._earlier.first_day(self.text, (left, right), self._note_date)
        return first_day if first_day != self.day else None

    def nearest_date(self, start: int, end: int) -> FoundDate | None:
        """The date in the match's sentence. In a list, the one in its own item."""
        text = self.text
        cues = self.cues
        left, right = self.sentence(start, end)

        def gap_to(when: FoundDate) -> str:
            return text[end : when.start] if when.start >= end else text[when.end : start]

        def can_date_it(when: FoundDate) -> bool:
            """A date that opens the sentence speaks for all of it."""
            gap = gap_to(when).strip(" ,")
            opens_sentence = when.start < start and when.start - left < _OPENING
            if ";" in gap or ("," in gap and not opens_sentence):
                return False
            return when.start >= start or not cues.now.search(plain(f"{gap} {text[end:right].partition(',')[0]}"))

        def distance(when: FoundDate) -> tuple[bool, int]:
            return cues.next_item.search(gap_to(when)) is not None, len(gap_to(when))

        return min(filter(can_date_it, self.between(left, right)), key=distance, default=None)

    def nearest(self, start: int, end: int) -> str | None:
        """The day, month or year of a value.

        >>> NoteDates("MI in 2004, stent in 2019.", "en", None, "mdy").nearest(12, 17)
        '2019'
        """
        nearest = self.nearest_date(start, end)
        if nearest is None:
            return None
        is_since = nearest.start >= end and self.cues.since.fullmatch(self.text[end : nearest.start].lstrip())
        if is_since and not self.cues.ended.search(self.text, self.sentence(start, end)[0], start):
            return None  # what has gone on since a date still holds on the note's
        return nearest.value

"""When a value held: by its sentence or its table, by the text before it, or by its note."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.find.note_dates import NoteDates
from recipe.find.stories import quoted_date, story_date
from recipe.find.value_dates import date_of_cell, dates_of_values
from recipe.text.fold import fold, plain
from recipe.text.note import Span
from recipe.text.quantities import Quantity
from recipe.text.quantities.recency import Recency, is_aside, recencies

# What dates a value
WRITTEN = "text"
BY_NOTE = "note"

_LEAD = 40  # characters
_YEAR_REACH = 80
_UNDER_TITLE = 300
_TITLE_END = re.compile(r"\)?[ \t]*:[ \t\r]*\n")
_BLANK_LINE = re.compile(r"\n\s*\n")


class Time(NamedTuple):
    date: str | None = None
    dated_by: str | None = None
    pasted_from: str | None = None  # the day of an earlier note that has the same sentence
    is_new: bool | None = None  # True for "today", and False for "the last result". Most values say neither


class _Words:
    def __init__(self, language: str) -> None:
        words = language_for(language).specimens
        opening = r"(?:\A|\n|\t|  |[.|] )\W{0,3}"  # without a colon, it must not be part of a sentence
        self.taken = re.compile(rf"{opening}(?:{words.taken})[ \t]*(?=\d)|\b(?:{words.taken}) ?:\s*")
        self.recalled = re.compile(rf"\b(?:{words.recalled})(?: [\w']+){{0,2}} ?\Z")


_words_for = cache(_Words)


class NoteTimes:
    """Those of one note, at offsets of its untouched text, where a table still has its columns."""

    def __init__(self, dates: NoteDates) -> None:
        self._dates = dates
        self._text = dates.text
        self._words = _words_for(dates.language)

    def of(self, name: Span, values: list[Quantity], places: Sequence[object], is_history: bool) -> list[Time]:
        """For each of a name's values, in the order of the text. `places` has their sides and specimens."""
        language = self._dates.language
        written = self._written(name, values, places)
        said = recencies(self._text, name, values, language)
        times = []
        for index, value in enumerate(values):
            if written[index]:
                times.append(Time(written[index], WRITTEN))
                continue
            alike = [other for other, place in enumerate(places) if place == places[index]]
            later = [other for other in alike if other > index and said[other] == Recency.UNSAID]
            # In "6 (4 in 2019)", the date makes history of the 4 alone. Of "from 4 to 6", only the 6 is of today.
            is_compared = bool(later) and is_aside(self._text, name[0], value, values[later[0]], language)
            is_past = (is_history or bool(later)) and not is_compared
            is_replaced = any(said[other] == Recency.LATEST for other in alike)
            if said[index] == Recency.LATEST or (said[index] == Recency.UNSAID and not is_past and not is_replaced):
                times.append(self._from_around(name, value, is_alone=len(values) == 1))
            else:
                times.append(Time())
        return times

    def _written(self, name: Span, values: list[Quantity], places: Sequence[object]) -> list[str | None]:
        dates = self._dates
        written = dates_of_values(self._text, name, values, dates)
        for index, value in enumerate(values):
            date = written[index]
            if not date or date_of_cell(self._text, value.start, dates):
                continue
            if self._is_remote_year(date, value):
                written[index] = None
            elif index + 1 < len(values) and places[index] == places[index + 1]:
                so_far = dates.between(dates.sentence(*name)[0], values[index + 1].start)
                if all(found.value != date for found in so_far):  # "from 239 to 2 in 2013"
                    written[index] = None
        return written

    def _is_remote_year(self, date: str | None, value: Quantity) -> bool:
        """In a report with few stops, it is that of an edition or a law."""
        near = self._dates.between(value.start - _YEAR_REACH, value.end + _YEAR_REACH)
        return len(date or "") == len("2020") and all(found.value != date for found in near)

    def _from_around(self, name: Span, value: Quantity, is_alone: bool) -> Time:
        dates = self._dates
        left, right = dates.sentence(value.start, value.end)
        first_day = dates.pasted_from(left, right)
        is_today = dates.cues.now.search(plain(self._text[left:right])) is not None
        if taken := self._day_of_title(value.start, is_today) or self._day_taken(value.start):
            return Time(taken, WRITTEN)
        if told := quoted_date(dates, name[0]) or story_date(dates, name[0], value.end):
            is_sure = is_alone and not told.open_ended and not self._is_remote_year(told.date, value)
            return Time(told.date, WRITTEN, first_day) if is_sure else Time()  # of some time since then
        is_recalled = self._words.recalled.search(plain(self._text[max(left, name[0] - _LEAD) : name[0]]))
        is_new = False if is_recalled else is_today or None
        day = first_day or dates.day
        return Time(day, day and BY_NOTE, first_day, is_new)

    def _day_of_title(self, offset: int, is_today: bool) -> str | None:
        """That of a line such as "Blood tests (March 2014):" in the same paragraph."""
        for found in self._dates.between(offset - _UNDER_TITLE, offset)[-1:]:
            title = _TITLE_END.match(self._text, found.end)
            if title and not is_today and not _BLANK_LINE.search(self._text, title.end(), offset):
                return found.value
        return None

    def _day_taken(self, offset: int) -> str | None:
        """The last that the report gives before the value."""
        return next((day for start, day in reversed(self._days_taken) if start < offset), None)

    @cached_property
    def _days_taken(self) -> list[tuple[int, str]]:
        leads = self._words.taken.finditer(fold(self._text))
        return [
            (found.start, found.value) for lead in leads for found in self._dates.between(lead.end(), lead.end() + 1)
        ]

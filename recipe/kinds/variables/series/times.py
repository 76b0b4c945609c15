"""When a value held: by its sentence or its table, by the text before it, or by its note."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.find.note_dates import NoteDates
from recipe.find.stories import quoted_date, story_date
from recipe.find.value_dates import dates_of_values
from recipe.text.fold import fold, plain
from recipe.text.note import Span
from recipe.text.quantities import Quantity
from recipe.text.quantities.recency import Recency, is_aside, recencies

# What dates a value
WRITTEN = "text"
BY_NOTE = "note"

_LEAD = 40  # characters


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
        written = dates_of_values(self._text, name, values, self._dates)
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

    def _from_around(self, name: Span, value: Quantity, is_alone: bool) -> Time:
        dates = self._dates
        left, right = dates.sentence(value.start, value.end)
        first_day = dates.pasted_from(left, right)
        is_today = dates.cues.now.search(plain(self._text[left:right])) is not None
        if taken := self._day_taken(value.start):
            return Time(taken, WRITTEN)
        told = quoted_date(dates, name[0]) or story_date(dates, name[0], value.end)
        if told and is_alone and not told.open_ended:
            return Time(told.date, WRITTEN, first_day)
        is_recalled = self._words.recalled.search(plain(self._text[max(left, name[0] - _LEAD) : name[0]]))
        is_new = False if is_recalled else is_today or None
        day = first_day or dates.day
        return Time(day, day and BY_NOTE, first_day, is_new)

    def _day_taken(self, offset: int) -> str | None:
        """The last that the report gives before the value."""
        return next((day for start, day in reversed(self._days_taken) if start < offset), None)

    @cached_property
    def _days_taken(self) -> list[tuple[int, str]]:
        leads = self._words.taken.finditer(fold(self._text))
        return [
            (found.start, found.value) for lead in leads for found in self._dates.between(lead.end(), lead.end() + 1)
        ]

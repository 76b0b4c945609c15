"""The columns that place a mention in its variable's series."""

from functools import cached_property

import pyarrow as pa

from recipe.find.note_dates import NoteDates
from recipe.kinds.variables.reader import Statement
from recipe.kinds.variables.reading import ValueReading
from recipe.kinds.variables.series.places import NotePlaces, Place, PlaceWords
from recipe.kinds.variables.series.times import NoteTimes
from recipe.kinds.variables.topics import Topics
from recipe.text.note import Note, Span
from recipe.text.quantities import Quantity

# Apart from a mention's own `date` and `side`, so that keeping a series changes no patient's single value.
SERIES_COLUMNS = {
    "series_date": pa.string(),
    "dated_by": pa.string(),
    "pasted_from": pa.string(),
    "is_new": pa.bool_(),
    "series_side": pa.string(),
    "specimen": pa.string(),
    "specimen_type": pa.string(),
}


class NoteSeries:
    """Places the values of one note. `dates` are those of its untouched text."""

    def __init__(self, note: Note, topics: Topics, dates: NoteDates, words: PlaceWords) -> None:
        self._note = note
        self._topics = topics
        self._times = NoteTimes(dates)
        self._words = words

    @cached_property
    def _places(self) -> NotePlaces:
        return NotePlaces(self._note, self._topics, self._words)

    def columns(self, statement: Statement, readings: list[ValueReading], has_place: bool) -> list[dict[str, object]]:
        """For each of the statement's readings, which are in the order of the text."""
        match = statement.match
        places = [self._places.of(reading.place, reading.is_overall) if has_place else Place() for reading in readings]
        name = self._note.original(match.start, match.end)
        values = [self._as_quantity(reading.place) for reading in readings]
        times = self._times.of(name, values, places, match.qualifiers.historical)
        return [
            dict(zip(SERIES_COLUMNS, (*time, *place), strict=True)) for time, place in zip(times, places, strict=True)
        ]

    def _as_quantity(self, span: Span) -> Quantity:
        """Only its place is read."""
        return Quantity(*self._note.original(*span), 0)

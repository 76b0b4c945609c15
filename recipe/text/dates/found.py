"""A date as it is written, and as it is returned."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from recipe.core.wording.dates import Shift

Precision = Literal["day", "month", "year"]
Inferred = Literal["", "century", "year", "note", "previous", "order", "implied"]

_YEAR_WITHOUT_A_NOTE = 2030  # fixed, so that a result never depends on the clock


class FoundDate(NamedTuple):
    """A date at `text[start:end]`. `value` is ISO, at the precision written."""

    start: int
    end: int
    value: str
    precision: Precision
    inferred: Inferred
    uses_note_date: bool


@dataclass(slots=True)
class Mention:
    """A date as written: 0 stands for a part that is left out. Resolving it fills in `when`."""

    start: int
    end: int
    year: int = 0
    month: int = 0
    day: int = 0
    inferred: Inferred = ""  # with "century", `year` is 2000 plus the two digits written
    shift: Shift | None = None
    weekday: int | None = None  # narrows a week or a month to a day, or checks a lone day
    rank: int = 0  # of that weekday in its month
    swapped: bool = False
    doubtful: bool = False  # a bare "3/14": a date only if it falls close to another
    when: date | None = None
    precision: Precision = "day"
    uses_note_date: bool = False


def written(start: int, end: int, year: str | None, month: int, day: int = 0) -> Mention:
    """A mention whose year, if it has one, is written with two or four digits."""
    if year and len(year) == 2:
        return Mention(start, end, 2000 + int(year), month, day, "century")
    return Mention(start, end, int(year or 0), month, day)


def iso(when: date, precision: Precision) -> str:
    return when.isoformat()[: 10 if precision == "day" else 7 if precision == "month" else 4]


def nearest_century(year: int, note_date: date | None, years_ahead: int = 10) -> int:
    """The latest year with the same last two digits that is at most `years_ahead` after the note."""
    latest = (note_date.year if note_date else _YEAR_WITHOUT_A_NOTE) + years_ahead
    return latest - (latest - year) % 100

"""The days that a column is about, for each patient."""

from collections.abc import Callable
from dataclasses import dataclass

from recipe.kinds.study.settings import ANY_DATE, ENDS, STARTS, ColumnSettings
from recipe.kinds.study.terms import Term, shifted

_INWARDS = {"after": "+", "before": "-"}  # these leave out their own day


@dataclass(frozen=True)
class Period:
    """Both of its edges count, and each is None where it is open. An edge may be known only by its month or year."""

    start: Term | None = None
    end: Term | None = None
    written_by: Term | None = None  # no later note is read
    name: str = ""  # the same for the same settings

    @property
    def limits(self) -> list[Term]:
        return [term for term in (self.start, self.end, self.written_by) if term]

    def columns(self) -> str:
        """As SQL. A note of a day that may be after the limit is not read."""
        days = {
            "earliest_start": self.start and self.start.sql,
            "latest_start": self.start and self.start.last_day,
            "earliest_end": self.end and self.end.sql,
            "latest_end": self.end and self.end.last_day,
            "written_by": self.written_by and self.written_by.sql,
        }
        return ", ".join(f"{day or 'NULL'}::DATE AS {name}" for name, day in days.items())


def read_period(settings: ColumnSettings, read_date: Callable[[str], Term]) -> Period:
    edges: dict[tuple[str, ...], Term] = {}
    for keys, other_keys, towards_other in ((STARTS, ENDS, "+"), (ENDS, STARTS, "-")):
        for key in settings.given(*keys):
            day = read_date(getattr(settings, key))
            edges[keys] = shifted(day, _INWARDS[key], "1 day") if key in _INWARDS else day
            if settings.within:
                edges[other_keys] = shifted(day, towards_other, settings.within)
    written_by = edges.get(ENDS)
    if settings.written_by:
        written_by = None if settings.written_by.lower() == ANY_DATE else read_date(settings.written_by)
    name = settings.model_dump_json(include={*STARTS, *ENDS, "within", "written_by"})
    return Period(edges.get(STARTS), edges.get(ENDS), written_by, name)

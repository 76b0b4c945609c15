"""The counts that a site adds to a federated study. The recipe alone says which they are, whatever the site holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from recipe.core.durations import DAYS_IN
from recipe.evaluation.survival import Counts
from recipe.kinds.study.fields import BOOLEAN, DATE, TEXT, Field
from recipe.kinds.study.summary.curves import count_times
from recipe.kinds.study.summary.groups import ALL, MISSING, MOST_GROUPS, Value, label
from recipe.kinds.study.summary.table_one import OTHER

ATTRITION = ("patients", "excluded", "unknown")
_TYPES = {DATE: pa.date32(), BOOLEAN: pa.bool_(), TEXT: pa.string()}
_TIME_BINS = 120
_ROUND_NUMBERS = np.outer(10.0 ** np.arange(-3, 7), np.arange(1, 10, 0.5)).ravel().round(6)
NUMBER_LIMITS = np.concatenate([-_ROUND_NUMBERS[::-1], [0], _ROUND_NUMBERS, [np.inf]])
YEAR_LIMITS = np.append(np.arange(1900, 2101), np.inf)

Limits = NDArray[np.float64]


class Subject(NamedTuple):
    """What some counts are of."""

    counted: str
    column: str = ""
    by: str = ""
    group: str = ALL


class Tally(NamedTuple):
    labels: Sequence[str] | Limits  # with limits, each count is of the patients up to its own
    counts: NDArray[np.int64]


@dataclass(frozen=True)
class Layout:
    steps: Sequence[str]  # of the attrition chart
    fields: Sequence[Field]
    groups: Sequence[Field | None]
    time_step: str  # such as "3 month"

    @property
    def described(self) -> list[Field]:
        return [field for field in self.fields if not field.belongs_to]

    @property
    def times(self) -> list[Field]:
        return [field for field in self.fields if field.event]

    def time_limits(self, time: Field) -> Limits:
        """In its own unit."""
        number, unit = self.time_step.split()
        step = int(number) * DAYS_IN[unit] / DAYS_IN[time.unit.removesuffix("s")]
        return np.asarray(step * np.arange(1, _TIME_BINS + 1), np.float64).round(6)

    def tally(self, attrition: Sequence[Mapping[str, Any]], table: pa.Table) -> dict[Subject, Tally]:
        tallies = {Subject(key): _listed(self.steps, [step[key] for step in attrition]) for key in ATTRITION}
        for number, by in enumerate(self.groups):
            for group, rows in _split(table, by):
                place = (by.name if by else "", group)
                tallies[Subject("group", "", *place)] = _listed([""], [len(rows)])
                for field in self.described if number == 0 else ():
                    tallies |= {Subject(what, field.name, *place): own for what, own in _describe(field, rows)}
                for time in self.times:
                    tallies |= {Subject(what, time.name, *place): own for what, own in self._leaving(time, rows)}
        return tallies

    def tally_of_nobody(self) -> dict[Subject, Tally]:
        types = {field.name: _TYPES.get(field.type, pa.float64()) for field in self.fields}
        return self.tally([dict.fromkeys(ATTRITION, 0) for _ in self.steps], pa.schema(types).empty_table())

    def _leaving(self, time: Field, rows: pa.Table) -> Iterator[tuple[str, Tally]]:
        """Whoever is still followed at the last limit is censored there."""
        limits = self.time_limits(time)
        counts = count_times(rows, time)
        events = _up_to(limits, counts, counts.events)
        censored = _up_to(limits, counts, counts.censored)
        censored[-1] = counts.patients - events[-1]
        yield "events up to", Tally(limits, events)
        yield "censored up to", Tally(limits, censored)


def named_values(field: Field) -> list[Value]:
    """Any other value may be a site's own word, so it is never named."""
    return [True, False] if field.type == BOOLEAN else list(field.values)


def group_labels(by: Field | None) -> list[str]:
    values = named_values(by) if by else []
    return [*map(label, values), OTHER, MISSING] if 0 < len(values) <= MOST_GROUPS else []


def as_rows(tallies: dict[Subject, Tally]) -> pa.Table:
    """For a person to read. A count that is zero, or that repeats the one up to the last limit, is left out."""
    rows = []
    for subject, (labels, counts) in tallies.items():
        is_new = np.diff(counts, prepend=0) if isinstance(labels, np.ndarray) else counts
        for place in np.flatnonzero(is_new).tolist():
            value = f"{labels[place]:g}" if isinstance(labels, np.ndarray) else labels[place]
            rows.append(subject._asdict() | {"value": value, "count": int(counts[place])})
    schema = dict.fromkeys([*Subject._fields, "value"], pa.string()) | {"count": pa.int64()}
    return pa.Table.from_pylist(rows, pa.schema(schema))


def _split(table: pa.Table, by: Field | None) -> Iterator[tuple[str, pa.Table]]:
    yield ALL, table
    if by and (labels := group_labels(by)):
        places = _places(table[by.name], by)
        yield from ((group, table.filter(places == place)) for place, group in enumerate(labels))


def _places(column: pa.ChunkedArray, field: Field) -> NDArray[np.int64]:
    """Among the named values, then OTHER, then MISSING."""
    values = named_values(field)
    places = pc.index_in(column, pa.array(values, column.type)).fill_null(len(values)).to_numpy()
    return np.asarray(places + column.is_null().to_numpy(), np.int64)


def _describe(field: Field, rows: pa.Table) -> Iterator[tuple[str, Tally]]:
    column = rows[field.name]
    yield "missing", _listed([""], [column.null_count])
    if field.type in (TEXT, BOOLEAN):
        labels = [*map(label, named_values(field)), OTHER]
        yield (
            "value",
            _listed(labels, np.bincount(_places(column, field), minlength=len(labels))[: len(labels)].tolist()),
        )
    elif not field.event:
        limits = YEAR_LIMITS if field.type == DATE else NUMBER_LIMITS
        numbers = (pc.year(column) if field.type == DATE else column).drop_null().to_numpy()
        yield "up to", Tally(limits, np.searchsorted(np.sort(numbers), limits, "right"))


def _up_to(limits: Limits, counts: Counts, leaving: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.append(0, np.cumsum(leaving))[np.searchsorted(counts.times, limits, "right")]


def _listed(labels: Sequence[str], counts: Sequence[int]) -> Tally:
    return Tally(labels, np.array(counts, np.int64))

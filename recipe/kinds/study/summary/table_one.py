"""Table 1: each column described, for all the patients and for each group. It describes, and tests nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe.evaluation.survival import median_follow_up
from recipe.kinds.study.fields import BOOLEAN, DATE, TEXT, Field
from recipe.kinds.study.summary.curves import count_times
from recipe.kinds.study.summary.groups import ALL, Value, in_order, label, split

MOST_VALUES = 15
OTHER = "(other)"

Form = Literal["number", "values", "dates", "events"]

TABLE_ONE = pa.schema(
    {
        "column": pa.string(),
        "unit": pa.string(),
        "value": pa.string(),
        "by": pa.string(),
        "group": pa.string(),
        "patients": pa.int64(),
        "missing": pa.int64(),
        "count": pa.int64(),
        "percent": pa.float64(),
        "median": pa.float64(),
        "q1": pa.float64(),
        "q3": pa.float64(),
        "mean": pa.float64(),
        "sd": pa.float64(),
        "earliest": pa.date32(),
        "latest": pa.date32(),
        "median_follow_up": pa.float64(),
    }
)


@dataclass(frozen=True)
class Figures:
    """Of one column, or of one of its values, in one group. Those that do not apply are None."""

    patients: int
    missing: int
    count: int | None = None
    median: float | None = None
    q1: float | None = None
    q3: float | None = None
    mean: float | None = None
    sd: float | None = None
    earliest: date | None = None
    latest: date | None = None
    median_follow_up: float | None = None

    @property
    def percent(self) -> float | None:
        """Among the patients who have a value."""
        known = self.patients - self.missing
        if self.count is None or not known:
            return None
        return 100 * self.count / known


@dataclass(frozen=True)
class Line:
    value: str | None  # what is counted, if anything is
    groups: list[Figures]  # in the order of `TableOne.groups`


@dataclass(frozen=True)
class Entry:
    field: Field
    form: Form
    lines: list[Line]  # at least one


@dataclass(frozen=True)
class TableOne:
    by: Field | None
    groups: list[tuple[str, int]]  # the label and the patients of each, ALL first
    entries: list[Entry]
    why_no_groups: str = ""

    def rows(self) -> pa.Table:
        """One row for each column, value and group."""
        rows = [
            {
                "column": entry.field.name,
                "unit": entry.field.unit or None,
                "value": line.value,
                "by": self.by.name if self.by else None,
                "group": group,
                "percent": figures.percent,
                **asdict(figures),
            }
            for entry in self.entries
            for line in entry.lines
            for (group, _), figures in zip(self.groups, line.groups, strict=True)
        ]
        return pa.Table.from_pylist(rows, schema=TABLE_ONE)


def table_one(table: pa.Table, fields: Sequence[Field], by: Field | None) -> TableOne:
    groups = split(table, by)
    labelled = [(ALL, table), *groups.tables.items()]
    tables = [group for _, group in labelled]
    entries = [_describe(field, tables) for field in fields if not field.belongs_to]
    return TableOne(by, [(name, len(group)) for name, group in labelled], entries, groups.why_none)


def _describe(field: Field, tables: list[pa.Table]) -> Entry:
    if field.event:
        return Entry(field, "events", [Line("events", [_events(table, field) for table in tables])])
    columns = [table[field.name] for table in tables]
    if field.type in (TEXT, BOOLEAN):
        return Entry(field, "values", _values(field, columns))
    if field.type == DATE:
        return Entry(field, "dates", [Line(None, [_dates(column) for column in columns])])
    return Entry(field, "number", [Line(None, [_number(column) for column in columns])])


def _events(table: pa.Table, time: Field) -> Figures:
    counts = count_times(table, time)
    missing = len(table) - counts.patients
    return Figures(len(table), missing, count=int(counts.events.sum()), median_follow_up=median_follow_up(counts))


def _dates(column: pa.ChunkedArray) -> Figures:
    return Figures(len(column), column.null_count, earliest=pc.min(column).as_py(), latest=pc.max(column).as_py())


def _number(column: pa.ChunkedArray) -> Figures:
    numbers = column.filter(pc.is_finite(column)).to_numpy()
    missing = len(column) - len(numbers)
    if not len(numbers):
        return Figures(len(column), missing)
    q1, median, q3 = np.quantile(numbers, [0.25, 0.5, 0.75]).tolist()
    sd = float(numbers.std(ddof=1)) if len(numbers) > 1 else None
    return Figures(len(column), missing, median=median, q1=q1, q3=q3, mean=float(numbers.mean()), sd=sd)


def _values(field: Field, columns: list[pa.ChunkedArray]) -> list[Line]:
    """A line for each value that is shown, and one for all the others."""
    shown = _shown_values(field, columns[0])
    tallies = [_tally(column, shown) for column in columns]
    labels: list[str | None] = [label(value) for value in shown]
    if tallies[0][-1]:
        labels.append(OTHER)
    lines = []
    for place, value in enumerate(labels or [None]):
        counted = zip(columns, tallies, strict=True)
        lines.append(Line(value, [Figures(len(column), column.null_count, tally[place]) for column, tally in counted]))
    return lines


def _shown_values(field: Field, column: pa.ChunkedArray) -> list[Value]:
    """The commonest, and those that the recipe names and no one has, if there is room for them all."""
    if field.type == BOOLEAN:
        return [True, False]
    counted = pa.Table.from_struct_array(column.drop_null().value_counts())
    commonest = counted.sort_by([("counts", "descending"), ("values", "ascending")])
    found = commonest["values"][:MOST_VALUES].to_pylist()
    with_absent = list({*found, *field.values})
    return in_order(with_absent if len(with_absent) <= MOST_VALUES else found, field)


def _tally(column: pa.ChunkedArray, values: list[Value]) -> list[int]:
    """How many have each of the values, and last how many have another."""
    places = pc.index_in(column.drop_null(), pa.array(values, column.type)).fill_null(len(values))
    return [int(count) for count in np.bincount(places.to_numpy(), minlength=len(values) + 1)]

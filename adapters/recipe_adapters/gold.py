"""A gold standard of event dates, in any table format. One unreadable row is an error: it would bias the score."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import ColumnError, Columns
from recipe_adapters.date_columns import UNREADABLE, DateColumn, DateSettings
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.formulas import restore
from recipe_adapters.frames import Frame, TableInput
from recipe_adapters.problems import shape
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import DateOrder, Source
from recipe_adapters.sources.files import read_file
from recipe_adapters.sources.frame import read_frame

T = TypeVar("T")


class Answer(NamedTuple):
    """A patient's answer to a question, with its place if it has one. No value means that there is none."""

    person_id: str
    name: str
    value: str | None
    note_id: str | None = None
    start: int | None = None
    end: int | None = None


_FIELDS = ("person_id", "event_type", "event_date", "note_id", "start", "end")
_COLUMNS = Columns({field: field for field in _FIELDS}, frozenset(_FIELDS[:3]))


def read_gold_dates(table: TableInput, date_order: DateOrder, event_types: Iterable[str]) -> tuple[list[Answer], int]:
    """The rows of these event types, in any letter case, and the number of other rows."""
    dates = DateColumn("event_date", DateSettings(date_order))
    return of_names(table, read_table(table, _COLUMNS, lambda rows: _parse(rows, dates)), event_types, "event types")


def read_table(table: TableInput, columns: Columns, parse: Callable[[Rows], Iterable[T]]) -> list[T]:
    found: list[T] = []
    try:
        for rows in _rows_of(table, columns):
            if isinstance(rows, BadRow):
                raise SourceError(rows.code, rows.message, rows.place)
            found += parse(rows)
    except SourceError as error:
        raise RecipeError(f"{table}{', ' if error.place else ''}{error.place}: {error.message}") from None
    except ColumnError as error:
        raise RecipeError(f"{table} needs one column named each of: {', '.join(error.reasons)}.") from None
    return found


def _rows_of(table: TableInput, columns: Columns) -> Iterator[Rows | BadRow]:
    if isinstance(table, Frame):
        return read_frame(table, columns)
    if not table.is_file():
        raise ConfigError(f"{table}: there is no such file.")
    return read_file(table, Source(source=table.name), columns)


def of_names(table: TableInput, found: list[Answer], names: Iterable[str], what: str) -> tuple[list[Answer], int]:
    """The rows that have one of the names, spelt as it is there, and the number of others."""
    spelt = {name.lower(): name for name in names}
    kept = [row._replace(name=spelt[row.name.lower()]) for row in found if row.name.lower() in spelt]
    if not kept:
        raise RecipeError(f"{table} has no row of the recipe's {what} ({', '.join(spelt.values())}).")
    return kept, len(found) - len(kept)


def _parse(rows: Rows, dates: DateColumn) -> Iterator[Answer]:
    cells = {field: tidy(as_text(column, field), field).to_pylist() for field, column in rows.cells.items()}
    parsed, marks = dates.read(rows.cells["event_date"])
    unreadable = {
        index for code in marks.keys() & UNREADABLE for index, bad in enumerate(marks[code].to_pylist()) if bad
    }
    for index, event_date in enumerate(parsed.to_pylist()):
        row = {field: column[index] for field, column in cells.items()}
        row |= {field: restore(row[field]) for field in ("person_id", "event_type", "note_id") if row.get(field)}
        place = f"{rows.unit} {rows.numbers[index]}"
        if index in unreadable:
            message = f"a value shaped {shape(row['event_date'])} is not a date. Write it like 2020-03-12."
            raise SourceError("unreadable-date", message, place)
        if not row["person_id"] or not row["event_type"]:
            raise SourceError("missing-value", "person_id or event_type is empty. Fill it in.", place)
        offsets = {field: row[field].removesuffix(".0") for field in ("start", "end") if row.get(field)}
        if not all(offset.isdecimal() for offset in offsets.values()):
            raise SourceError("bad-offset", "start and end must be whole numbers.", place)
        if offsets and (len(offsets) < 2 or not row.get("note_id")):
            raise SourceError("bad-offset", "an offset needs all of note_id, start and end.", place)
        row |= {"event_date": event_date} | {field: int(offset) for field, offset in offsets.items()}
        yield Answer._make(map(row.get, _FIELDS))

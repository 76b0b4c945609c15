"""The one step that turns any source's raw rows into the common schema."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters import cells as clean
from recipe_adapters.cells import NO_TEXT, as_text
from recipe_adapters.columns import Columns
from recipe_adapters.date_columns import UNREADABLE, DateColumn
from recipe_adapters.ledger import Ledger
from recipe_adapters.patterns import date_regex
from recipe_adapters.problems import Problem, shape
from recipe_adapters.selection import TYPE_SEPARATOR, Selection
from recipe_adapters.site import EventSource, Site, Source
from recipe_adapters.sources.documents import documents_folder, open_documents
from recipe_adapters.sources.parts import Part
from recipe_adapters.sources.rows import BATCH_BYTES, MAX_CELL_BYTES, BadRow, Rows, SkippedRow, SourceError

_ORDERS = {"dmy": "day-month-year", "mdy": "month-day-year"}
_MESSAGES = {
    "empty-text": "the note has no text, so it is set aside.",
    "empty-date": "the event has no date, so it is set aside.",
    "no-date-in-text": "date_pattern finds no date in the text, so the row is set aside. Check the pattern.",
    "missing-value": "{field} is empty, so the row is set aside. Fill it in, or remove the row.",
    "rounded-id": "an id shaped {shape} has lost digits, so the row is set aside. Export ids as text.",
    "note-too-long": f"the note is over {MAX_CELL_BYTES:,} bytes, so it is set aside. Split it.",
    "unreadable-date": "a value shaped {shape} is not a {order} date, so {outcome}. Write it like 2020-03-12.",
    "swapped-date": (
        "a value shaped {shape} is not a {order} date, so {outcome}. "
        "Day and month look swapped: check this source's date_order."
    ),
    "partial-date": "a value shaped {shape} has no day, so {outcome}. Give the day if it is known.",
    "implausible-date": "a date is 1 January 1900 or earlier, or after next year. It is kept; check the export.",
    "no-timezone": (
        "a time has a zone and the site has none, so its day is kept as written. For a time in UTC (Z or +00:00) "
        "near midnight, that can be the wrong day. Set the site's timezone, such as Europe/Paris."
    ),
    "ambiguous-number": (
        "a value shaped {shape} may have a decimal comma or a thousands comma. It is kept as written; "
        "export numbers with a decimal point and no grouping."
    ),
}


class Mapping:
    """Maps the rows of one source to `schema`, and tells `ledger` what became of each."""

    def __init__(self, site: Site, source: Source, schema: pa.Schema, ledger: Ledger) -> None:
        self._language = site.language
        self._source = source
        self._schema = schema
        self._ledger = ledger
        self._order = source.date_order or site.date_order
        self._clean_ids = source.clean_ids or site.clean_ids
        self._documents = documents_folder(site, source)
        pattern = source.date_pattern if isinstance(source, EventSource) else None
        self._date_regex = date_regex(pattern) if pattern else None
        self.selection = Selection(source, ledger)
        self.columns = self._wanted_columns()
        self._dates = {
            field: DateColumn(field, self._order, source.timezone or site.timezone, source.date_format)
            for field in schema.names
            if field.endswith("_date")
        }

    def _wanted_columns(self) -> Columns:
        typed = self._source.columns.model_dump()
        supplied = set(self._source.fixed)
        supplied |= {"event_type"} if self.selection.gives_event_type else set()
        supplied |= {"event_date"} if self._date_regex else set()
        fields = [field for field in self._schema if field.name in typed.keys() - supplied]
        names = {field.name: typed[field.name] or field.name for field in fields}
        needed = {field: name for field, name in self.selection.columns.items() if field not in self._source.fixed}
        needed |= {"text": typed["text"] or "text"} if self._date_regex else {}
        required = {field.name for field in fields if typed[field.name] or not field.nullable}
        return Columns(names | needed, frozenset(required | needed.keys()))

    def read(self, part: Part) -> Iterator[pa.RecordBatch]:
        """Raises only ColumnError, whose place is in the site file."""
        try:
            for rows in part.read(part.columns):
                if isinstance(rows, BadRow):
                    self._set_aside(rows, part)
                    self._ledger.unsplit_rows += not isinstance(rows, SkippedRow)
                else:
                    yield from self._select(rows, part)
        except SourceError as error:
            place = f"{part.name}, {error.place}" if error.place else part.name
            self._ledger.add(Problem(error.code, "error", place, error.message), about=part.name)
        except pa.ArrowException:  # its text would quote the cell
            message = "a column has a type or a time zone that cannot be read. Export the columns as text."
            self._ledger.add(Problem("not-text", "error", part.name, message), about=part.name)

    def _set_aside(self, row: BadRow, part: Part) -> None:
        if row.message:
            self._ledger.add(Problem(row.code, "warning", f"{part.name}, {row.place}", row.message))
        if isinstance(row, SkippedRow):
            self._ledger.skip(row.code)
        else:
            self._ledger.counts.reasons[row.code] += 1
            self._ledger.bad_rows += 1

    def _select(self, rows: Rows, part: Part) -> Iterator[pa.RecordBatch]:
        self._ledger.values.add(rows.cells)
        constants = {field: pa.repeat(value, len(rows.numbers)) for field, value in self._source.fixed.items()}
        rows = self.selection.apply(replace(rows, cells=rows.cells | constants))
        for piece in open_documents(rows, self._documents, self._source.encoding) if self._documents else [rows]:
            if isinstance(piece, BadRow):
                self._set_aside(piece, part)
            elif piece.numbers:
                yield from self._convert(piece, part)

    def _convert(self, rows: Rows, part: Part) -> Iterator[pa.RecordBatch]:
        if self._date_regex:
            dates = clean.dates_in_reports(as_text(rows.cells["text"], "text"), self._date_regex)
            rows = replace(rows, cells=rows.cells | {"event_date": dates})
        size = len(rows.numbers)
        cleaned, marks = {}, []
        for field, cells in rows.cells.items():
            if field in self._schema.names and (cells.null_count < size or not self._schema.field(field).nullable):
                cleaned[field], marked = self._clean(field, cells)
                marks += [(code, field, mask.fill_null(False)) for code, mask in marked.items() if mask.true_count]
        arrays = [
            cleaned[field.name].cast(field.type)
            if field.name in cleaned
            else pa.repeat(self._order if field.name == "date_order" else NO_TEXT, size).cast(field.type)
            for field in self._schema
        ]
        batch = pa.RecordBatch.from_arrays(arrays, schema=self._schema)
        if marks:
            kept = self._account(marks, rows, part)
            batch = batch.filter(kept) if kept.false_count else batch
        self._ledger.counts.used += len(batch)
        yield from _bounded(_one_type_a_row(batch) if self.selection.gives_event_type else batch)

    def _clean(self, field: str, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        """The field's values, and for each problem code the rows that have it."""
        if field in self._dates:
            dates, marked = self._dates[field].read(cells)
            if field == "event_date":
                empty = dates.is_null()
                for code in marked.keys() & UNREADABLE:
                    empty = pc.and_not(empty, marked[code])
                marked["no-date-in-text" if self._date_regex else "empty-date"] = empty
            return dates, marked
        text = as_text(cells, field)
        if field == "text":
            too_long = pc.greater(pc.binary_length(text), pa.scalar(MAX_CELL_BYTES, pa.int32()))
            return text, {"empty-text": clean.is_blank(text), "note-too-long": too_long}
        text = clean.tidy(text, field)
        if field == "value":
            values, ambiguous = clean.with_decimal_points(text, self._language)
            return values, {"ambiguous-number": ambiguous}
        marked = {} if self._schema.field(field).nullable else {"missing-value": text.is_null()}
        if field.endswith("_id"):
            marked["rounded-id"] = clean.is_rounded_id(text)
        return clean.clean_ids(text, self._clean_ids) if field == "person_id" else text, marked

    def _account(self, marks: list[tuple[str, str, pa.Array]], rows: Rows, part: Part) -> pa.Array:
        """Record the problems and return the rows to keep. A row set aside is counted under its first reason only."""
        ledger = self._ledger
        kept = pa.repeat(True, len(rows.numbers))
        for code, field, mask in sorted(marks, key=lambda mark: self._rank(*mark[:2])):
            mask = pc.and_(mask, kept)
            count, rank = mask.true_count, self._rank(code, field)
            if not count:
                continue
            if rank < 2:
                kept = pc.and_not(kept, mask)
                ledger.counts.reasons[code] += count
            if rank == 0:
                ledger.blank_rows += count
            elif rank == 1 or code in UNREADABLE:
                ledger.bad_rows += count
            if code != "empty-date" or "event_type" not in self._source.fixed:  # in a wide export, it means "no event"
                ledger.add(self._problem(code, field, mask, rows, part), about=field)
        return kept

    def _rank(self, code: str, field: str) -> int:
        """0: the row is blank. 1: the row is bad. 2: the row is kept, with a warning."""
        if code in ("empty-text", "empty-date", "no-date-in-text"):
            return 0
        return 2 if self._schema.field(field).nullable or code in ("implausible-date", "no-timezone") else 1

    def _problem(self, code: str, field: str, mask: pa.Array, rows: Rows, part: Part) -> Problem:
        first = pc.index(mask, True).as_py()
        message = _MESSAGES[code].format(
            field=field,
            shape=shape(as_text(rows.cells[field].slice(first, 1), field)[0].as_py()),
            order=self._source.date_format or _ORDERS[self._order],
            outcome="the row is kept without it" if self._schema.field(field).nullable else "the row is set aside",
        )
        column = part.columns.names.get("text" if self._date_regex and field == "event_date" else field, field)
        place = f"{part.name}, {rows.unit} {rows.numbers[first]}, column {column}"
        return Problem(code, "warning", place, message, mask.true_count)


def _one_type_a_row(events: pa.RecordBatch) -> pa.RecordBatch:
    types = pc.split_pattern(events["event_type"], TYPE_SEPARATOR)
    index = events.schema.get_field_index("event_type")
    return events.take(types.value_parent_indices()).set_column(index, events.schema.field(index), types.flatten())


def _bounded(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    """Sources only estimate their batches' size."""
    if len(batch) > 1 and batch.nbytes > 2 * BATCH_BYTES:
        yield from _bounded(batch.slice(0, len(batch) // 2))
        yield from _bounded(batch.slice(len(batch) // 2))
    elif len(batch):
        yield batch

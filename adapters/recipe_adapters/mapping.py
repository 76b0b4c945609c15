"""The one step that turns any source's raw rows into the common schema."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import NO_TEXT, as_text, is_blank, is_rounded_id, tidy, with_decimal_points
from recipe_adapters.columns import Columns
from recipe_adapters.date_columns import UNREADABLE, DateColumn
from recipe_adapters.ledger import Ledger
from recipe_adapters.problems import Problem, shape
from recipe_adapters.site import EventSource, Site, Source
from recipe_adapters.sources.rows import BATCH_BYTES, MAX_CELL_BYTES, BadRow, Rows

_ORDERS = {"dmy": "day-month-year", "mdy": "month-day-year"}
_MESSAGES = {
    "empty-text": "the note has no text, so it is set aside.",
    "empty-date": "the event has no date, so it is set aside.",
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
        "a time has a zone and the site has none, so its day is kept as written and may be off by one. "
        "Set the site's timezone, such as Europe/Paris."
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
        self._schema = schema
        self._ledger = ledger
        self._order = source.date_order or site.date_order
        self._constants: dict[str, str] = {"date_order": self._order}
        if isinstance(source, EventSource) and source.event_type:
            self._constants["event_type"] = source.event_type
        typed = source.columns.model_dump()
        names = {field: name or field for field, name in typed.items() if field not in self._constants}
        names = {field: name for field, name in names.items() if field in schema.names}
        self.columns = Columns(names, frozenset(f for f in names if typed[f] or not schema.field(f).nullable))
        self._dates = {f: DateColumn(f, self._order, site.timezone) for f in names if f.endswith("_date")}

    def apply(self, rows: Rows | BadRow, file: str) -> Iterator[pa.RecordBatch]:
        if isinstance(rows, BadRow):
            self._ledger.add(Problem(rows.code, "warning", f"{file}, {rows.place}", rows.message))
            self._ledger.counts.reasons[rows.code] += 1
            self._ledger.bad_rows += 1
            return
        self._ledger.values.add(rows.cells)
        size = len(rows.numbers)
        cleaned, marks = {}, []
        for field, cells in rows.cells.items():
            if cells.null_count < size or not self._schema.field(field).nullable:
                cleaned[field], marked = self._clean(field, cells)
                marks += [(code, field, mask.fill_null(False)) for code, mask in marked.items() if mask.true_count]
        arrays = [
            cleaned[field.name].cast(field.type)
            if field.name in cleaned
            else pa.repeat(self._constants.get(field.name, NO_TEXT), size).cast(field.type)
            for field in self._schema
        ]
        batch = pa.RecordBatch.from_arrays(arrays, schema=self._schema)
        if marks:
            kept = self._account(marks, rows, file)
            batch = batch.filter(kept) if kept.false_count else batch
        self._ledger.counts.used += len(batch)
        yield from _bounded(batch)

    def _clean(self, field: str, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        """The field's values, and for each problem code the rows that have it."""
        if field in self._dates:
            dates, marked = self._dates[field].read(cells)
            if field == "event_date":
                marked["empty-date"] = dates.is_null()
                for code in marked.keys() & UNREADABLE:
                    marked["empty-date"] = pc.and_not(marked["empty-date"], marked[code])
            return dates, marked
        text = as_text(cells, field)
        if field == "text":
            too_long = pc.greater(pc.binary_length(text), pa.scalar(MAX_CELL_BYTES, pa.int32()))
            return text, {"empty-text": is_blank(text), "note-too-long": too_long}
        text = tidy(text, field)
        if field == "value":
            values, ambiguous = with_decimal_points(text, self._language)
            return values, {"ambiguous-number": ambiguous}
        marked = {} if self._schema.field(field).nullable else {"missing-value": text.is_null()}
        if field.endswith("_id"):
            marked["rounded-id"] = is_rounded_id(text)
        return text, marked

    def _account(self, marks: list[tuple[str, str, pa.Array]], rows: Rows, file: str) -> pa.Array:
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
            if code != "empty-date" or "event_type" not in self._constants:  # in a wide export, it means "no event"
                ledger.add(self._problem(code, field, mask, rows, file), about=field)
        return kept

    def _rank(self, code: str, field: str) -> int:
        """0: the row is blank. 1: the row is bad. 2: the row is kept, with a warning."""
        if code in ("empty-text", "empty-date"):
            return 0
        return 2 if self._schema.field(field).nullable or code in ("implausible-date", "no-timezone") else 1

    def _problem(self, code: str, field: str, mask: pa.Array, rows: Rows, file: str) -> Problem:
        first = pc.index(mask, True).as_py()
        message = _MESSAGES[code].format(
            field=field,
            shape=shape(as_text(rows.cells[field].slice(first, 1), field)[0].as_py()),
            order=_ORDERS[self._order],
            outcome="the row is kept without it" if self._schema.field(field).nullable else "the row is set aside",
        )
        place = f"{file}, {rows.unit} {rows.numbers[first]}, column {self.columns.names[field]}"
        return Problem(code, "warning", place, message, mask.true_count)


def _bounded(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    """Sources only estimate their batches' size."""
    if len(batch) > 1 and batch.nbytes > 2 * BATCH_BYTES:
        yield from _bounded(batch.slice(0, len(batch) // 2))
        yield from _bounded(batch.slice(len(batch) // 2))
    elif len(batch):
        yield batch

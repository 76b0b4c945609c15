"""The one step that turns any source's raw rows into the common schema."""

from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters import cells as clean
from recipe_adapters.cells import NO_TEXT, as_text
from recipe_adapters.columns import ColumnError, Columns
from recipe_adapters.date_columns import UNREADABLE, DateColumn, DateSettings
from recipe_adapters.day_numbers import OtherDates
from recipe_adapters.installed_languages import export_language
from recipe_adapters.languages import other_languages
from recipe_adapters.ledger import Ledger
from recipe_adapters.markup.cells import decode_notes
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.patterns import date_regex
from recipe_adapters.problems import Problem, Severity, shape
from recipe_adapters.row_messages import ERRORS, MESSAGES, ORDERS
from recipe_adapters.rows import BATCH_BYTES, MAX_CELL_BYTES, BadRow, FullBatches, Rows, SkippedRow, SourceError
from recipe_adapters.selection import TYPE_SEPARATOR, Selection
from recipe_adapters.site import EventSource, NoteSource, Site, Source
from recipe_adapters.sources.documents import documents_folder, open_documents
from recipe_adapters.sources.parts import Part

Report = Callable[[Part, ColumnError], None]

_BLANK, _BAD, _KEPT = range(3)  # what becomes of a row, by its worst problem
_BLANK_CODES = ("empty-text", "empty-date", "no-date-in-text")
_KEPT_CODES = ("placeholder-date", "implausible-date", "no-timezone", "midnight-in-utc", "other-language")


class _Mark(NamedTuple):
    """The rows of a batch that have one problem."""

    code: str
    field: str
    mask: pa.Array
    language: str = ""  # of the notes, when it is not the site's


@dataclass(frozen=True)
class Context:
    """What a source's mapping takes from the rest of the command."""

    needs: NoteNeeds | None = None  # with none, a note's language is not looked at
    scratch: Path | None = None  # where notes may wait on disk; by default, under TMPDIR
    other_dates: Callable[[], OtherDates] = OtherDates
    texts_of: Container[str | None] | None = None  # note ids; other rows are only counted
    source_name: str = ""  # such as notes[2]


class Mapping:
    """Maps the rows of one source to `schema`, and tells `ledger` what became of each."""

    def __init__(self, site: Site, source: Source, schema: pa.Schema, ledger: Ledger, context: Context) -> None:
        self.context = context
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
        origin = source.date_origin or site.date_origin
        dates = DateSettings(self._order, source.timezone or site.timezone, source.date_format, origin)
        date_fields = [field for field in schema.names if field.endswith("_date")]
        self.dates = {field: DateColumn(field, dates, context.other_dates) for field in date_fields}

    def _wanted_columns(self) -> Columns:
        typed = self._source.columns.model_dump()
        supplied = set(self._source.fixed)
        supplied |= {"event_type"} if self.selection.gives_event_type else set()
        supplied |= {"event_date"} if self._date_regex else set()
        supplied |= set() if isinstance(self._source, NoteSource) and self._source.tells_changes else {"modified"}
        fields = [field for field in self._schema if field.name in typed.keys() - supplied]
        names = {field.name: typed[field.name] or field.name for field in fields}
        needed = {field: name for field, name in self.selection.columns.items() if field not in self._source.fixed}
        needed |= {"text": typed["text"] or "text"} if self._date_regex else {}
        required = {field.name for field in fields if typed[field.name] or not field.nullable}
        needed |= {field: typed[field] for field in ("part", "version") if typed.get(field)}
        texts_of = self.context.texts_of
        wants_text = None if texts_of is None else partial(clean.are_among, texts_of)
        return Columns(names | needed, frozenset(required | needed.keys()), wants_text)

    def read(self, parts: list[Part], report: Report) -> Generator[pa.RecordBatch]:
        """Bad data never raises. `report` is given the faults whose place is in the site file."""
        source = self._source
        has_versions = any(part.has_versions for part in parts)
        if isinstance(source, NoteSource) and (source.has_several_rows_a_note or has_versions):
            if "text" in self._schema.names:  # they cannot be listed, so they are read whole
                yield from self._read_assembled(parts, report, source)
            return
        for part in parts:
            with self._faults_of(part, report):
                selected = map(self._select, self._usable(part.read(part.columns), part))
                for rows in self._with_wanted_text(selected, part):
                    for opened in self._with_documents(rows, part):
                        yield from self._convert(opened, part)

    def _read_assembled(self, parts: list[Part], report: Report, source: NoteSource) -> Iterator[pa.RecordBatch]:
        """Filters see whole notes, since an export may give a note's type on only one of its rows."""
        from recipe_adapters.assembly import Assembly
        from recipe_adapters.rows_by_note import RowsByNote

        fields = [*self.columns.names, "aliases"]
        with (
            TemporaryDirectory(prefix="siterecipe-", dir=self.context.scratch) as folder,
            closing(RowsByNote(fields, Path(folder))) as staged,
        ):
            for number, part in enumerate(parts):
                with self._faults_of(part, report):
                    for rows in self._usable(part.read(part.columns), part):
                        for opened in self._with_documents(rows, part):
                            staged.add(opened, number)
            for number, assembled in Assembly(source, self._order).notes(staged):
                with self._faults_of(parts[number], report):
                    for rows in self._usable([assembled], parts[number]):
                        yield from self._convert(self._select(rows), parts[number])

    @contextmanager
    def _faults_of(self, part: Part, report: Report) -> Iterator[None]:
        """Records what stops the reading of one part, so that the next is still read."""
        try:
            yield
        except ColumnError as error:
            report(part, error)
        except SourceError as error:
            place = f"{part.name}, {error.place}" if error.place else part.name
            self._ledger.add(Problem(error.code, "error", place, error.message), about=part.name)
        except pa.ArrowException:  # its text would quote the cell
            message = "a column has a type or a time zone that cannot be read. Export the columns as text."
            self._ledger.add(Problem("not-text", "error", part.name, message), about=part.name)

    def _usable(self, read: Iterable[Rows | BadRow], part: Part, *, is_selected: bool = False) -> Iterator[Rows]:
        """Sets the bad rows aside, and gives the others."""
        for rows in read:
            if isinstance(rows, BadRow):
                self._set_aside(rows, part)
                self._ledger.unsplit_rows += not (is_selected or isinstance(rows, SkippedRow))
            elif rows.numbers:
                yield rows

    def _set_aside(self, row: BadRow, part: Part) -> None:
        if row.message:
            self._ledger.add(Problem(row.code, _severity(row.code), f"{part.name}, {row.place}", row.message))
        if isinstance(row, SkippedRow):
            self._ledger.skip_unread(row.code)
        else:
            self._ledger.counts.reasons[row.code] += 1
            self._ledger.bad_codes[row.code] += 1

    def _with_wanted_text(self, selected: Iterable[Rows], part: Part) -> Iterator[Rows]:
        """The others, which an earlier run has read, are only counted."""
        if not (wants_text := self.columns.wants_text):
            yield from selected
            return
        wanted, others = FullBatches(), FullBatches()
        for rows in selected:
            is_wanted = pa.array(wants_text(rows.cells["note_id"]), pa.bool_())
            self._count(others.add(rows.without("text").only(pc.invert(is_wanted))), part)
            yield from wanted.add(rows.only(is_wanted))
        self._count(others.rest(), part)
        yield from wanted.rest()

    def _count(self, batches: Iterable[Rows], part: Part) -> None:
        for rows in batches:
            list(self._in_schema(rows, part))

    def _select(self, rows: Rows) -> Rows:
        self._ledger.values.add(rows.cells)
        constants = {field: pa.repeat(value, len(rows.numbers)) for field, value in self._source.fixed.items()}
        rows = self.selection.apply(replace(rows, cells=rows.cells | constants))
        needs = self.context.needs
        if needs and needs.note_types and {"note_type", "aliases"} <= rows.cells.keys():
            types = needs.named_types(rows.cells["note_type"], rows.cells["aliases"])
            return replace(rows, cells=rows.cells | {"note_type": types})
        return rows

    def _with_documents(self, rows: Rows, part: Part) -> Iterator[Rows]:
        """With each file's text in place of its name, when the source is an index of documents."""
        source = self._source
        folder = self._documents if "text" in rows.cells else None
        opened = open_documents(rows, folder, source.encoding, source.markup) if folder else [rows]
        return self._usable(opened, part, is_selected=True)

    def _convert(self, rows: Rows, part: Part) -> Iterator[pa.RecordBatch]:
        has_text = "text" in rows.cells and rows.numbers
        for decoded in self._usable(decode_notes(rows, self._source) if has_text else [rows], part, is_selected=True):
            yield from self._in_schema(decoded, part)

    def _in_schema(self, rows: Rows, part: Part) -> Iterator[pa.RecordBatch]:
        if self._date_regex:
            dates = clean.dates_in_reports(as_text(rows.cells["text"], "text"), self._date_regex)
            rows = replace(rows, cells=rows.cells | {"event_date": dates})
        size = len(rows.numbers)
        cleaned, marks = {}, []
        for field, cells in rows.cells.items():
            if field in self._schema.names and (cells.null_count < size or not self._schema.field(field).nullable):
                cleaned[field], marked = self._clean(field, cells)
                marks += [_Mark(code, field, mask.fill_null(False)) for code, mask in marked.items() if mask.true_count]
        if "text" in cleaned:
            marks += self._foreign(cleaned["text"])
        for mark in marks if "modified" in cleaned else ():
            if mark.field == "text":  # only reading it again would count it again
                cleaned["modified"] = pc.if_else(mark.mask, NO_TEXT, cleaned["modified"])
        constants = {
            "date_order": self._order,
            "source_name": self.context.source_name,
            "part_name": ascii(part.name),  # a file's name need not be UTF-8
        }
        arrays = [
            cleaned[field.name].cast(field.type)
            if field.name in cleaned
            else pa.repeat(constants.get(field.name, NO_TEXT), size).cast(field.type)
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
        if field in self.dates:
            dates, marked = self.dates[field].read(cells)
            if field == "event_date":
                empty = dates.is_null()
                for code in marked.keys() & {*UNREADABLE, "placeholder-date"}:
                    empty = pc.and_not(empty, marked[code])
                marked["no-date-in-text" if self._date_regex else "empty-date"] = empty
            return dates, marked
        text = as_text(cells, field)
        if field == "text":
            too_long = pc.greater(pc.binary_length(text), pa.scalar(MAX_CELL_BYTES, pa.int32()))
            return text, {"empty-text": clean.is_blank(text), "note-too-long": too_long}
        text = clean.tidy(text, field)
        if field in ("value", "normal_low", "normal_high"):
            values, ambiguous = clean.with_decimal_points(text, self._language)
            return values, {"ambiguous-number": ambiguous}
        marked = {} if self._schema.field(field).nullable else {"missing-value": text.is_null()}
        if field.endswith("_id"):
            marked["rounded-id"] = clean.is_rounded_id(text)
        return clean.clean_ids(text, self._clean_ids) if field == "person_id" else text, marked

    def _foreign(self, notes: pa.Array) -> Iterator[_Mark]:
        """Marks the notes that are in another installed language, by what becomes of them."""
        if (needs := self.context.needs) is None:
            return
        for language, is_in_it in other_languages(notes, self._language).items():
            if is_in_it.true_count:
                code = "other-language" if language in needs.other_languages else "wrong-language"
                yield _Mark(code, "text", is_in_it, language)

    def _account(self, marks: list[_Mark], rows: Rows, part: Part) -> pa.Array:
        """Record the problems and return the rows to keep. A row set aside is counted under its first reason only."""
        ledger = self._ledger
        kept = pa.repeat(True, len(rows.numbers))
        for code, field, mask, language in sorted(marks, key=lambda mark: self._rank(*mark[:2])):
            mask = pc.and_(mask, kept)
            count, rank = mask.true_count, self._rank(code, field)
            if not count:
                continue
            if rank != _KEPT:
                kept = pc.and_not(kept, mask)
                ledger.counts.reasons[code] += count
            if code == "other-language":
                ledger.other_languages[language] += count
            if rank == _BLANK:
                ledger.blank_rows += count
            elif rank == _BAD or code in UNREADABLE:
                ledger.bad_codes[code] += count
            if code != "empty-date" or "event_type" not in self._source.fixed:  # in a wide export, it means "no event"
                ledger.add(self._problem(_Mark(code, field, mask, language), rows, part), about=field + language)
        return kept

    def _rank(self, code: str, field: str) -> int:
        if code in _BLANK_CODES or (code, field) == ("placeholder-date", "event_date"):
            return _BLANK
        return _KEPT if self._schema.field(field).nullable or code in _KEPT_CODES else _BAD

    def _problem(self, mark: _Mark, rows: Rows, part: Part) -> Problem:
        code, field, mask, language = mark
        first = pc.index(mask, True).as_py()
        message = MESSAGES[code].format(
            field=field,
            language=export_language(self._language).name,
            other_language=export_language(language or self._language).name,
            shape=shape(as_text(rows.cells[field].slice(first, 1), field)[0].as_py()),
            order=self._source.date_format or ORDERS[self._order],
            outcome="the row is kept without it" if self._schema.field(field).nullable else "the row is set aside",
        )
        column = part.columns.names.get("text" if self._date_regex and field == "event_date" else field, field)
        place = f"{part.name}, {rows.unit} {rows.numbers[first]}, column {column}"
        return Problem(code, _severity(code), place, message, mask.true_count)


def _severity(code: str) -> Severity:
    return "error" if code in ERRORS else "warning"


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

"""Reads the files of one export as notes, events or persons."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import EventSource, NoteSource, Source
from recipe_adapters.sources.fhir import events, notes
from recipe_adapters.sources.fhir.attachments import Attachments
from recipe_adapters.sources.fhir.elements import MALFORMED, Row, Unusable, parse_reference
from recipe_adapters.sources.fhir.entries import Deletion, EntryReader, FhirEntry, is_bulk
from recipe_adapters.sources.fhir.export import FhirExport
from recipe_adapters.sources.listing import files_under
from recipe_adapters.sources.records import Record, in_batches
from recipe_adapters.sources.scratch import scratch_errors

_RowReader = Callable[[FhirEntry], Iterable[Row | Unusable]]

_FHIR_FILE = re.compile(r"(?i).*\.(nd)?jsonl?(\.gz)?")
_LINKED_FILE = re.compile(r"(?i)(?<![a-z])(binary|medication|deleted)(?![a-z]|[-_](request|statement|admin|dispense))")


class _Table(NamedTuple):
    types: Collection[str]
    linked_type: str | None
    fields: Sequence[str]


_TABLES: dict[type[Source], _Table] = {
    NoteSource: _Table(notes.TYPES, "Binary", notes.FIELDS),
    EventSource: _Table(events.TYPES, "Medication", events.FIELDS),
}
_PERSONS = _Table(("Patient",), None, ("person_id", "birth_date", "sex"))


def read_fhir(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    """A file that is a whole export by itself."""
    return ExportReader([path], path.parent, source).read(path, columns)


def companion_files(files: Sequence[Path]) -> list[Path]:
    """The Binary, Medication and deletion files beside bulk files, which those cannot be read right without."""
    companions: set[Path] = set()
    for folder in {file.parent for file in files if is_bulk(file)}:
        companions.update(file for file in folder.glob("*") if _LINKED_FILE.search(file.name) and is_bulk(file))
        companions.update(files_under(folder / "deleted"))
    return sorted(file for file in companions - set(files) if _FHIR_FILE.fullmatch(file.name) and file.is_file())


class ExportReader:
    """`root` is the export's folder. `language` is preferred where a note has translations.

    `companions` are consulted, and give no rows.
    """

    def __init__(
        self, files: Sequence[Path], root: Path, source: Source, language: str = "", companions: Sequence[Path] = ()
    ) -> None:
        self.files = [*files, *companions]
        self._companions = set(companions)
        self._root = root
        self._source = source
        self._language = language
        self._table = _TABLES.get(type(source), _PERSONS)
        self._entries = EntryReader(source.encoding)
        self._read_rows: _RowReader | None = None

    def read(self, path: Path, columns: Columns) -> Iterator[Rows | BadRow]:
        """The rows of one of the files. The first call goes through them all."""
        positions = columns.require(self._table.fields)
        names = {field: self._table.fields[position] for field, position in positions.items()}
        names["aliases"] = "aliases"
        unit = "line" if is_bulk(path) else "entry"
        return in_batches(self._records(path, list(names.values()), unit), names, unit, decoded=True)

    def _records(self, path: Path, names: list[str], unit: str) -> Iterator[Record | BadRow]:
        with scratch_errors():
            self._read_rows = self._read_rows or self._index()
            types = () if path in self._companions else self._table.types
            for item in self._entries.read(path, types):
                if isinstance(item, BadRow):
                    yield item
                elif isinstance(item, Deletion):
                    self._check(item)
                else:
                    for row in _rows_or_reasons(self._read_rows, item):
                        if isinstance(row, Unusable):
                            yield row.kind(row.code, f"{unit} {item.number}", row.message)
                        else:
                            yield item.number, list(map(row.get, names))

    def _index(self) -> _RowReader:
        source = self._source
        export = FhirExport(self.files, self._entries, self._table.types, self._table.linked_type)
        if isinstance(source, NoteSource):
            return notes.Notes(source, export, Attachments(export, source, self._root, self._language)).read
        if isinstance(source, EventSource):
            return events.Events(source, export).read
        return lambda patient: [_person(patient, export)]

    def _check(self, deletion: Deletion) -> None:
        """A deletion by search, such as `Patient?identifier=7`, is one that only a server can carry out."""
        type_ = deletion.url.partition("?")[0].rpartition("/")[2]
        if type_ in (*self._table.types, "Patient") and not parse_reference(deletion.url):
            message = f"it deletes a {type_} by a search, which cannot be applied here. Name it as {type_}/ID."
            raise SourceError("unknown-deletion", message)


def _rows_or_reasons(read_rows: _RowReader, entry: FhirEntry) -> list[Row | Unusable]:
    try:
        return list(read_rows(entry))
    except Unusable as reason:
        return [reason.with_traceback(None)]
    except MALFORMED:
        return [Unusable(BadRow, "invalid-resource", "it is not valid FHIR R4, so it is set aside. Validate it.")]


def _person(patient: FhirEntry, export: FhirExport) -> Row:
    export.require_current(patient)
    return {
        "person_id": patient.id,
        "birth_date": patient.resource.get("birthDate"),
        "sex": patient.resource.get("gender"),
    }

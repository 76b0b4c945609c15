"""Splits a source into parts, such as files or tables. A part that fails does not stop the others."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from recipe_adapters.columns import Columns
from recipe_adapters.problems import Severity, did_you_mean
from recipe_adapters.site import EventSource, NoteSource, Site, Source
from recipe_adapters.sources import omop
from recipe_adapters.sources.custom import load_adapter, read_adapter
from recipe_adapters.sources.documents import read_paths
from recipe_adapters.sources.files import FORMATS, PATIENT_FILE_SUFFIXES, format_of, read_file, suffix_of
from recipe_adapters.sources.listing import find_files
from recipe_adapters.sources.rows import BadRow, Rows, SourceError


class Part(NamedTuple):
    name: str  # for messages
    columns: Columns
    read: Callable[[Columns], Iterator[Rows | BadRow]]


class Parts:
    """The parts of one source. `report` takes a code, the end of a sentence about the source, and a severity."""

    def __init__(self, site: Site, source: Source, columns: Columns, report: Callable[[str, str, Severity], None]):
        self._site, self._source, self._columns, self._report = site, source, columns, report

    def find(self) -> list[Part]:
        site, source = self._site, self._source
        if source.documents_in and not site.resolve(source.documents_in).is_dir():
            self._report(
                "missing-file", "whose documents_in is not a folder. Paths are relative to this file.", "error"
            )
            return []
        if source.format == "omop":
            return self._omop_tables()
        if source.source and not source.path_pattern:
            return [self._numbered_file(number, path) for number, path in enumerate(self._files(), start=1)]
        return [Part(source.label, self._columns, self._read_whole)]

    def _read_whole(self, columns: Columns) -> Iterator[Rows | BadRow]:
        source = self._source
        if source.path_pattern:
            return read_paths(self._site, source, columns)
        if source.adapter:
            method = {NoteSource: "notes", EventSource: "events"}.get(type(source), "persons")
            return read_adapter(load_adapter(self._site, source), method, columns)
        return self._read_table(source.table, columns)

    def _read_table(self, table: str | None, columns: Columns) -> Iterator[Rows | BadRow]:
        from recipe_adapters.sources.sql import read_database

        return read_database(self._source, table, columns)

    def _numbered_file(self, number: int, path: Path) -> Part:
        part = self._file(path, self._source)
        if format_of(path, self._source) in PATIENT_FILE_SUFFIXES:
            return part._replace(name=f"{self._source.source}, file {number}")
        return part

    def _file(self, path: Path, source: Source) -> Part:
        folder = self._site.path.parent
        name = str(path.relative_to(folder) if path.is_relative_to(folder) else path)
        return Part(name, self._columns, partial(read_file, path, source))

    def _files(self) -> list[Path]:
        source = self._source
        path = self._site.resolve(source.source)
        try:
            files = find_files(self._site, source.source)
            is_folder = path.is_dir()
            neighbours = [] if files or is_folder else [other.name for other in path.parent.glob("*")]
        except OSError:
            self._report("unreadable-file", "which cannot be opened. Check its permissions.", "error")
            return []
        if is_folder and source.format != "omop":
            files = self._without_unknown(files)
        if not files:
            # Documents and bundles can be named after a patient.
            safe = [name for name in neighbours if Path(name).suffix.lower() in {"", ".gz", *FORMATS} - {".json"}]
            remedy = did_you_mean(path.name, safe) or " Paths are relative to the site file."
            self._report("missing-file", f"where there is no file to read.{remedy}", "error")
        return files

    def _without_unknown(self, files: list[Path]) -> list[Path]:
        if self._source.format in PATIENT_FILE_SUFFIXES:
            suffixes = PATIENT_FILE_SUFFIXES[self._source.format]
            known = [file for file in files if suffix_of(file) in suffixes]
            remedy = f"This format is read from files that end in {', '.join(suffixes)}."
        else:
            known = [file for file in files if format_of(file, self._source)]
            remedy = "If they are data, set `format` or, for documents, `path_pattern`."
        if skipped := len(files) - len(known):
            self._report(
                "skipped-files", f"where {skipped:,} files of no known format are skipped. {remedy}", "warning"
            )
        return known

    def _omop_tables(self) -> list[Part]:
        source, tables = self._source, omop.wanted_tables(self._source)
        found = self._omop_in_database(tables) if source.database else self._omop_in_files(tables)
        if found is None:
            return []
        missing = [table for table in tables if not found[table]]
        if missing == tables or (missing and isinstance(source, EventSource) and source.domains):
            remedy = "Check database_schema." if source.database else "Name each file after its table."
            self._report("missing-table", f"which has no table {' or '.join(missing)}. {remedy}", "error")
        return [
            part._replace(columns=omop.table_columns(table, source, self._columns), read=self._as_omop(table, part))
            for table in tables
            for part in found[table]
        ]

    def _as_omop(self, table: str, part: Part) -> Callable[[Columns], Iterator[Rows | BadRow]]:
        return lambda columns: omop.from_table(table, self._source, part.read(columns))

    def _omop_in_files(self, tables: list[str]) -> dict[str, list[Part]] | None:
        root = self._site.resolve(self._source.source)
        by_extension = self._source.model_copy(update={"format": None})
        files = {file: file.relative_to(root) if root.is_dir() else Path(file.name) for file in self._files()}
        return (
            {
                table: [self._file(file, by_extension) for file, name in files.items() if omop.holds_table(name, table)]
                for table in tables
            }
            if files
            else None
        )

    def _omop_in_database(self, tables: list[str]) -> dict[str, list[Part]] | None:
        from recipe_adapters.sources.sql import table_names

        try:
            names = {name.casefold() for name in table_names(self._source)}
        except SourceError as error:
            self._report(error.code, f"and {error.message}", "error")
            return None
        return {
            table: [Part(table, self._columns, partial(self._read_table, table))] if table in names else []
            for table in tables
        }

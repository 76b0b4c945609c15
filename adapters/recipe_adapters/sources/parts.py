"""Splits a source into parts, such as files or tables. A part that fails does not stop the others."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from recipe_adapters.columns import Columns
from recipe_adapters.known_settings import KnownSource
from recipe_adapters.problems import did_you_mean
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import EventSource, NoteSource, Site, Source
from recipe_adapters.sources.custom import load_adapter, read_adapter
from recipe_adapters.sources.documents import read_paths
from recipe_adapters.sources.fhir import ExportReader, companion_files
from recipe_adapters.sources.files import FORMATS, PATIENT_FILE_SUFFIXES, format_of, read_file, suffix_of
from recipe_adapters.sources.frame import read_frame
from recipe_adapters.sources.listing import find_files
from recipe_adapters.sources.omop.finding import Cdm
from recipe_adapters.sources.part import Part, Report, file_name

__all__ = ["Part", "Parts"]

_PERSONAL = {".json", ".hl7", ".cda"}


class Parts:
    """The parts of one source."""

    def __init__(self, site: Site, source: Source, columns: Columns, report: Report) -> None:
        self.tables: dict[str, bool] = {}  # each OMOP table that `find` looked for, and whether it is there
        self._site = site
        self._source = source
        self._columns = columns
        self._report = report

    def find(self) -> list[Part]:
        site, source = self._site, self._source
        if source.documents_in and not site.resolve(source.documents_in).is_dir():
            self._report("missing-file", f"whose documents_in is not a folder. {site.where_paths_start}", "error")
            return []
        if source.format == "omop":
            return self._omop_tables()
        if source.format == "fhir":
            return self._fhir_files()
        if source.frame:
            return [Part(source.label, self._columns, partial(read_frame, source.frame))]
        if source.source and not source.path_pattern:
            return [self._numbered_file(number, path) for number, path in enumerate(self._files(), start=1)]
        return [Part(source.label, self._columns, self._read_whole)]

    def _read_whole(self, columns: Columns) -> Iterator[Rows | BadRow]:
        source = self._source
        if source.path_pattern:
            return read_paths(self._site, source, columns)
        if source.adapter:
            method = {NoteSource: "notes", EventSource: "events", KnownSource: "known"}.get(type(source), "persons")
            return read_adapter(load_adapter(self._site, source), method, columns)
        return self._read_table(source.table, columns)

    def _read_table(self, table: str | None, columns: Columns) -> Iterator[Rows | BadRow]:
        from recipe_adapters.sources.sql import read_database

        return read_database(self._source, table, columns)

    def _numbered_file(self, number: int, path: Path) -> Part:
        part = Part(file_name(self._site, path), self._columns, partial(read_file, path, self._source))
        format_ = format_of(path, self._source)
        if format_ in ("hl7", "cda"):
            columns = replace(self._columns, names={"version": "version"} | self._columns.names)
            part = part._replace(columns=columns, has_versions=True)
        if format_ in PATIENT_FILE_SUFFIXES:
            part = part._replace(name=f"{self._source.source}, file {number}")
        return part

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
            safe = [name for name in neighbours if Path(name).suffix.lower() in {"", ".gz", *FORMATS} - _PERSONAL]
            remedy = did_you_mean(path.name, safe) or f" {self._site.where_paths_start}"
            self._report("missing-file", f"where there is no file to read.{remedy}", "error")
        return files

    def _without_unknown(self, files: list[Path]) -> list[Path]:
        if self._source.format in PATIENT_FILE_SUFFIXES:
            suffixes = PATIENT_FILE_SUFFIXES[self._source.format]
            known = [file for file in files if suffix_of(file) in suffixes]
            remedy = f"This format is read from files that end in {', '.join(suffixes)}."
            if self._source.format == "fhir":
                remedy += " Another is read only if an attachment's url names it."
        else:
            known = [file for file in files if format_of(file, self._source)]
            # Beside tables, an XML file is more likely the export's manifest than a note.
            known = [file for file in known if suffix_of(file) != ".xml"] or known
            remedy = "If they are data, set `format` or, for documents, `path_pattern`."
        if skipped := len(files) - len(known):
            self._report(
                "skipped-files", f"where {skipped:,} files of no known format are skipped. {remedy}", "warning"
            )
        return known

    def _fhir_files(self) -> list[Part]:
        files = self._files()
        if not files:
            return []
        root = self._site.resolve(self._source.source)
        companions = []
        if not root.is_dir():
            root = Path(os.path.commonpath([file.parent for file in files]))
            companions = companion_files(files)
        export = ExportReader(files, root, self._source, self._site.language, companions)
        return [
            self._numbered_file(number, path)._replace(read=partial(export.read, path))
            for number, path in enumerate(export.files, start=1)
        ]

    def _omop_tables(self) -> list[Part]:
        files = [] if self._source.database else self._files()
        if not (files or self._source.database):
            return []
        try:
            tables = Cdm(self._site, self._source, files, self._report).find(self._columns)
        except SourceError as error:
            self._report(error.code, f"and {error.message}", "error")
            return []
        self.tables = {table: bool(parts) for table, parts in tables.items()}
        return [part for parts in tables.values() for part in parts]

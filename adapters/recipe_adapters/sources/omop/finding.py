"""Finds the files or the database tables that hold each table of a CDM."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from recipe_adapters.columns import ColumnError, Columns
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import EventSource, Site, Source
from recipe_adapters.sources.file_errors import file_errors
from recipe_adapters.sources.files import read_file, suffix_of
from recipe_adapters.sources.omop import concepts
from recipe_adapters.sources.omop.names import TABLE_SUFFIXES, Likeness, likeness, name_likeness
from recipe_adapters.sources.omop.tables import from_table, table_columns, wanted_tables
from recipe_adapters.sources.part import Part, Report, file_name
from recipe_adapters.text_files import open_text

_Read = Callable[[Columns], Iterator[Rows | BadRow]]


class Cdm:
    """The OMOP tables of one source: in `files` or, with none, in its database."""

    def __init__(self, site: Site, source: Source, files: list[Path], report: Report) -> None:
        self._site = site
        self._source = source
        self._files = files
        self._report = report
        self._concepts = concepts.Concepts(self._read_concepts)

    def find(self, columns: Columns) -> dict[str, list[Part]]:
        """The parts of each table that the source wants. Raises SourceError if its database fails."""
        source = self._source
        tables = {table: self._parts(table, table_columns(table, source, columns)) for table in wanted_tables(source)}
        missing = [table for table, parts in tables.items() if not parts]
        are_all_needed = isinstance(source, EventSource) and source.domains
        if len(missing) == len(tables) or (missing and are_all_needed):
            remedy = "Check database_schema." if source.database else "Name each file after its table."
            self._report("missing-table", f"which has no table {' or '.join(missing)}. {remedy}", "error")
        return {
            table: [part._replace(read=partial(self._read, table, part.read)) for part in parts]
            for table, parts in tables.items()
        }

    def _read(self, table: str, read: _Read, columns: Columns) -> Iterator[Rows | BadRow]:
        return from_table(table, self._source, self._concepts, read(columns))

    def _parts(self, table: str, columns: Columns) -> list[Part]:
        if self._source.database:
            return self._in_database(table, columns)
        return self._in_files(table, columns)

    def _in_database(self, table: str, columns: Columns) -> list[Part]:
        """Other names count only without the table itself, since they may be its partitions."""
        from recipe_adapters.sources.sql import has_table, read_database, table_names

        source = self._source
        if has_table(source, table):
            return [Part(table, columns, partial(read_database, source, table))]
        parts = []
        passed_over = []
        for name in sorted(table_names(source)):
            kind = name_likeness(name, table)
            part = Part(name, columns, partial(read_database, source, name))
            if kind is Likeness.NAMED:
                parts.append(part)
            elif kind and _has_columns(part):
                passed_over.append(part)
        for part in passed_over:
            self._pass_over(part, table, f"If it is, make a view named {table}.", is_table_lost=not parts)
        return parts

    def _in_files(self, table: str, columns: Columns) -> list[Part]:
        parts = []
        passed_over = []
        for file, kind in self._files_like(table):
            part = Part(file_name(self._site, file), columns, partial(self._read_file, file))
            if kind is Likeness.NAMED:
                parts.append(part)
            elif suffix_of(file) not in TABLE_SUFFIXES:
                passed_over.append((part, "Unpack it, or save it as CSV or Parquet."))
            elif not _has_columns(part):
                self._pass_over(part, table, "It lacks that table's columns.", is_table_lost=False)
            elif kind is Likeness.SPARE:
                passed_over.append((part, f"Its name is that of a spare copy: if it is none, name it {table}_2."))
            else:
                parts.append(part)
        for part, remedy in passed_over:
            self._pass_over(part, table, remedy, is_table_lost=not parts)
        return parts

    def _files_like(self, table: str) -> Iterator[tuple[Path, Likeness]]:
        root = self._site.resolve(self._source.source)
        is_folder = root.is_dir()
        for file in self._files:
            if kind := likeness(file.relative_to(root) if is_folder else Path(file.name), table):
                yield file, kind

    def _pass_over(self, part: Part, table: str, remedy: str, *, is_table_lost: bool) -> None:
        ending = f"where {part.name} looks like the table {table}, and is not read. {remedy}"
        if is_table_lost:
            self._report("unread-table", ending, "error")
        else:
            self._report("unread-file", ending, "warning")

    def _read_file(self, file: Path, columns: Columns) -> Iterator[Rows | BadRow]:
        source = self._source.model_copy(update={"format": None})
        if columns is concepts.COLUMNS and _is_from_athena(file, source):
            source = source.model_copy(update={"quoted": False})
        return read_file(file, source, columns)

    def _read_concepts(self) -> Iterator[Rows | BadRow]:
        """A vocabulary that cannot be read leaves its concepts unresolved, which no limit is ever compared with."""
        try:
            if self._source.database:
                for part in self._in_database("concept", concepts.COLUMNS):
                    yield from part.read(concepts.COLUMNS)
            for file, kind in self._files_like("concept"):
                if kind is Likeness.NAMED:
                    yield from self._read_file(file, concepts.COLUMNS)
        except (SourceError, ColumnError) as error:
            ending = f"whose table concept cannot be read ({error.code}), so some units and values stay concept ids."
            self._report("unread-concept", f"{ending} Export it again.", "warning")


def _has_columns(part: Part) -> bool:
    """A file that fails in another way is kept, so that reading it tells why."""
    try:
        next(part.read(part.columns), None)
    except ColumnError:
        return False
    except SourceError as error:
        return error.code not in ("missing-column", "empty-file", "unknown-format", "not-json-lines")
    return True


def _is_from_athena(file: Path, source: Source) -> bool:
    """Its files are separated by tabs, and a quote in them is an ordinary character."""
    if suffix_of(file) not in (".csv", ".tsv", ".txt"):
        return False
    with file_errors(), open_text(file, source.encoding) as text:
        return text.read(20).lower().startswith("concept_id\t")

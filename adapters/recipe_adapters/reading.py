"""Streams a site's notes, events and persons in the common schema."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from recipe_adapters.columns import ColumnError
from recipe_adapters.ledger import MAX_BAD_SHARE, Counts, Ledger
from recipe_adapters.mapping import Mapping
from recipe_adapters.problems import Problem, Severity, did_you_mean
from recipe_adapters.schema import EVENTS, NOTES, PATIENT_LIST, PERSONS
from recipe_adapters.site import Site, Source
from recipe_adapters.sources.files import find_files, format_of, read_file
from recipe_adapters.sources.rows import SourceError
from recipe_adapters.yaml_document import KeyPath


class Reading:
    """Bad data never raises: it is recorded in `problems`, and the other files go on.

    So consume what you need, then look for errors before trusting the rows. Reading a table again starts its
    counts and problems afresh.
    """

    def __init__(self, site: Site) -> None:
        self.site = site
        self.complete_event_types: set[str] = set()
        self._ledgers: dict[KeyPath, Ledger] = {}
        self._files: dict[Path, None] = {}

    @property
    def problems(self) -> list[Problem]:
        # A file that feeds several sources would otherwise report a fault of its own once for each.
        return list(dict.fromkeys(problem for ledger in self._ledgers.values() for problem in ledger.problems))

    @property
    def counts(self) -> dict[str, Counts]:
        totals = {}
        for table in ("notes", "events", "persons"):
            parts = [ledger.counts for keys, ledger in self._ledgers.items() if keys[0] == table]
            totals[table] = Counts(sum(part.used for part in parts), sum((part.reasons for part in parts), Counter()))
        return totals

    @property
    def files(self) -> list[Path]:
        return list(self._files)

    def common_values(self, most: int = 20) -> dict[str, dict[str, list[tuple[str, int]]]]:
        """For each source read, such as `events[2]`, and each coded field: its commonest cells with their counts.

        They are counted before filters and code mapping. They are cells' content: show them only on request.
        """
        found = {self.site.key_name(keys): ledger.values.commonest(most) for keys, ledger in self._ledgers.items()}
        return {name: fields for name, fields in found.items() if fields}

    def notes(self) -> Iterator[pa.RecordBatch]:
        for index, source in enumerate(self.site.notes):
            yield from self._read(("notes", index), source, NOTES)

    def events(self) -> Iterator[pa.RecordBatch]:
        for index, source in enumerate(self.site.events):
            if source.complete and source.event_type:
                self.complete_event_types.add(source.event_type)
            for batch in self._read(("events", index), source, EVENTS):
                if source.complete:
                    self.complete_event_types.update(batch["event_type"].unique().to_pylist())
                yield batch

    def persons(self) -> Iterator[pa.RecordBatch]:
        for index, source in enumerate(self.site.persons):
            yield from self._read(("persons", index), source, PERSONS)

    def patient_list(self, name: str) -> set[str]:
        keys, lists = ("patient_lists", name), self.site.patient_lists
        if name not in lists:
            self._ledgers[keys] = Ledger()
            remedy = did_you_mean(name, lists) or " Add it, with the file that holds its person_id column."
            self._report(keys, "missing-patient-list", f'patient_lists has no list named "{name}".{remedy}')
            return set()
        batches = self._read(keys, lists[name], PATIENT_LIST)
        return {person for batch in batches for person in batch["person_id"].to_pylist()}

    def _read(self, keys: KeyPath, source: Source, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        ledger = self._ledgers[keys] = Ledger()
        mapping = Mapping(self.site, source, schema, ledger)
        for path in self._find(keys, source):
            self._files[path] = None
            file = self._short_name(path)
            try:
                for rows in read_file(path, source, mapping.columns):
                    yield from mapping.apply(rows, file)
            except SourceError as error:
                place = f"{file}, {error.place}" if error.place else file
                ledger.add(Problem(error.code, "error", place, error.message), about=file)
            except pa.ArrowException:  # its text would quote the cell
                message = "a column has a type or a time zone that cannot be read. Export the columns as text."
                ledger.add(Problem("not-text", "error", file, message), about=file)
            except ColumnError as error:
                for field, reason in error.reasons.items():
                    message = f'{self.site.key_name(keys)}.columns.{field} is "{mapping.columns.names[field]}"'
                    place = self.site.place((*keys, "columns", field))
                    ledger.add(Problem(error.code, "error", place, f"{message}, which {file} {reason}"), file + field)
        self._judge(keys, source)

    def _find(self, keys: KeyPath, source: Source) -> list[Path]:
        path = self.site.resolve(source.source)
        subject = f'{self.site.key_name((*keys, "source"))} is "{source.source}"'
        try:
            files = find_files(self.site, source)
            is_folder = path.is_dir()
            neighbours = [] if files or is_folder else [other.name for other in path.parent.glob("*")]
        except OSError:
            self._report(keys, "unreadable-file", f"{subject}, which cannot be opened. Check its permissions.")
            return []
        if is_folder and (others := [file for file in files if not format_of(file, source)]):
            files = [file for file in files if format_of(file, source)]
            message = f"{subject}, where {len(others):,} files of no known format are skipped. If they are data, set"
            self._report(keys, "skipped-files", f"{message} `format`.", "warning")
        if not files:
            remedy = did_you_mean(path.name, neighbours) or " Paths are relative to the site file."
            self._report(keys, "missing-file", f"{subject}, where there is no file to read.{remedy}")
        return files

    def _judge(self, keys: KeyPath, source: Source) -> None:
        """What can only be said once the whole source is read."""
        ledger = self._ledgers[keys]
        subject = f"{self.site.key_name(keys)} ({source.source})"
        if ledger.has_too_many_bad_rows():
            rows = ledger.counts.read - ledger.blank_rows
            message = f"{subject} has faults in {ledger.bad_rows:,} of {rows:,} rows, over {MAX_BAD_SHARE:.0%}."
            self._report(keys, "too-many-bad-rows", f"{message} Fix the causes given in the warnings.")
        elif not ledger.counts.used and all(problem.severity != "error" for problem in ledger.problems):
            severity: Severity = "warning" if keys[0] in ("events", "persons") else "error"
            self._report(keys, "no-rows", f"{subject} has no usable row. Check the export and its columns.", severity)

    def _report(self, keys: KeyPath, code: str, message: str, severity: Severity = "error") -> None:
        self._ledgers[keys].add(Problem(code, severity, self.site.place((*keys, "source")), message))

    def _short_name(self, path: Path) -> str:
        folder = self.site.path.parent
        return str(path.relative_to(folder) if path.is_relative_to(folder) else path)

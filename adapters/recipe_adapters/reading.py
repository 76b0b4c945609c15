"""Streams a site's notes, events and persons in the common schema."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pyarrow as pa

from recipe_adapters.answers import WIDE, AnswerLayout
from recipe_adapters.columns import ColumnError
from recipe_adapters.date_survey import survey_dates
from recipe_adapters.errors import ConfigError
from recipe_adapters.formulas import restore
from recipe_adapters.known_mapping import KnownMapping
from recipe_adapters.ledger import MAX_BAD_SHARE, Counts, Ledger
from recipe_adapters.mapping import Context, Mapping
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem, Severity, did_you_mean, shape
from recipe_adapters.schema import EVENTS, LISTED_NOTES, NOTES, NOTES_WITH_TIMES, PATIENT_LIST, PERSONS
from recipe_adapters.site import NoteSource, Site, Source
from recipe_adapters.sources.files import FORMATS, suffix_of
from recipe_adapters.sources.parts import Part, Parts
from recipe_adapters.yaml_document import KeyPath

Elsewhere: TypeAlias = Callable[[NoteSource, Mapping, Ledger], Iterator[pa.RecordBatch]]
"""Maps a source on other machines, and adds what they found to the mapping and the ledger. May raise ColumnError."""


class SourceRows(NamedTuple):
    name: str
    place: str
    settings: str  # all that the site file says of it
    rows: int


class Reading:
    """Bad data never raises: it is recorded in `problems`, and the other files go on.

    So consume what you need, then look for errors before trusting the rows. Reading a table again starts its
    counts and problems afresh.
    """

    def __init__(self, site: Site, scratch: Path | None = None, needs: NoteNeeds | None = None) -> None:
        self.site = site
        self.tables: dict[str, dict[str, bool]] = {}  # for each OMOP source, whether it has each table
        self._context = Context(needs, scratch, cache(lambda: survey_dates(site, scratch)))
        self.complete_event_types: set[str] = set()
        self.place = ""  # of the source being read. Never a file's name, which can hold a patient's id
        self._ledgers: dict[KeyPath, Ledger] = {}
        self._sources: dict[KeyPath, Source] = {}

    @property
    def problems(self) -> list[Problem]:
        # A file that feeds several sources would otherwise report a fault of its own once for each.
        return list(dict.fromkeys(problem for ledger in self._ledgers.values() for problem in ledger.problems))

    @property
    def other_languages(self) -> Counter[str]:
        return sum((ledger.other_languages for ledger in self._ledgers.values()), Counter())

    @property
    def counts(self) -> dict[str, Counts]:
        totals = {}
        for table in ("notes", "events", "persons"):
            parts = [ledger.counts for keys, ledger in self._ledgers.items() if keys[0] == table]
            totals[table] = Counts(sum(part.used for part in parts), sum((part.reasons for part in parts), Counter()))
        return totals

    def rows_by_source(self) -> list[SourceRows]:
        return [
            SourceRows(
                name=f"{self.site.key_name(keys)} ({source.label})",
                place=self.site.place((*keys, "source")),
                settings=f"{keys[0]} {source.model_dump_json(exclude_defaults=True)}",
                rows=self._ledgers[keys].counts.used,
            )
            for keys, source in self._sources.items()
        ]

    def failed(self, table: str) -> dict[int, int]:
        """The position of each source of `table` that has an error, and how many rows it gave."""
        return {
            int(keys[1]): ledger.counts.used
            for keys, ledger in self._ledgers.items()
            if keys[0] == table and any(problem.severity == "error" for problem in ledger.problems)
        }

    def common_values(self, most: int = 20) -> dict[str, dict[str, list[tuple[str, int]]]]:
        """For each source read, such as `events[2]`, and each coded field: its commonest cells with their counts.

        They are counted before filters and code mapping. They are cells' content: show them only on request.
        """
        found = {self.site.key_name(keys): ledger.values.commonest(most) for keys, ledger in self._ledgers.items()}
        return {name: fields for name, fields in found.items() if fields}

    def notes(self) -> Iterator[pa.RecordBatch]:
        for keys, source in self._local_notes():
            yield from self._read(keys, source, NOTES)

    def listed_notes(self) -> Iterator[pa.RecordBatch]:
        """Without their text, the rows of the sources that `notes_with_times` can skip rows of."""
        for keys, source in self._local_notes():
            if source.tells_changes:
                yield from self._read(keys, source, LISTED_NOTES)

    def notes_with_times(self, note_ids: Container[str | None] | None = None) -> Iterator[pa.RecordBatch]:
        """Of the listed notes, only those with these ids. Counts and problems are still those of every row."""
        for keys, source in self._local_notes():
            yield from self._read(keys, source, NOTES_WITH_TIMES, note_ids if source.tells_changes else None)

    def _local_notes(self) -> list[tuple[KeyPath, NoteSource]]:
        if any(source.in_spark for source in self.site.notes):
            raise ConfigError(
                "This command reads the notes on this machine, and cannot read a spark_table or a spark_path. "
                "Save the notes that it needs as Parquet, and name them under `source` in a copy of the site file."
            )
        return [(("notes", index), source) for index, source in enumerate(self.site.notes)]

    def notes_mapped_by(self, elsewhere: Elsewhere) -> Iterator[pa.RecordBatch]:
        """Whatever `elsewhere` gives of each source, with the same counts and problems as `notes`."""
        for index, source in enumerate(self.site.notes):
            keys = ("notes", index)
            mapping = Mapping(self.site, source, NOTES, self._begin(keys, source), self._context)
            try:
                yield from elsewhere(source, mapping, self._ledgers[keys])
            except ColumnError as error:
                self._report_columns(keys, source, Part(source.label, mapping.columns, lambda _: iter(())), error)
            self._judge(keys, source, mapping)

    def events(self) -> Iterator[pa.RecordBatch]:
        for index, source in enumerate(self.site.events):
            if source.complete and "event_type" in source.fixed:
                self.complete_event_types.add(source.fixed["event_type"])
            for batch in self._read(("events", index), source, EVENTS):
                if source.complete:
                    self.complete_event_types.update(batch["event_type"].unique().to_pylist())
                yield batch

    def persons(self) -> Iterator[pa.RecordBatch]:
        for index, source in enumerate(self.site.persons):
            yield from self._read(("persons", index), source, PERSONS)

    def known(self, index: int, layout: AnswerLayout) -> Iterator[pa.RecordBatch]:
        """The cells of that entry of `known`."""
        keys = ("known", index)
        mapping = KnownMapping(self.site, layout, self._begin(keys, layout.source), self._context)
        return self._read_mapped(keys, layout.source, mapping)

    def patient_list(self, name: str) -> set[str]:
        keys, lists = ("patient_lists", name), self.site.patient_lists
        if name not in lists:
            self._ledgers[keys] = Ledger()
            remedy = did_you_mean(name, lists) or " Add it, with the file that holds its person_id column."
            self._report(keys, "missing-patient-list", f'patient_lists has no list named "{name}".{remedy}')
            return set()
        batches = self._read(keys, lists[name], PATIENT_LIST)
        return {restore(person) for batch in batches for person in batch["person_id"].to_pylist()}

    def _begin(self, keys: KeyPath, source: Source) -> Ledger:
        ledger = self._ledgers[keys] = Ledger()
        self.place = f"{self.site.place(keys)}, {self.site.key_name(keys)}"
        self._sources[keys] = source
        return ledger

    def _read(
        self, keys: KeyPath, source: Source, schema: pa.Schema, texts_of: Container[str | None] | None = None
    ) -> Iterator[pa.RecordBatch]:
        context = replace(self._context, texts_of=texts_of, source_name=self.site.key_name(keys))
        mapping = Mapping(self.site, source, schema, self._begin(keys, source), context)
        return self._read_mapped(keys, source, mapping)

    def _read_mapped(self, keys: KeyPath, source: Source, mapping: Mapping) -> Iterator[pa.RecordBatch]:
        subject = f"{self.site.key_name((*keys, 'source'))} is {_quoted(self.site, source)}"

        def report(code: str, ending: str, severity: Severity) -> None:
            self._report(keys, code, f"{subject}, {ending}", severity)

        parts = Parts(self.site, source, mapping.columns, report)
        yield from mapping.read(parts.find(), partial(self._report_columns, keys, source))
        if parts.tables:
            self.tables[self.site.key_name(keys)] = parts.tables
        self._judge(keys, source, mapping)

    def _report_columns(self, keys: KeyPath, source: Source, part: Part, error: ColumnError) -> None:
        # Every FHIR file has the same fields, and there may be one file for each patient.
        file = "FHIR" if source.format == "fhir" else part.name
        for field, reason in error.reasons.items():
            key, _, column = field.partition(".")
            is_filter = key in ("where", "where_not")
            below = (key, column) if is_filter else ("columns", field.removeprefix(WIDE))
            subject = f"{key} names" if is_filter else f"columns.{below[1]} is"
            message = f'{self.site.key_name(keys)}.{subject} "{part.columns.names[field]}", which {file} {reason}'
            problem = Problem(error.code, "error", self.site.place((*keys, *below)), message)
            self._ledgers[keys].add(problem, about=file + field)

    def _judge(self, keys: KeyPath, source: Source, mapping: Mapping) -> None:
        """What can only be said once the whole source is read."""
        ledger = self._ledgers[keys]
        name = self.site.key_name(keys)
        subject = f"{name} ({source.label})"
        failed = any(problem.severity == "error" for problem in ledger.problems)
        for below, code, message in () if failed or not ledger.counts.read else mapping.selection.unmatched():
            ledger.add(Problem(code, "warning", self.site.place((*keys, *below)), f"{name}.{message}"), str(below))
        if excess := ledger.too_many_bad_rows():
            message = f"{subject} has faults in {excess[0]:,} of {excess[1]:,} rows, over {MAX_BAD_SHARE:.0%}."
            code = "wrong-language" if set(ledger.bad_codes) == {"wrong-language"} else "too-many-bad-rows"
            self._report(keys, code, message + _commonest(ledger, ledger.bad_codes))
        elif keys[0] == "notes" and ledger.is_mostly_unread():
            among = ledger.unread.total() + ledger.counts.used
            message = f"{subject} would have {ledger.unread.total():,} of its {among:,} notes skipped."
            self._report(keys, "most-notes-skipped", message + _commonest(ledger, ledger.unread))
        elif not ledger.counts.used and not failed:
            severity: Severity = "warning" if keys[0] in ("events", "persons") else "error"
            self._report(keys, "no-rows", f"{subject} has no usable row.{_why_no_rows(ledger)}", severity)

    def _report(self, keys: KeyPath, code: str, message: str, severity: Severity = "error") -> None:
        self._ledgers[keys].add(Problem(code, severity, self.site.place((*keys, "source")), message))


def _quoted(site: Site, source: Source) -> str:
    """In a mapping, a note's text is easily given in place of a path."""
    could_be_note = site.path is None and " " in source.label and suffix_of(Path(source.label)) not in FORMATS
    return f"text shaped {shape(source.label)}" if could_be_note else f'"{source.label}"'


def _why_no_rows(ledger: Ledger) -> str:
    if causes := ledger.unread + ledger.bad_codes:
        return _commonest(ledger, causes)
    if ledger.skipped_rows and not ledger.blank_rows:
        return " Check its filters and codes."
    return " Check the export and its columns."


def _commonest(ledger: Ledger, codes: Iterable[str]) -> str:
    """A sentence on the commonest cause. A command that stops shows only its errors, so they must tell it."""
    if cause := ledger.commonest_cause(codes):
        return f" The commonest cause is at {cause.place}: {cause.message}"
    return f" They are counted as {', '.join(sorted(codes))}."

"""The three ways in which a site's notes are read: whole, by what has changed, or on Spark."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pyarrow as pa

from recipe.corpus.changes import NOTES_OR_FACTS, ChangedNotes
from recipe.corpus.id_checks import IN_SCOPE, SeenIds
from recipe.corpus.sample import PatientSample
from recipe.corpus.scope import Scope
from recipe.corpus.text_checks import TextChecks
from recipe.engine.local import LocalEngine
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading
from recipe_adapters.schema import NOTES

Batches = Iterable[pa.RecordBatch]


@dataclass
class NoteStaging:
    reading: Reading
    work: Workspace
    scope: Scope
    seen: SeenIds
    sample: PatientSample | None
    columns: pa.Schema = field(init=False)  # of `staged_notes`: each note's text, its length and hash, or both
    problems: list[Problem] = field(default_factory=list)

    def stage(self, needs: NoteNeeds) -> None:
        """Creates `staged_notes`, and gives the workspace the engine that can reach their text."""
        site = self.reading.site
        if site.engine == "spark" and all(source.suits_spark for source in site.notes):
            self._on_spark()
        elif self.sample is None and any(source.tells_changes for source in site.notes):
            self._by_changes(needs)
        else:
            self._stage_here(self.reading.notes(), NOTES)
            self.work.engine = LocalEngine(self.work)

    def _on_spark(self) -> None:
        from recipe.corpus.spark_notes import FACTS, SparkNotes
        from recipe.engine.spark.engine import SparkEngine

        checks = TextChecks(self.reading.site.language)
        remote = SparkNotes(self.reading, self.scope, self.seen, checks)
        self.work.engine = SparkEngine(self.work, remote.frame)
        self._stage_in_scope(self._with_progress(remote.facts()), FACTS, checks)

    def _by_changes(self, needs: NoteNeeds) -> None:
        changes = ChangedNotes(self.reading, self.work, needs)
        for notes in changes.passes():
            self._stage_here(notes, NOTES_OR_FACTS)
        self.problems += changes.problems
        self.work.engine = LocalEngine(self.work, changes.fetch if changes.recalled else None)

    def _stage_here(self, notes: Batches, columns: pa.Schema) -> None:
        checks = TextChecks(self.reading.site.language)
        in_scope = self.scope.keep(self.seen.watch("notes", self._with_progress(notes)))
        self._stage_in_scope(self._looked_at(in_scope, checks), columns, checks)

    def _stage_in_scope(self, notes: Batches, columns: pa.Schema, checks: TextChecks) -> None:
        notes = self.seen.watch(IN_SCOPE, notes)
        kept = notes if self.sample is None else map(self.sample.admit, notes)
        stage(self.work, "staged_notes", columns, kept, file_row_number=True)
        self.columns = columns
        self.problems = list(checks.problems())

    def _looked_at(self, notes: Batches, checks: TextChecks) -> Iterator[pa.RecordBatch]:
        for batch in notes:
            if not batch["text"].null_count:
                checks.look_at(batch, self.reading.place)
            yield batch

    def _with_progress(self, notes: Batches) -> Iterator[pa.RecordBatch]:
        done = 0
        for batch in notes:
            done += len(batch)
            self.work.progress("Reading notes", done, None)
            yield batch
        self.work.progress("Reading notes", done, done)

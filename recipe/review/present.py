"""What a run would show a reviewer today, and so whether an earlier answer still applies."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, Self

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.question import YES, Question
from recipe.core.run import Run
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.kinds.kind import Kind
from recipe.review.answers import Basis, Key, ReviewAnswer

Change = Literal["definition", "notes", "tables"]
"""What has changed since an answer, so that it is kept and no longer applied."""

HASH_LENGTH = 12


@dataclass
class Present:
    """Of the patients that it has been given."""

    questions: Mapping[str, Question]
    index_date: str | None  # the site file's
    no_news: Collection[int] = ()  # the answers, by number, on which the run found that no new note bears
    notes: dict[str, dict[str, str]] = field(default_factory=dict)  # by patient, as in a Basis
    tables: dict[Key, str] = field(default_factory=dict)  # the results that the site's tables support

    @classmethod
    def of_run(cls, run: Run, kind: Kind[Any], patients: Collection[str] = (), index_date: str | None = None) -> Self:
        """`index_date` serves for a run of release 0.1.0, which did not record it."""
        manifest = run.manifest
        no_news = set(manifest.get("review", {}).get("no_news", ()))
        present = cls(kind.answerable, manifest.get("index_date", index_date), no_news)
        if patients:
            with temporary_workspace() as work:
                kind.open_tables(work, run)
                present.load(work, patients, "uncorrected")
        return present

    def load(self, work: Workspace, patients: Collection[str], results: str | None) -> None:
        """From `note_index`, and a table of RESULTS that owe nothing to a review, if there is one yet."""
        work.db.register("reviewed_patients", pa.table({"person_id": pa.array(patients, pa.string())}))
        notes = work.db.execute(_NOTES).fetchall()
        self.add(notes, work.db.execute(_FROM_TABLES.format(results=results)).fetchall() if results else [])

    def add(self, notes: Collection[tuple[str, str, str]], from_tables: Collection[tuple[str, str, str]]) -> None:
        """Rows of person_id, note_id and content_hash; and of person_id, question and value."""
        by_patient: dict[str, dict[str, str]] = defaultdict(dict)
        for person_id, note_id, content_hash in notes:
            by_patient[person_id][note_id] = content_hash[:HASH_LENGTH]
        self.notes |= by_patient
        for person_id, name, value in from_tables:
            if question := self.questions.get(name):
                self.tables[person_id, name, value if question.many else ""] = YES if question.many else value

    def has(self, answer: ReviewAnswer) -> bool:
        """Whether the run has its patient and its question."""
        return answer.person_id in self.notes and answer.name in self.questions

    def basis(self, answer: ReviewAnswer) -> Basis | None:
        """Of an answer that is given now. A blind reviewer is not shown the tables."""
        if not self.has(answer):
            return None
        table = None if answer.is_blind else self.tables.get(answer.key)
        return Basis(self._definition(answer.name), self.notes[answer.person_id], table)

    def change_since(self, answer: ReviewAnswer) -> Change | None:
        """For an answer that the run `has`."""
        basis = answer.basis or self.basis(answer)
        assert basis and answer.value
        if basis.definition != self._definition(answer.name) or not self.questions[answer.name].allows(answer.value):
            return "definition"
        if basis.notes != self.notes[answer.person_id] and answer.number not in self.no_news:
            return "notes"
        if self.tables.get(answer.key) not in (None, basis.table, answer.value):
            return "tables"
        return None

    def _definition(self, name: str) -> str:
        question = self.questions[name]
        return _hashed(question.definition, self.index_date if question.is_timed else None)


@cache
def _hashed(definition: str, index_date: str | None) -> str:
    return fingerprint(definition, index_date)[:HASH_LENGTH]


_NOTES = "SELECT person_id, note_id, content_hash FROM note_index SEMI JOIN reviewed_patients USING (person_id)"

_FROM_TABLES = """
SELECT person_id, question, value FROM {results} SEMI JOIN reviewed_patients USING (person_id)
WHERE source IN ('table', 'both')"""

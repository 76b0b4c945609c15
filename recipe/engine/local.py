"""The engine of one machine: the notes are staged in the run's folder, and shards go to worker processes."""

from collections.abc import Callable
from pathlib import Path

from recipe.engine.file_names import new_name
from recipe.engine.jobs import Job, run_job
from recipe.engine.segments import Segments
from recipe.engine.shards import Shards, shard_in
from recipe.engine.workspace import Workspace

_TO_DO = """
SELECT n.*, extra, patient_hash, shard FROM notes n JOIN job_todo USING (person_id)
LEFT JOIN job_extras USING (person_id, note_id)"""


class LocalEngine:
    def __init__(self, work: Workspace, fetch_notes: Callable[[str], None] | None = None) -> None:
        """`fetch_notes` does what `need_notes` promises. Without it, `notes` holds them all."""
        self._work = work
        self._fetch_notes = fetch_notes

    def apply(self, job: Job, cache: Segments) -> None:
        work = self._work
        self.need_notes("FROM note_index SEMI JOIN job_todo USING (person_id)")
        shards = Shards.of(work, _TO_DO)
        packed = job.pack(work.scratch / f"{new_name()}.pickle")
        arguments = [(shards.piles, number, packed, job.model, cache) for number in shards.numbers]
        work.map(job.label, _work_on, arguments, job.parallel, keep_workers=job.model is None)
        shards.remove()

    def need_notes(self, query: str) -> None:
        if self._fetch_notes:
            self._fetch_notes(query)

    def for_branch(self, branch: Workspace) -> "LocalEngine":
        notes = f"{self._work.catalog}.notes"
        branch.db.execute(f"CREATE VIEW notes AS FROM {notes} SEMI JOIN note_index USING (person_id, note_id)")

        def fetch_in_trunk(query: str) -> None:
            branch.db.execute(f"CREATE OR REPLACE TABLE needed_notes AS SELECT person_id, note_id FROM ({query})")
            self.need_notes(f"FROM {branch.catalog}.needed_notes")

        return LocalEngine(branch, fetch_in_trunk if self._fetch_notes else None)


def _work_on(piles: list[Path], shard: int, packed: Path, model: Path | None, cache: Segments) -> None:
    cache.write(run_job(packed, model, shard_in(piles, shard)))

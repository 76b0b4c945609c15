"""The engine of one machine: the notes are staged in the run's folder, and shards go to worker processes."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq

from recipe.engine.jobs import Job, by_shard, new_segment, run_job, write_segment
from recipe.engine.workspace import Workspace, read_shard

_TO_DO = """
SELECT n.*, extra, patient_hash, shard FROM notes n JOIN job_todo USING (person_id)
LEFT JOIN job_extras USING (person_id, note_id) ORDER BY shard, person_id, note_id"""


class LocalEngine:
    def __init__(self, work: Workspace) -> None:
        self._work = work

    def apply(self, job: Job, folder: Path) -> None:
        work = self._work
        shards = []
        for number, notes in enumerate(by_shard(work.db.sql(_TO_DO).to_arrow_reader(1024))):
            shards.append(work.scratch / f"notes-{number}.parquet")
            pq.write_table(notes, shards[-1], compression="lz4", write_statistics=False, use_dictionary=False)
        packed = job.pack(work.scratch / f"{new_segment()}.pickle")
        arguments = [(shard, packed, job.model, job.outputs, folder) for shard in shards]
        work.map(job.label, _work_on, arguments, job.parallel, keep_workers=job.model is None)

    def need_notes(self, query: str) -> None:
        """They are all there."""

    def for_branch(self, branch: Workspace) -> "LocalEngine":
        notes = f"{self._work.catalog}.notes"
        branch.db.execute(f"CREATE VIEW notes AS FROM {notes} SEMI JOIN note_index USING (person_id, note_id)")
        return LocalEngine(branch)


def _work_on(shard: Path, packed: Path, model: Path | None, outputs: Sequence[str], folder: Path) -> None:
    write_segment(folder, outputs, run_job(packed, model, read_shard(shard)))
    shard.unlink()

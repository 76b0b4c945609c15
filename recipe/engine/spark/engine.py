"""Jobs on the executors, and the few notes that the driver asks for."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import pyarrow as pa

from recipe.core.arrow import run_starts
from recipe.core.tables import NOTE_FACTS
from recipe.engine.file_names import new_name
from recipe.engine.held_notes import HeldNotes
from recipe.engine.jobs import Job, by_shard, run_job
from recipe.engine.segments import Segments
from recipe.engine.spark.cluster import Batches, executor_database, gather, session, withheld
from recipe.engine.workspace import Workspace
from recipe_adapters.errors import RecipeError
from recipe_adapters.output_files import draft_of
from recipe_adapters.schema import NOTES

if TYPE_CHECKING:
    from pyspark import Broadcast
    from pyspark.sql import DataFrame

_SHARDS_PER_TASK = 16  # at most; it is the work that a lost executor repeats
_TASKS_PER_CORE = 4
_MOST_BROADCAST_ROWS = 500_000
_PACKED, _MODEL = "job.pickle", "model"
_REMEDY = "Check that the executors have siterecipe and enough memory, and run again: finished work is kept."
_CHANGED = "The notes changed while Spark was reading them. Run again, or name a snapshot: finished work is kept."

_DIGEST = "bit_xor(md5_number_lower(concat_ws('|', content_hash, note_id, note_type)))::TEXT"

# Spark has no unsigned integers, so hashes travel as text.
_TO_DO = f"""
SELECT person_id, patient_hash::TEXT AS patient_hash, shard, {_DIGEST} AS digest
FROM job_todo JOIN note_index USING (person_id) GROUP BY ALL"""

_EXTRAS = "SELECT person_id, note_id, extra FROM job_extras SEMI JOIN job_todo USING (person_id)"

_ANY_CHANGED = f"""
SELECT person_id FROM (SELECT {NOTE_FACTS}, digest FROM shard_notes)
GROUP BY person_id, digest HAVING digest != {_DIGEST}"""


class SparkEngine:
    def __init__(self, work: Workspace, notes: Callable[[], "DataFrame"]) -> None:
        """`notes` reads the site's sources anew each time."""
        self._work = work
        self._notes = notes
        self._spark = session()
        self._held = HeldNotes(work, self._fetch)

    def apply(self, job: Job, cache: Segments) -> None:
        work = self._work
        name = new_name()
        done = patients = 0
        todo = work.row("SELECT count(DISTINCT shard) AS shards, count(*) AS patients FROM job_todo")
        work.progress(job.label, 0, todo["shards"])
        with withheld(f'finish "{job.label}"', _REMEDY):
            files = self._spark.sparkContext.broadcast(_files_of(job, work.scratch / f"{name}.pickle"))
            try:
                for tables in gather(self._shards(todo["shards"]), partial(_work_on, name, files)):
                    cache.write(tables)
                    done += 1
                    patients += len(tables[-1]["person_id"].unique())
                    work.progress(job.label, done, todo["shards"])
            finally:
                files.destroy()
        if patients != todo["patients"]:
            raise RecipeError(_CHANGED)

    def need_notes(self, query: str) -> None:
        with withheld("fetch a sample of notes", _REMEDY):
            is_unchanged = self._held.hold(query)
        if not is_unchanged:
            raise RecipeError(_CHANGED)

    def _fetch(self) -> Batches:
        wanted = self._from_driver("SELECT person_id, note_id FROM missing_notes")
        notes = self._notes().join(wanted, ["person_id", "note_id"], "left_semi").select(*NOTES.names)
        return (batch.cast(NOTES) for batch in gather(notes, iter))

    def for_branch(self, branch: Workspace) -> "SparkEngine":
        def notes() -> "DataFrame":
            kept = engine._from_driver("SELECT person_id, note_id FROM note_index")
            return self._notes().join(kept, ["person_id", "note_id"], "left_semi")

        engine = SparkEngine(branch, notes)
        return engine

    def _shards(self, count: int) -> "DataFrame":
        """The notes to do, with each shard in one partition and in the local engine's order."""
        from pyspark.sql.functions import col

        cores = self._spark.sparkContext.defaultParallelism
        tasks = min(count, max(_TASKS_PER_CORE * cores, math.ceil(count / _SHARDS_PER_TASK)))
        notes = self._notes().join(self._from_driver(_TO_DO), "person_id")
        notes = notes.join(self._from_driver(_EXTRAS), ["person_id", "note_id"], "left")
        return (
            notes.select(*NOTES.names, "extra", "patient_hash", "digest", "shard")
            .repartitionById(tasks, col("shard") % tasks)
            .sortWithinPartitions("shard", "person_id", "note_id", col("note_type").asc_nulls_last())
        )

    def _from_driver(self, query: str) -> "DataFrame":
        """Always with a hint: left to itself, Spark may broadcast the notes, which it does through the driver."""
        table = self._work.db.sql(query).to_arrow_table()
        if not len(table):  # it has no chunk, which Spark cannot convert for a nested column
            table = table.schema.empty_table()
        hint = "broadcast" if len(table) <= _MOST_BROADCAST_ROWS else "merge"
        return self._spark.createDataFrame(table).hint(hint)


def _files_of(job: Job, packed: Path) -> dict[str, bytes]:
    files = {_PACKED: job.pack(packed).read_bytes()}
    if job.model:
        inside = (path for path in job.model.rglob("*") if path.is_file())
        files |= {f"{_MODEL}/{path.relative_to(job.model).as_posix()}": path.read_bytes() for path in inside}
    return files


def _work_on(name: str, files: "Broadcast[dict[str, bytes]]", batches: Batches) -> Iterator[list[pa.Table]]:
    with executor_database() as database:
        for notes in by_shard(batches):
            if len(once := run_starts(notes, "person_id", "note_id")) < len(notes):
                notes = notes.take(once)
            database.register("shard_notes", notes)
            if database.execute(_ANY_CHANGED).fetchall():
                raise RecipeError(_CHANGED)
            hashes = notes["patient_hash"].cast(pa.uint64())
            notes = notes.drop_columns(["digest", "patient_hash"]).append_column("patient_hash", hashes)
            if not (folder := Path(_folder_of(name).name)).joinpath(_PACKED).exists():
                _unpack(files.value, folder)
            yield run_job(folder / _PACKED, folder / _MODEL if (folder / _MODEL).exists() else None, notes)


@lru_cache(maxsize=1)
def _folder_of(job: str) -> TemporaryDirectory[str]:
    """The same for as long as a Python worker has the same job, so that `run_job` loads the model once."""
    from pyspark import SparkFiles

    return TemporaryDirectory(prefix=f"siterecipe-{job}-", dir=SparkFiles.getRootDirectory())  # Spark removes it


def _unpack(files: dict[str, bytes], folder: Path) -> None:
    """The job comes last, and marks the folder as whole."""
    for name in sorted(files, key=_PACKED.__eq__):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with draft_of(folder / name) as draft:
            draft.write_bytes(files[name])

"""Runs a job on the patients that it has not seen as they now are, and forgets those that have changed or gone.

The cache holds segments: a file for each output, and one that lists their patients, each with a hash of their notes.
A segment that has a file missing or damaged is dropped, so its patients are computed again.
"""

import math
import shutil
from itertools import accumulate
from pathlib import Path

from recipe.core.version import code_version
from recipe.engine.jobs import MEMOS, PATIENTS, Job, is_intact_segment, segment_file, writing_segment
from recipe.engine.workspace import Workspace

SHARD_CHARACTERS = 2_000_000


def map_patients(work: Workspace, job: Job) -> None:
    """Leaves a view for each of the job's outputs, in no order."""
    code = "" if work.is_trial else code_version(job.make, map_patients, languages=work.languages)
    folder = work.cached(job.name, job.key, code, suffix="")
    folder.mkdir(exist_ok=True)
    work.db.execute(f"CREATE OR REPLACE VIEW job_extras AS {job.per_note or _NO_EXTRAS}")
    work.db.execute(f"CREATE OR REPLACE VIEW job_groups AS {job.groups or _NO_GROUPS}")
    work.db.execute(_WANTED)
    work.db.execute(_NO_MEMOS)
    _drop_damaged(folder, job)
    _drop_stale(work, folder, job)
    if work.trunk:
        _borrow(work, work.trunk.cache / folder.name, folder, job)
    if MEMOS in job.outputs:
        work.db.execute(_MEMOS_AS_EXTRAS)
    if _assign_shards(work):
        work.engine.apply(job, folder)
    for output in job.outputs:
        work.view(output, [segment_file(folder, segment, output) for segment in _segments(folder)])


def _segments(folder: Path) -> list[str]:
    return sorted(path.name.partition(".")[0] for path in folder.glob(f"*.{PATIENTS}.parquet"))


def _drop_damaged(folder: Path, job: Job) -> None:
    for segment in _segments(folder):
        if not is_intact_segment(folder, segment, job.outputs):
            segment_file(folder, segment, PATIENTS).unlink()


def _drop_stale(work: Workspace, folder: Path, job: Job) -> None:
    """Creates `job_done`. What still holds in the segments that have anything stale moves to a new one."""
    segments = _segments(folder)
    if not segments:
        work.db.execute("CREATE OR REPLACE TABLE job_done AS SELECT person_id FROM job_patients LIMIT 0")
    else:
        _view(work, "job_cached", folder, segments, PATIENTS)
        work.db.execute(_DONE)
        if stale := [segment for (segment,) in work.db.execute(_STALE).fetchall()]:
            with writing_segment(folder, job.outputs) as drafts:
                for output, draft in drafts.items():
                    _view(work, "job_stale", folder, stale, output)
                    work.db.sql(_STILL_TRUE).write_parquet(str(draft))
            _keep_memos(work, folder, stale, job)
            for segment in stale:
                segment_file(folder, segment, PATIENTS).unlink()
    whole = set(_segments(folder))
    for path in folder.iterdir():
        if path.is_dir():  # the drafts of a run that was killed
            shutil.rmtree(path)
        elif path.name.partition(".")[0] not in whole:
            path.unlink()


def _borrow(work: Workspace, lender: Path, folder: Path, job: Job) -> None:
    """Copies what the trunk has computed for the patients who have the same notes there, and adds to `job_done`."""
    if not (segments := _segments(lender)):
        return
    _view(work, "job_lent", lender, segments, PATIENTS)
    work.db.execute(_BORROWED)
    if work.rows("FROM job_borrowed LIMIT 1") or not _segments(folder):  # with no patient, it still gives the columns
        with writing_segment(folder, job.outputs) as drafts:
            for output, draft in drafts.items():
                _view(work, "job_lent", lender, segments, output)
                work.db.sql(_LENT_ROWS).write_parquet(str(draft))
        work.db.execute("INSERT INTO job_done (person_id) FROM job_borrowed")
    _keep_memos(work, lender, segments, job)


def _keep_memos(work: Workspace, folder: Path, segments: list[str], job: Job) -> None:
    """Adds to `job_memos` those of the patients who are still to do."""
    if MEMOS in job.outputs:
        _view(work, "job_old_memos", folder, segments, MEMOS)
        work.db.execute(_KEEP_MEMOS)


def _view(work: Workspace, name: str, folder: Path, segments: list[str], output: str) -> None:
    work.view(f"{name}_files", [segment_file(folder, segment, output) for segment in segments], filename=True)
    work.db.execute(_WITH_SEGMENT.format(name=name))


def _assign_shards(work: Workspace) -> int:
    """Creates `job_todo`, and counts its patients.

    Each group of patients has its own shards. A shard that is all to do keeps its patients, so a resumed run computes
    in the same batches as a whole one. The remains of the others are put together.
    """
    groups = work.rows(_SIZES)
    counts = [_shard_count(group["total"]) for group in groups]
    shards = {
        "groups": [group["group_number"] for group in groups],
        "counts": counts,
        "firsts": list(accumulate(counts, initial=0))[:-1],
        "every": sum(counts),
        "remains": _shard_count(sum(group["left"] for group in groups)),
    }
    work.db.execute(_TODO, shards)
    return sum(group["patients"] for group in groups)


def _shard_count(characters: int) -> int:
    """A power of two, so that a few more notes seldom move a patient."""
    return 1 << math.ceil(math.log2(max(characters / SHARD_CHARACTERS, 1)))


_NO_EXTRAS = "SELECT person_id, note_id, NULL::TEXT AS extra FROM note_index LIMIT 0"
_NO_GROUPS = "SELECT person_id, 0 AS group_number FROM note_index LIMIT 0"

_WANTED = """
CREATE OR REPLACE TABLE job_patients AS
SELECT person_id, coalesce(group_number, 0) AS group_number, sum(characters) AS characters,
    bit_xor(md5_number_lower(concat_ws('|', content_hash, note_id, note_type, extra::TEXT))) AS patient_hash
FROM note_index LEFT JOIN job_extras USING (person_id, note_id) LEFT JOIN job_groups USING (person_id) GROUP BY ALL"""

_WITH_SEGMENT = """
CREATE OR REPLACE VIEW {name} AS
SELECT * EXCLUDE (filename), split_part(parse_filename(filename), '.', 1) AS segment FROM {name}_files"""

# A run that was killed while it merged segments has left its patients in two.
_DONE = """
CREATE OR REPLACE TABLE job_done AS
SELECT person_id, min(segment) AS segment FROM job_cached JOIN job_patients USING (person_id, patient_hash)
GROUP BY ALL"""

_STALE = "SELECT DISTINCT segment FROM job_cached ANTI JOIN job_done USING (person_id, segment)"
_STILL_TRUE = "SELECT * EXCLUDE (segment) FROM job_stale SEMI JOIN job_done USING (person_id, segment)"

_BORROWED = """
CREATE OR REPLACE TABLE job_borrowed AS
SELECT person_id FROM job_lent JOIN job_patients USING (person_id, patient_hash) ANTI JOIN job_done USING (person_id)"""
_LENT_ROWS = "SELECT * EXCLUDE (segment) FROM job_lent SEMI JOIN job_borrowed USING (person_id)"

_NO_MEMOS = "CREATE OR REPLACE TABLE job_memos (person_id TEXT, note_id TEXT, memo TEXT)"
_KEEP_MEMOS = """
INSERT INTO job_memos
SELECT person_id, note_id, memo FROM job_old_memos
SEMI JOIN (FROM note_index ANTI JOIN job_done USING (person_id)) USING (person_id, note_id)"""
# A memo says itself whether it still holds, so any of a note's will do.
_MEMOS_AS_EXTRAS = """
CREATE OR REPLACE VIEW job_extras AS SELECT person_id, note_id, memo AS extra FROM job_memos
WHERE rowid IN (SELECT min(rowid) FROM job_memos GROUP BY person_id, note_id)"""

_SIZES = """
SELECT group_number, sum(characters) AS total, coalesce(sum(characters) FILTER (d.person_id IS NULL), 0) AS "left",
    count(*) - count(d.person_id) AS patients
FROM job_patients LEFT JOIN job_done d USING (person_id) GROUP BY ALL ORDER BY group_number"""

_TODO = """
CREATE OR REPLACE TABLE job_todo AS
WITH by_group AS (
    SELECT unnest($groups::INTEGER[]) AS group_number, unnest($firsts::INTEGER[]) AS first_shard,
        unnest($counts::INTEGER[]) AS shards),
placed AS (
    SELECT p.person_id, patient_hash, first_shard + (md5_number_upper(p.person_id) % shards)::INTEGER AS usual_shard,
        d.person_id IS NOT NULL AS is_done
    FROM job_patients p JOIN by_group USING (group_number) LEFT JOIN job_done d USING (person_id))
SELECT person_id, patient_hash, if(is_begun, $every + usual_shard % $remains, usual_shard)::INTEGER AS shard
FROM placed JOIN (SELECT usual_shard, bool_or(is_done) AS is_begun FROM placed GROUP BY ALL) USING (usual_shard)
WHERE NOT is_done"""

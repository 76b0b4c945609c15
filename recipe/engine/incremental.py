"""Runs a job on the patients that it has not seen as they now are, and forgets those that have changed or gone.

A changed patient's old rows are superseded: they stay in their segment, unused, until it is rewritten. Each run
rewrites the segments that hold a removed note, and only a few others, so a night does not cost the whole cache.
"""

from recipe.core.version import code_version
from recipe.engine.jobs import MEMOS, Job
from recipe.engine.segments import CONTENTS, Segments
from recipe.engine.todo import assign_shards
from recipe.engine.workspace import Workspace, parquet_scan

MERGED_NOTES = 5_000  # in a rewritten segment; one removed note has them all rewritten again
REWRITTEN_NOTES, _REWRITTEN_SHARE = 20_000, 0.1  # a run tidies so many notes or this share, whichever is more


def map_patients(work: Workspace, job: Job) -> None:
    """Leaves a view for each of the job's outputs, in no order."""
    code = "" if work.is_trial else code_version(job.make, map_patients, languages=work.languages)
    cache = Segments(work.cached(job.name, job.key, code, suffix=""), job.outputs)
    cache.folder.mkdir(exist_ok=True)
    cache.drop_damaged()
    work.db.execute(f"CREATE OR REPLACE VIEW job_extras AS {job.per_note or _NO_EXTRAS}")
    work.db.execute(f"CREATE OR REPLACE VIEW job_groups AS {job.groups or _NO_GROUPS}")
    work.db.execute(_WANTED)
    work.db.execute(_NOTHING_CACHED)
    if cache.names():
        _recall(work, cache)
    if work.trunk:
        _borrow(work, Segments(work.trunk.cache / cache.folder.name, job.outputs), cache)
    if MEMOS in job.outputs:
        work.db.execute(_MEMOS_AS_EXTRAS)
    if assign_shards(work):
        work.engine.apply(job, cache)
    segments = cache.names()
    for output in job.outputs:
        if output != MEMOS:
            _view(work, f"{output}_cached", cache, segments, output)
            work.db.execute(_CURRENT_ROWS.format(output=output))


def _recall(work: Workspace, cache: Segments) -> None:
    """Fills `job_done`, `job_superseded` and `job_memos`, and rewrites some segments without their superseded rows."""
    _view(work, "job_contents", cache, cache.names(), CONTENTS)
    work.db.execute(_DONE)
    _keep_memos(work, cache, "job_superseded")
    sizes = {"merged": MERGED_NOTES, "least": REWRITTEN_NOTES, "share": _REWRITTEN_SHARE}
    for merger in work.rows(_TO_REWRITE, **sizes):
        if merger["notes"]:
            _copy(work, cache, merger["segments"], cache, "job_done")
        for segment in merger["segments"]:
            cache.remove(segment)


def _borrow(work: Workspace, lender: Segments, cache: Segments) -> None:
    """Copies what the trunk has computed for the patients who have the same notes there, and adds to `job_done`."""
    if not (segments := lender.names()):
        return
    _view(work, "job_contents", lender, segments, CONTENTS)
    work.db.execute(_BORROWED)
    if work.rows("FROM job_borrowed LIMIT 1") or not cache.names():  # with no patient, it still gives the columns
        _copy(work, lender, segments, cache, "job_borrowed")
        work.db.execute("INSERT INTO job_done FROM job_borrowed")
    _keep_memos(work, lender, "job_contents")


def _copy(work: Workspace, origin: Segments, segments: list[str], cache: Segments, kept: str) -> None:
    """Writes one segment. The table `kept` has its patients, each with the segment to take them from."""
    with cache.writing() as drafts:
        for output, draft in drafts.items():
            _view(work, "job_rows", origin, segments, output)
            work.db.sql(_KEPT_ROWS.format(kept=kept)).write_parquet(str(draft), compression="lz4")


def _keep_memos(work: Workspace, origin: Segments, contents: str) -> None:
    """Adds to `job_memos` those of the patients who are still to do. The table `contents` has their segments."""
    if MEMOS not in origin.outputs:
        return
    if segments := [row["_segment"] for row in work.rows(_SEGMENTS_OF_CHANGED.format(contents=contents))]:
        _view(work, "job_rows", origin, segments, MEMOS)
        work.db.execute(_KEEP_MEMOS)


def _view(work: Workspace, name: str, origin: Segments, segments: list[str], output: str) -> None:
    scan = parquet_scan([origin.file(segment, output) for segment in segments], filename="_file")
    work.db.execute(_WITH_SEGMENT.format(name=name, scan=scan))


_NO_EXTRAS = "SELECT person_id, note_id, NULL::TEXT AS extra FROM note_index LIMIT 0"
_NO_GROUPS = "SELECT person_id, 0 AS group_number FROM note_index LIMIT 0"

_WANTED = """
CREATE OR REPLACE TABLE job_patients AS
SELECT person_id, coalesce(group_number, 0) AS group_number, sum(characters) AS characters,
    bit_xor(md5_number_lower(concat_ws('|', content_hash, note_id, note_type, extra::TEXT))) AS patient_hash
FROM note_index LEFT JOIN job_extras USING (person_id, note_id) LEFT JOIN job_groups USING (person_id) GROUP BY ALL"""

# The underscores keep these names apart from a job's own columns.
_WITH_SEGMENT = """
CREATE OR REPLACE VIEW {name} AS
SELECT * EXCLUDE (_file), split_part(parse_filename(_file), '.', 1) AS _segment FROM {scan}"""

_NOTHING_CACHED = """
CREATE OR REPLACE TABLE job_done (person_id TEXT, _segment TEXT);
CREATE OR REPLACE TABLE job_superseded (person_id TEXT, _segment TEXT);
CREATE OR REPLACE TABLE job_memos (person_id TEXT, note_id TEXT, memo TEXT, _segment TEXT)"""

# A patient can be current in two segments: after a run that was killed as it merged, or a change that was undone.
_CURRENT = """
SELECT person_id, max(_segment) AS _segment FROM {contents} JOIN job_patients USING (person_id, patient_hash)"""

_DONE = f"""
CREATE OR REPLACE TABLE job_cached AS
SELECT person_id, patient_hash, _segment, count(*) AS notes, bool_or(n.note_id IS NULL) AS has_removed
FROM job_contents LEFT JOIN note_index n USING (person_id, note_id) GROUP BY ALL;
INSERT INTO job_done {_CURRENT.format(contents="job_cached")} GROUP BY ALL;
INSERT INTO job_superseded SELECT person_id, _segment FROM job_cached ANTI JOIN job_done USING (person_id, _segment)"""

_SEGMENTS_OF_CHANGED = """
SELECT DISTINCT _segment FROM {contents} SEMI JOIN job_patients USING (person_id)
ANTI JOIN job_done USING (person_id)"""

# Those that hold a removed note come first, and then those with the least left to copy for what they free.
_TO_REWRITE = """
WITH stale AS (
    SELECT _segment, bool_or(has_removed) AS has_removed, sum(notes) AS all_notes,
        sum(if(d.person_id IS NULL, 0, notes)) AS current_notes
    FROM job_cached LEFT JOIN job_done d USING (person_id, _segment) GROUP BY ALL HAVING current_notes < all_notes),
queued AS (
    SELECT *, sum(current_notes) OVER queue - current_notes AS notes_before FROM stale
    WINDOW queue AS (ORDER BY has_removed DESC, current_notes / all_notes, _segment))
SELECT list(_segment) AS segments, sum(current_notes) AS notes FROM queued
WHERE has_removed OR notes_before < greatest($least, $share * (SELECT count(*) FROM note_index))
GROUP BY notes_before // $merged"""

_KEPT_ROWS = "SELECT * EXCLUDE (_segment) FROM job_rows SEMI JOIN {kept} USING (person_id, _segment)"

# The view outlives `job_superseded`, which the next job replaces.
_CURRENT_ROWS = """
CREATE OR REPLACE TABLE {output}_superseded AS FROM job_superseded;
CREATE OR REPLACE VIEW {output} AS
SELECT * EXCLUDE (_segment) FROM {output}_cached ANTI JOIN {output}_superseded USING (person_id, _segment)"""

_BORROWED = f"""
CREATE OR REPLACE TABLE job_borrowed AS
{_CURRENT.format(contents="job_contents")} ANTI JOIN job_done USING (person_id) GROUP BY ALL"""

_KEEP_MEMOS = """
INSERT INTO job_memos
SELECT person_id, note_id, memo, _segment FROM job_rows
SEMI JOIN (FROM note_index ANTI JOIN job_done USING (person_id)) USING (person_id, note_id)"""
# A memo says itself whether it still holds. The latest is the likeliest to.
_MEMOS_AS_EXTRAS = """
CREATE OR REPLACE VIEW job_extras AS SELECT person_id, note_id, memo AS extra FROM job_memos
WHERE rowid IN (SELECT arg_max(rowid, _segment) FROM job_memos GROUP BY person_id, note_id)"""

"""Deals into shards the patients that a job has still to do."""

import math
from itertools import accumulate

from recipe.engine.workspace import Workspace

SHARD_CHARACTERS = 2_000_000


def assign_shards(work: Workspace) -> int:
    """Creates `job_todo` from `job_patients` and `job_done`, and counts its patients.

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

"""Patient ids that are the same but for their spelling, and so fail to join."""

from collections.abc import Iterable, Iterator
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.engine.workspace import Workspace
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, shape

IN_SCOPE = "notes in scope"
_SEEN = pa.schema({"origin": pa.string(), "person_id": pa.string()})
_CLEAN_UPS = ("point_zero", "leading_zeros", "case")


class SeenIds:
    """Records ids before a patient list or a sample drops any. Leaves `seen_ids` and `patients_with_notes`."""

    def __init__(self, work: Workspace) -> None:
        self._work, self._path = work, work.scratch / "seen_ids.parquet"
        self._writer = pq.ParquetWriter(self._path, _SEEN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.close()
        self._work.view("seen_ids", [self._path])
        self._work.db.execute(
            f"CREATE VIEW patients_with_notes AS SELECT DISTINCT person_id FROM seen_ids WHERE origin = '{IN_SCOPE}'"
        )

    def add(self, origin: str, ids: pa.Array) -> None:
        self._writer.write_table(pa.table([pa.repeat(origin, len(ids)), ids], schema=_SEEN))

    def watch(self, origin: str, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            self.add(origin, batch["person_id"].unique())
            yield batch


def id_problems(work: Workspace) -> Iterator[Problem]:
    for found in work.rows(_MISSPELT):
        clean_ups = ", ".join(f"{name}: true" for name in _CLEAN_UPS if found[name])
        outcome = "split a patient's notes in two" if found["origin"] == "notes" else "join no note"
        message = (
            f"{found['patients']:,} ids, shaped {shape(found['example'])}, {outcome}: they differ from a note's id, "
            f"shaped {shape(found['in_notes'])}, only by their spelling. If they are the same patients, add "
            f"`clean_ids: {{{clean_ups}}}` to the site file."
        )
        is_error = found["patients"] > MAX_BAD_SHARE * found["joinable"]
        yield Problem(
            "id-mismatch", "error" if is_error else "warning", f"{found['origin']}, column person_id", message
        )


_MISSPELT = rf"""
WITH spelt AS (
    SELECT origin, person_id, regexp_replace(person_id, '[.,]0+$', '') AS whole, plain_id(person_id) AS plain
    FROM (SELECT DISTINCT origin, person_id FROM seen_ids WHERE origin != '{IN_SCOPE}')),
pairs AS (
    SELECT a.origin, a.person_id, min(n.person_id) AS in_notes,
        if(a.origin = 'notes', count(*) > 1 AND a.person_id != in_notes, NOT bool_or(a.person_id = n.person_id))
            AS misspelt,
        bool_or(a.person_id[length(a.whole) + 1:] != n.person_id[length(n.whole) + 1:]) AS point_zero,
        bool_or(length(a.whole) != length(n.whole)) AS leading_zeros,
        bool_or(ltrim(a.whole, '0') != ltrim(n.whole, '0')) AS "case"
    FROM spelt a JOIN spelt n ON a.plain = n.plain AND n.origin = 'notes' GROUP BY a.origin, a.person_id)
SELECT origin, count(*) AS joinable, count(*) FILTER (misspelt) AS patients,
    min(person_id) FILTER (misspelt) AS example, arg_min(in_notes, person_id) FILTER (misspelt) AS in_notes,
    bool_or(misspelt AND point_zero) AS point_zero, bool_or(misspelt AND leading_zeros) AS leading_zeros,
    bool_or(misspelt AND "case") AS "case"
FROM pairs GROUP BY origin HAVING patients > 0 ORDER BY origin"""

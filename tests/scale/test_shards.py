"""How a job's patients are shared out."""

import pyarrow as pa

from recipe.engine import incremental
from recipe.engine.jobs import Job
from recipe.engine.local import LocalEngine
from recipe.engine.workspace import temporary_workspace

NOTES = """
CREATE TABLE notes AS SELECT range::TEXT AS person_id, 'n' AS note_id, '' AS note_type FROM range(200);
CREATE VIEW note_index AS SELECT *, 10 AS characters, '' AS content_hash FROM notes"""
GROUPS = "SELECT person_id, 1 + person_id::INTEGER % 2 AS group_number FROM notes WHERE person_id::INTEGER < 20"


def list_shard(_model):
    return lambda notes: [pa.table({"person_id": notes["person_id"][:1], "shard": [notes["person_id"].to_pylist()]})]


def test_each_group_has_its_own_shards(monkeypatch):
    monkeypatch.setattr(incremental, "SHARD_CHARACTERS", 500)
    with temporary_workspace(workers=1) as work:
        work.engine = LocalEngine(work)
        work.db.execute(NOTES)
        incremental.map_patients(work, Job("job", "Job", "", ("out",), list_shard, groups=GROUPS))
        shards = sorted(sorted(map(int, row["shard"])) for row in work.rows("FROM out"))
    evens, odds, *others = shards
    assert (evens, odds) == (list(range(0, 20, 2)), list(range(1, 20, 2)))
    assert len(others) == 4
    assert sorted(person for shard in others for person in shard) == list(range(20, 200))

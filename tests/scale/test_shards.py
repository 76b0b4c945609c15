"""How a job's patients are shared out."""

import pyarrow as pa

from recipe.engine import incremental, shards, todo
from recipe.engine.jobs import Job
from recipe.engine.local import LocalEngine
from recipe.engine.workspace import temporary_workspace

NOTES = """
CREATE TABLE notes AS SELECT range::TEXT AS person_id, 'n' AS note_id, '' AS note_type FROM range(200);
CREATE VIEW note_index AS SELECT *, 10 AS characters, '' AS content_hash FROM notes"""
GROUPS = "SELECT person_id, 1 + person_id::INTEGER % 2 AS group_number FROM notes WHERE person_id::INTEGER < 20"


def list_shard(_model):
    return lambda notes: [pa.table({"person_id": notes["person_id"][:1], "shard": [notes["person_id"].to_pylist()]})]


def test_a_shard_is_gathered_from_every_pile(monkeypatch):
    monkeypatch.setattr(shards, "PILE_BYTES", 1)
    query = """
        SELECT (range % 50)::TEXT AS person_id, range::TEXT AS note_id, (range % 5)::INTEGER AS shard
        FROM range(5000)"""
    with temporary_workspace(workers=1) as work:
        grouped = shards.Shards.of(work, query)
        assert len(grouped.piles) > 1
        for number, notes in enumerate(grouped):
            expected = sorted((str(note % 50), str(note)) for note in range(number, 5000, 5))
            assert list(zip(*notes.to_pydict().values(), strict=True)) == expected
    assert number == 4


def test_long_notes_need_no_memory_of_the_database():
    query = """
        SELECT range::TEXT AS person_id, 'n' AS note_id, (range % 64)::INTEGER AS shard,
            repeat(md5(range::TEXT), 150) AS text FROM range(40000)"""
    with temporary_workspace(workers=2) as work:
        work.db.execute("SET memory_limit = '60MB'")
        assert sum(map(len, shards.Shards.of(work, query))) == 40_000


def test_each_group_has_its_own_shards(monkeypatch):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 500)
    with temporary_workspace(workers=1) as work:
        work.engine = LocalEngine(work)
        work.db.execute(NOTES)
        incremental.map_patients(work, Job("job", "Job", "", ("out",), list_shard, groups=GROUPS))
        found = sorted(sorted(map(int, row["shard"])) for row in work.rows("FROM out"))
    evens, odds, *others = found
    assert (evens, odds) == (list(range(0, 20, 2)), list(range(1, 20, 2)))
    assert len(others) == 4
    assert sorted(person for shard in others for person in shard) == list(range(20, 200))

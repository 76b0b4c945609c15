"""What the cache of a job keeps, rewrites and erases from one night to the next."""

import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recipe.core.progress import no_progress
from recipe.engine import incremental, todo
from recipe.engine.jobs import Job
from recipe.engine.local import LocalEngine
from recipe.engine.workspace import Workspace

COLUMNS = ["person_id", "filename", "segment"]
INDEX = """
CREATE TABLE notes AS FROM given;
CREATE TABLE note_index AS SELECT *, 'letter' AS note_type, 10 AS characters, md5(text) AS content_hash FROM notes"""


def echo(_):
    """Its columns have names that the cache could want for itself."""
    return lambda notes: [notes.select(["person_id", "note_id", "text"]).rename_columns(COLUMNS)]


class Cache:
    def __init__(self, folder):
        self.folder = folder
        self.notes = {(f"p{person}", f"n{person}-{rank}"): "first" for person in range(200) for rank in range(2)}
        (folder / "cache").mkdir()

    def night(self):
        """Checks the job's output, and gives the files that it has written."""
        before = self.files()
        work = Workspace(self.folder, self.folder / "cache", 1, no_progress)
        work.engine = LocalEngine(work)
        rows = [(*ids, text) for ids, text in self.notes.items()]
        with work.opened():
            work.db.register("given", pa.table(list(zip(*rows, strict=True)), ["person_id", "note_id", "text"]))
            work.db.execute(INDEX)
            incremental.map_patients(work, Job("job", "Job", "", ("out",), echo))
            assert sorted(work.db.sql("FROM out").fetchall()) == sorted(rows)
        return self.files() - before

    def files(self):
        return set(self.folder.glob("cache/*/*.out.parquet"))


def stored(files):
    return [tuple(row.values()) for file in files for row in pq.read_table(file).to_pylist()]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 200)
    monkeypatch.setattr(incremental, "MERGED_NOTES", 20)
    monkeypatch.setattr(incremental, "REWRITTEN_NOTES", 0)
    cache = Cache(tmp_path)
    cache.night()
    return cache


def test_a_night_rewrites_a_small_part_of_a_large_cache(cache):
    for person in range(0, 200, 5):
        cache.notes[f"p{person}", f"n{person}-0"] = "second"
    changed, a_tenth, one_more_segment = 80, 40, 30
    assert len(stored(cache.night())) <= changed + a_tenth + one_more_segment


def test_a_small_cache_keeps_no_superseded_row(cache, monkeypatch):
    monkeypatch.setattr(incremental, "REWRITTEN_NOTES", 400)
    for person in range(0, 200, 5):
        cache.notes[f"p{person}", f"n{person}-0"] = "second"
    cache.night()
    assert len(stored(cache.files())) == 400


def test_any_nights_erase_what_is_removed_and_keep_the_cache_small(cache):
    draw = random.Random(4)
    for night in range(12):
        for ids in draw.sample(sorted(cache.notes), 12):
            cache.notes[ids] = draw.choice(["first", "second"])  # some go back to what is still cached
        for ids in draw.sample(sorted(cache.notes), night % 3):
            del cache.notes[ids]
        cache.notes[f"p{draw.randrange(210)}", f"added-{night}"] = "first"
        cache.night()
        rows = stored(cache.files())
        assert {row[:2] for row in rows} == set(cache.notes)
        assert len(rows) < 1.3 * len(cache.notes)
    assert len(cache.files()) < 60

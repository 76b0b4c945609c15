import os
import resource
import signal
import sqlite3
import stat
from contextlib import closing, contextmanager

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from safetensors.numpy import save_file

import recipe
from recipe.cli.failures import describe
from recipe.core.progress import no_progress
from recipe.engine.run_folder import open_run

FEVER = "task: cohort\ncriteria:\n  fever: {terms: fever}"
NOTES = {"a": "Has fever.", "b": "Walks."}


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def write_sqlite(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE t AS SELECT randomblob(100000)")


WRITERS = {
    "duckdb parquet": lambda path: duckdb.sql("SELECT random() FROM range(50000)").write_parquet(str(path)),
    "duckdb csv": lambda path: duckdb.sql("SELECT random() FROM range(50000)").write_csv(str(path)),
    "pyarrow": lambda path: pq.write_table(pa.table({"x": np.arange(50000)}), path),
    "safetensors": lambda path: save_file({"x": np.arange(50000)}, path),
    "sqlite": write_sqlite,
    "python": lambda path: path.write_bytes(bytes(50000)),
}


def outputs(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and ".work" not in path.parts}


@pytest.mark.parametrize("library", WRITERS)
def test_each_librarys_failed_write_names_the_disk(library, tmp_path):
    with pytest.raises(Exception) as failure, files_of_at_most(10_000):
        WRITERS[library](tmp_path / "file")
    message, status = describe(failure.value)
    assert message.startswith("A file could not be written") and "disk" in message and status == 1


@pytest.mark.parametrize("size", [300, 3000, 9000, 20_000])
def test_a_full_disk_leaves_the_earlier_outputs_whole(ward, size):
    ward.run(FEVER, NOTES)
    before, site = outputs(ward.out), ward.write(FEVER, {f"patient-{n}": "Has fever." for n in range(1000)})
    with pytest.raises(recipe.RecipeError, match=r"Cannot write in .*disk"), files_of_at_most(size):
        recipe.run(site, ward.out)
    assert outputs(ward.out) == before
    recipe.run(site, ward.out)
    assert len(ward.rows("results")) == 1000


def test_a_dead_worker_is_named_and_leaves_the_earlier_outputs_whole(ward):
    ward.run(FEVER, NOTES)
    before = outputs(ward.out)
    with (
        pytest.raises(recipe.RecipeError, match="A worker process died"),
        open_run(ward.out, "run", 2, no_progress, [], "cohort") as folder,
    ):
        folder.work.map("Dying", signal.raise_signal, [(signal.SIGKILL,)] * 2)
    assert outputs(ward.out) == before


def test_two_runs_cannot_share_a_folder(ward):
    site = ward.write(FEVER, NOTES)
    with (
        open_run(ward.out, "run", 1, no_progress, [], "cohort"),
        pytest.raises(recipe.RecipeError, match="Another run"),
    ):
        recipe.run(site, ward.out)


def is_private(path):
    return not stat.S_IMODE(path.stat().st_mode) & 0o077


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_folder_that_existed_gets_private_outputs(ward, is_shared):
    ward.out.mkdir(parents=True)
    ward.out.chmod(0o775)
    if is_shared:
        (ward.out / "theirs.txt").touch()
    ward.run(FEVER, NOTES)
    assert is_private(ward.out) != is_shared
    assert all(is_private(path) for path in ward.out.iterdir() if path.name != "theirs.txt")


def test_a_killed_run_gives_no_right_to_files_put_there_since(ward):
    site = ward.write(FEVER, NOTES)
    (ward.out / ".work" / "scratch" / "next").mkdir(parents=True)
    (ward.out / "results.csv").write_text("mine")
    with pytest.raises(recipe.ConfigError, match="would be overwritten"):
        recipe.run(site, ward.out)


@pytest.mark.parametrize("command", ["run", "predict", "synonyms", "compare", "export", "init", "pack", "demo"])
def test_out_never_overwrites_files_that_are_not_ours(ward, tmp_path, command):
    ward.run("task: variables\nvariables:\n  fever: {type: presence, terms: fever}", NOTES)
    site, out = ward.folder / "site.yaml", tmp_path / "mine"
    exported = recipe.export(ward.out, "xlsx").path.name
    out.mkdir()
    for name in ("report.html", "site.yaml", "recipe.yaml", "biopsy-date.yaml", exported):
        (out / name).write_text("mine")
    before, group = outputs(out), ward.table("group", ["person_id"], ["a"])
    calls = {
        "run": lambda: recipe.run(site, out),
        "predict": lambda: recipe.predict(site, ward.out / "model", out),
        "synonyms": lambda: recipe.synonyms(site, out),
        "compare": lambda: recipe.compare(ward.out, os.fspath(group), out=out),
        "export": lambda: recipe.export(ward.out, "xlsx", out=out),
        "init": lambda: recipe.init(ward.folder / "notes.csv", out / "site.yaml"),
        "pack": lambda: recipe.pack("n2c2-2018", out, language="en"),
        "demo": lambda: recipe.demo(out),
    }
    with pytest.raises(recipe.ConfigError, match="--out"):
        calls[command]()
    assert outputs(out) == before

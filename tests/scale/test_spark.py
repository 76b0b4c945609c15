"""Real Spark, with two executor processes on loopback, against the local engine."""

import csv
import os
import runpy
import sys
import threading
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

import recipe
from recipe.core.recipe_settings import Recipe
from recipe.corpus import spark_notes as notes
from recipe.corpus.reading import read_corpus
from recipe.engine import incremental, todo
from recipe.engine.jobs import Job
from recipe.engine.spark import cluster, engine
from recipe.engine.workspace import temporary_workspace
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.site import load_site

pytestmark = pytest.mark.services

COLUMNS = ("person_id", "note_id", "note_date", "text", "note_type")
SECRET = "Zanzibarite"


class TaskRecipe(Recipe):
    pass


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    import pyspark
    from pyspark.sql import SparkSession

    home = tmp_path_factory.mktemp("spark")  # executors log under SPARK_HOME
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SPARK_LOCAL_IP", "SPARK_LOCAL_HOSTNAME"):
            patch.setenv(name, "127.0.0.1")
        patch.setenv("SPARK_HOME", str(home))
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {
            "spark.master": "local-cluster[2,1,1024]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.warehouse.dir": str(home / "warehouse"),
            "spark.driver.extraJavaOptions": quick,
            "spark.executor.extraJavaOptions": quick,
        }
        session = SparkSession.builder.config(map=settings).getOrCreate()
        session.logs = home / "work"
        yield session
        session.stop()


def save(rows, path, columns=COLUMNS):
    path.parent.mkdir(exist_ok=True)
    pq.write_table(pa.table(list(zip(*rows, strict=True)), names=columns), path)


def variant(site, name, **keys):
    path = site.with_name(f"{name}.yaml")
    path.write_text(yaml.safe_dump(yaml.safe_load(site.read_text()) | keys))
    return path


def assert_same(ours, theirs):
    for name in ("results", "notes", "mentions"):
        found, expected = (pq.read_table(run.folder / f"{name}.parquet").to_pylist() for run in (ours, theirs))
        assert len(found) == len(expected) > 0
        for row, other in zip(found, expected, strict=True):
            assert row == {key: pytest.approx(v, abs=1e-4) if isinstance(v, float) else v for key, v in other.items()}
    assert ours.manifest["counts"] == theirs.manifest["counts"]
    assert ours.manifest["hashes"]["notes"] == theirs.manifest["hashes"]["notes"]


@pytest.fixture
def received(monkeypatch):
    """All the bytes that the executors send to the driver."""
    values = []

    def gather(frame, function):
        for value in cluster.gather(frame, function):
            values.append(cluster.pickle.dumps(value))
            yield value

    for module in (engine, notes):
        monkeypatch.setattr(module, "gather", gather)
    return values


COHORT = "task: cohort\ncriteria:\n  diabetes: {terms: [diabetes]}\n"
LETTERS = ["She has diabetes. ER positive, PR negative. Grade 2.", "No diabetes. ER negative. Ki67 20%. Café 𝛂."]


@pytest.fixture
def messy(ward):
    site = ward.write(COHORT, {"p": "Seen."})
    rows = [(f"IPP-00{n % 7}", n, f"03/{n % 28 + 1:02}/2020", f"{SECRET} {n}", "ab"[n // 20]) for n in range(40)]
    rows += [rows[0], ("IPP-1", 50, "soon", "Seen.", "b"), ("IPP-1", 51, None, None, "b"), ("2", 52, None, "x", "c")]
    for name, part in (("a", rows[:20]), ("b", rows[20:])):
        save(part, ward.folder / "messy" / f"{name}.parquet", ("PAT.ID", "Note Id", "note_date", "text", "kind"))
    source = {"source": "messy", "columns": {"person_id": "PAT.ID"}, "where": {"kind": ["a", "b", "never"]}}
    return variant(site, "messy", notes=source, clean_ids={"prefix": "IPP-", "leading_zeros": True})


def read(site, work):
    return read_corpus(load_site(site), TaskRecipe(name="test", task="test"), work)


def test_reading_and_jobs_match_the_local_engine(spark, messy, work):
    def describe(_model):
        return lambda notes: [notes.drop_columns("text").append_column("pid", pa.repeat(os.getpid(), len(notes)))]

    def outcome(site, work, make):
        corpus = read(site, work)
        extras = "SELECT person_id, note_id, [note_id] AS extra FROM note_index WHERE note_id < '2'"
        incremental.map_patients(work, Job("job", "Job", "", ("out",), make, per_note=extras))
        problems = [(problem.code, problem.message, problem.count) for problem in corpus.problems]
        return corpus.counts, corpus.content_hash, problems, work.rows("SELECT * EXCLUDE (pid) FROM out ORDER BY ALL")

    with temporary_workspace(1) as other:
        expected = outcome(messy, other, ByValue(describe))
    assert outcome(variant(messy, "spark", engine="spark"), work, ByValue(describe)) == expected
    assert {code for code, *_ in expected[2]} >= {"empty-text", "unreadable-date", "unmatched-filter", "duplicate-note"}
    assert not work.rows("FROM out WHERE pid = $pid", pid=os.getpid())
    assert work.rows("SELECT DISTINCT person_id FROM note_index ORDER BY ALL")[1] == {"person_id": "1"}
    assert work.row("SELECT note_date FROM out WHERE note_id = '1'") == {"note_date": date(2020, 3, 2)}


class ByValue:
    """Pickles as its function's code, since the executors cannot import this file."""

    def __init__(self, function):
        self.function = function

    def __reduce__(self):
        from pyspark import cloudpickle

        return cloudpickle.loads, (cloudpickle.dumps(self.function),)


def test_a_failure_quotes_no_note_in_the_error_or_the_logs(spark, messy, work, capfd):
    read(variant(messy, "spark", engine="spark"), work)
    job = Job("job", "Job", "", ("out",), ByValue(lambda _: lambda notes: int(notes["text"][0].as_py())))
    with pytest.raises(RecipeError, match="ValueError on a Spark executor") as raised:
        incremental.map_patients(work, job)
    logs = "".join(path.read_text(errors="replace") for path in spark.logs.glob("*/*/std*"))
    assert "ValueError on a Spark executor" in logs
    assert SECRET not in logs + str(raised.value) + "".join(capfd.readouterr())


def test_notes_that_change_during_a_run_are_refused(spark, ward, work):
    site = variant(ward.write(COHORT, {"p": "Seen."}), "spark", engine="spark", notes={"spark_table": "moving"})
    flag = ward.folder / "changed"

    def rows(_):
        yield pa.record_batch({"person_id": ["p"], "note_id": ["n"], "text": ["new" if flag.exists() else "old"]})

    frame = spark.range(1, numPartitions=1).mapInArrow(rows, "person_id string, note_id string, text string")
    frame.createTempView("moving")
    read(site, work)
    flag.touch()
    with pytest.raises(RecipeError, match="notes changed"):
        work.engine.need_notes("FROM note_index")
    with pytest.raises(RecipeError, match="notes changed"):
        incremental.map_patients(work, Job("job", "Job", "", (), ByValue(lambda _: lambda notes: [])))


def test_the_driver_asks_the_teacher(spark, ward):
    described = "task: cohort\ncriteria: {diabetes: {description: Has diabetes.}}"
    with runpy.run_path(str(Path(__file__).parents[1] / "teacher" / "conftest.py"))["MockTeacher"]() as teacher:
        threading.Thread(target=teacher.serve_forever, daemon=True).start()
        local = ward.write(described, {"p": "Seen."}, teacher=teacher.settings(patients=3))
        save([(f"p{n}", "n", "2020-01-01", f"Chart p{n}.", "letter") for n in range(9)], ward.folder / "a.parquet")
        recipe.run(variant(local, "spark", engine="spark", notes="a.parquet"), ward.out)
        teacher.shutdown()
    assert len(set(teacher.patients()) - {None}) == 3


def test_a_missing_table_or_column_is_named(spark, messy, work):
    wrong = variant(messy, "column", engine="spark", notes={"source": "messy"})
    assert "missing-column" in [problem.code for problem in read(wrong, work).problems]
    with pytest.raises(RecipeError, match=r"read absent .*TABLE_OR_VIEW_NOT_FOUND"):
        recipe.run(variant(messy, "table", engine="spark", notes={"spark_table": "absent"}), messy.parent / "out")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"notes": {"spark_table": "notes"}}, "go with `engine: spark`"),
        ({"engine": "spark", "notes": "notes.csv"}, "or Parquet files"),
        ({"engine": "spark", "notes": {"spark_path": f"s3a://key:{SECRET}@bucket/notes"}}, "leave credentials out"),
    ],
)
def test_site_file_mistakes(messy, keys, message):
    with pytest.raises(ConfigError, match=message) as raised:
        load_site(variant(messy, "wrong", **keys))
    assert SECRET not in str(raised.value)


def test_without_pyspark(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark.sql", None)
    with pytest.raises(ConfigError, match=r"siterecipe\[spark\]"):
        cluster.session()


@pytest.mark.parametrize(
    ("method", "key"), [(COHORT, "source"), ("breast-pathology", "spark_path")], ids=["cohort", "variables"]
)
def test_search_tasks_from_a_path(spark, ward, method, key):
    local = ward.write(method, {f"p{n}": LETTERS[n % 2 :] for n in range(12)})
    path = ward.folder / ("parquet" if key == "spark_path" else "notes [1]")
    with (ward.folder / "notes.csv").open(newline="", encoding="utf-8") as file:
        save(list(csv.reader(file))[1:], path / "a.parquet")
    site = variant(local, "spark", engine="spark", notes={key: path.as_uri() if key == "spark_path" else path.name})
    done = recipe.run(site, ward.folder / "spark")
    assert_same(done, recipe.run(local, ward.folder / "local"))
    if key == "source":
        assert "She has «diabetes»" in str(recipe.explain(done.folder, "p0"))
        assert recipe.search(site, "diabetes", index=ward.folder / "index").patients == 6


def test_variables_are_learned_as_they_are_locally(spark, learned, registry):
    local = registry.site()
    with (registry.folder / "notes.csv").open(newline="", encoding="utf-8") as file:
        save(list(csv.reader(file))[1:], registry.folder / "parquet" / "a.parquet")
    site = variant(local, "spark", engine="spark", notes={"source": "parquet"})
    assert_same(recipe.run(site, registry.out), learned.done)
    assert [row["person_id"] for row in registry.rows("suspect_labels")] == [registry.mistaken]


def test_dates_from_a_table_with_no_text_on_the_driver_then_a_nightly_update(
    spark, trained, clinic, received, monkeypatch
):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 15_000)
    folder, model = clinic.folder, trained.run.folder / "model"
    local = clinic.write()
    save(clinic.notes, folder / "table" / "a.parquet")
    spark.sql(f"CREATE TABLE letters USING parquet LOCATION '{folder / 'table'}'")
    site = variant(local, "spark", engine="spark", notes={"spark_table": "letters"})
    assert_same(recipe.predict(site, model, folder / "spark"), recipe.predict(local, model, folder / "local"))
    assert received
    assert not any(clinic.marker.encode() in value for value in received)

    del clinic.notes[0]
    clinic.add_note("00001", "new", "2021-03-01", "Biopsy was done on 02/17/2021.")
    save(clinic.notes, folder / "table" / "a.parquet")
    received.clear()
    updated = recipe.predict(site, model, folder / "spark", excerpts=1)
    assert_same(updated, recipe.predict(clinic.write(), model, folder / "local"))
    assert 1 <= sum(value.count(clinic.marker.encode()) for value in received) <= 2  # one excerpt for each event


def test_a_command_that_quotes_notes_refuses_a_spark_table(messy):
    site = variant(messy, "table", engine="spark", notes={"spark_table": "letters"})
    with pytest.raises(ConfigError, match="cannot read a spark_table"):
        recipe.search(site, "diabetes", index=messy.parent / "index")


def test_split_notes_and_their_versions(spark, ward):
    site = ward.write(COHORT, {"p": "Seen."})
    versions = {1: ["She has ", "diabetes."], 2: ["No history of ", "diabetes."]}
    columns = ("person_id", "note_id", "line", "version", "text")
    for line in (0, 1):
        rows = [(f"p{n}", f"n{n}", line, v, parts[line]) for n in range(9) for v, parts in versions.items() if v <= n]
        save(rows, ward.folder / "split" / f"{line}.parquet", columns)
    local = variant(site, "local", notes={"source": "split", "columns": {"part": "line", "version": "version"}})
    on_spark = recipe.run(variant(local, "spark", engine="spark"), ward.out)
    assert_same(on_spark, recipe.run(local, ward.folder / "local"))
    assert [row["person_id"] for row in ward.rows("results") if row["status"] == "met"] == ["p1"]


@pytest.mark.parametrize("zone", [{}, {"timezone": "Europe/Paris"}])
def test_midnight_in_the_sessions_zone_keeps_its_day(spark, ward, work, zone):
    before = spark.conf.get("spark.sql.session.timeZone")
    spark.conf.set("spark.sql.session.timeZone", "Europe/Paris")
    try:
        query = "SELECT 'p' person_id, 'n' note_id, 'Seen.' text, TIMESTAMP '2020-03-12 00:00:00' note_date"
        spark.sql(query).createOrReplaceTempView("midnight")
        site = ward.write(COHORT, {"p": "Seen."})
        read(variant(site, "spark", engine="spark", notes={"spark_table": "midnight"}, **zone), work)
    finally:
        spark.conf.set("spark.sql.session.timeZone", before)
    assert work.row("SELECT note_date::TEXT AS day FROM note_index")["day"] == "2020-03-12"

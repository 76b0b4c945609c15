"""Nights at a site whose notes have a column of modification times."""

import os
import random
import uuid

import pandas as pd
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa
import yaml

import recipe
from recipe.corpus import changes
from recipe.engine import incremental, todo
from recipe.find import scanner
from recipe_adapters import mapping
from recipe_adapters.errors import RecipeError
from recipe_adapters.sources import sql_rows

RECIPES = {
    "cohort": {"task": "cohort", "criteria": {"biopsy": {"terms": "biopsy", "within": "2 months"}}},
    "variables": {"task": "variables", "variables": {"weight": {"type": "number", "terms": "weight", "series": True}}},
}
SENTENCES = [
    "Biopsy was done yesterday.",
    "She had a core biopsy three weeks ago, with a weight of 61 on that day.",
    "Her weight was 70 yesterday.",
    "Needle biopsy 03/04/2021.",
    "No biopsy.",
    "Surgery was done last week.",
]
FRENCH = "Pas de fièvre chez la patiente, qui est revue dans le service avec une biopsie."
QUERY = "SELECT * FROM {table} WHERE text NOT LIKE '%:skip%' OR text IS NULL -- every note"


class Warehouse:
    def __init__(self, folder, kind="notes.csv", url=None, patients=40):
        self.folder, self.kind, self.url = folder, kind, url
        self.table = f"notes_{uuid.uuid4().hex}"
        self.recipe = RECIPES["cohort"]
        self.source = {}
        self.draw = random.Random(ascii(kind))
        self.notes, self.clock = {}, 0
        for person in range(patients):
            for _ in range(3):
                self.add(f"p{person}")

    def add(self, person, text=None, **cells):
        day = f"2021-{self.draw.randint(4, 9):02}-{self.draw.randint(10, 28)}"
        number = 5_000_000_000 + self.clock
        self.notes[number] = {"person_id": person, "note_id": number, "note_date": day, "status": "final"} | cells
        self.edit(number, text)
        return number

    def edit(self, number, text=None):
        self.clock += 1
        text = " ".join(self.draw.sample(SENTENCES, 3)) if text is None else text
        self.notes[number] |= {"text": text, "updated": f"2022-01-01 10:30:00.{self.clock:04}"}

    def of(self, person):
        notes = [note for note in self.notes.values() if note["person_id"] == person]
        return [note["note_id"] for note in sorted(notes, key=lambda note: (note["note_date"], note["note_id"]))]

    def site(self):
        frame = pd.DataFrame(self.notes.values()).sample(frac=1, random_state=self.clock)
        if self.url:
            engine = sa.create_engine(self.url, poolclass=sa.NullPool)
            frame.to_sql(self.table, engine, if_exists="replace", index=False)
            rows = {"table": self.table} if self.kind == "table" else {"query": QUERY.format(table=self.table)}
            source = {"database": "WAREHOUSE", **rows}
        else:
            write = frame.to_csv if self.kind.endswith(".csv") else frame.to_parquet
            write(self.folder / self.kind, index=False)
            source = {"source": self.kind}
        source |= {"columns": {"modified": "Updated"}, "where": {"status": "final"}} | self.source
        (self.folder / "recipe.yaml").write_text(yaml.safe_dump({"name": "test", **self.recipe}))
        site = {"site": "night", "recipe": "recipe.yaml", "language": "en", "date_order": "mdy", "notes": source}
        (self.folder / "site.yaml").write_text(yaml.safe_dump(site | {"resources": {"workers": 1}}))
        return self.folder / "site.yaml"

    def run(self, out="night", model=None):
        if model:
            return recipe.predict(self.site(), model, self.folder / out)
        return recipe.run(self.site(), self.folder / out)

    def assert_as_a_first_run(self, night, model=None):
        self.source["columns"] = {}
        fresh = self.run(uuid.uuid4().hex, model)
        del self.source["columns"]
        for name in ("results", "mentions", "notes"):
            assert pq.read_table(night.parquet(name)).to_pylist() == pq.read_table(fresh.parquet(name)).to_pylist()
        assert night.manifest["counts"] == fresh.manifest["counts"]
        assert problems(night, "unreliable-modified") == problems(fresh)


def problems(run, *but):
    return sorted((one["code"], one["count"]) for one in run.manifest["problems"] if one["code"] not in but)


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr(changes, "SAMPLE", 0)


@pytest.fixture
def read(monkeypatch):
    """The ids of the notes whose text is decoded."""
    ids, decode = [], mapping.decode_notes

    def watching(rows, source):
        ids.extend(map(int, rows.cells["note_id"].to_pylist()))
        return decode(rows, source)

    monkeypatch.setattr(mapping, "decode_notes", watching)
    return ids


@pytest.fixture
def searched(monkeypatch):
    texts, scan = [], scanner.Scanner.scan

    def watching(self, text):
        texts.append(text)
        return scan(self, text)

    monkeypatch.setattr(scanner.Scanner, "scan", watching)
    return texts


@pytest.fixture(
    params=[
        ("notes.csv", None),
        ("notes.parquet", None),
        ("table", "sqlite"),
        ("query", "sqlite"),
        pytest.param(("table", "postgres"), marks=pytest.mark.services),
        pytest.param(("query", "postgres"), marks=pytest.mark.services),
    ],
    ids=lambda pair: " ".join(filter(None, pair)),
)
def warehouse(request, tmp_path, monkeypatch):
    kind, database = request.param
    url = None
    if database:
        url = request.getfixturevalue("postgres_url") if database == "postgres" else f"sqlite:///{tmp_path}/dwh.db"
        monkeypatch.setenv("WAREHOUSE", url)
    return Warehouse(tmp_path, kind, url)


def test_a_night_reads_only_the_patients_whose_notes_changed(warehouse, read):
    odd = [warehouse.add("p30", ""), warehouse.add("p31", FRENCH)]
    warehouse.add("p32", status="draft")
    warehouse.add("p33", note_date="someday")
    model = warehouse.run("trained").folder / "model"
    for _ in range(2):
        warehouse.run(model=model)
    warehouse.edit(warehouse.of("p1")[0])
    warehouse.add("p2")
    warehouse.add("newcomer")
    for number in [warehouse.of("p3")[0], *warehouse.of("p4")]:
        del warehouse.notes[number]
    warehouse.notes[warehouse.of("p5")[0]]["status"] = "withdrawn"
    warehouse.notes[warehouse.of("p6")[0]]["person_id"] = "p7"  # a merger of records, which sets no time
    read.clear()
    night = warehouse.run(model=model)
    changed = [number for person in ("p1", "p2", "newcomer", "p3", "p6", "p7") for number in warehouse.of(person)]
    assert sorted(read) == sorted([*odd, *changed, *warehouse.of("p5")[1:]])
    warehouse.assert_as_a_first_run(night, model)


@pytest.fixture
def large_cache(monkeypatch):
    """Superseded rows stay in it."""
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 1000)
    monkeypatch.setattr(incremental, "REWRITTEN_NOTES", 0)


@pytest.mark.parametrize("task", [*RECIPES, "event_dates"])
def test_any_nights_give_what_a_first_run_gives(task, tmp_path, request):
    warehouse = Warehouse(tmp_path)
    if task in RECIPES:
        warehouse.recipe = RECIPES[task]
        model = warehouse.run("trained").folder / "model"
    else:
        trained = request.getfixturevalue("trained")
        warehouse.recipe, model = trained.recipe, trained.run.folder / "model"
    request.getfixturevalue("large_cache")  # after the shared model is trained
    warehouse.run(model=model)
    draw = warehouse.draw
    for _ in range(4):
        for _ in range(3):
            warehouse.edit(draw.choice(list(warehouse.notes)))
            warehouse.add(f"p{draw.randrange(45)}")
            del warehouse.notes[draw.choice(list(warehouse.notes))]
        night = warehouse.run(model=model)
    warehouse.assert_as_a_first_run(night, model)


def test_a_new_note_does_not_search_the_others_again_unless_it_is_their_source(tmp_path, searched):
    warehouse = Warehouse(tmp_path)
    pasted = "The biopsy was done yesterday under local anaesthesia, and went very well."
    for day in ("2021-05-02", "2021-06-02"):
        warehouse.add("p", pasted, note_date=day)
    model = warehouse.run("trained").folder / "model"
    warehouse.run(model=model)

    def dates_after_adding(day):
        searched.clear()
        warehouse.add("p", pasted, note_date=day)
        mentions = pq.read_table(warehouse.run(model=model).parquet("mentions")).to_pylist()
        return {mention["date"] for mention in mentions if mention["person_id"] == "p"}

    assert dates_after_adding("2021-07-02") == {"2021-05-01"}
    assert len(searched) == 1
    assert dates_after_adding("2021-04-02") == {"2021-04-01"}
    assert len(searched) == 4


def test_another_recipe_fetches_the_notes_that_were_not_read(warehouse):
    warehouse.run()
    warehouse.recipe = {"task": "cohort", "criteria": {"surgery": {"terms": "surgery"}}}
    warehouse.assert_as_a_first_run(warehouse.run())


def test_an_omop_database_gives_only_the_texts_that_are_wanted(tmp_path, monkeypatch):
    monkeypatch.setenv("WAREHOUSE", url := f"sqlite:///{tmp_path}/cdm.db")
    warehouse = Warehouse(tmp_path, "table", url)
    warehouse.table = "note"
    warehouse.source = {"table": None, "format": "omop", "columns": {"text": "text", "modified": "updated"}}
    model = warehouse.run("trained").folder / "model"
    warehouse.run(model=model)
    fetched, in_batches = [], sql_rows.in_batches

    def watching(records, fields):
        records = list(records)
        fetched.extend(records if "text" in fields else [])
        return in_batches(records, fields)

    monkeypatch.setattr(sql_rows, "in_batches", watching)
    warehouse.edit(warehouse.of("p1")[0])
    assert warehouse.run(model=model).manifest["counts"]["notes"]["rows"] == 120
    assert len(fetched) == 3


def test_a_study_fetches_them_for_its_recipes(tmp_path):
    warehouse = Warehouse(tmp_path)
    for term in ("biopsy", "surgery"):
        cohort = {"name": "done", "task": "cohort", "criteria": {"done": {"terms": term}}}
        (tmp_path / "done.yaml").write_text(yaml.safe_dump(cohort))
        warehouse.recipe = {"task": "study", "uses": ["done.yaml"], "columns": {"was done": {"criterion": "done"}}}
        night = warehouse.run()
    assert night.results.read_bytes() == warehouse.run("fresh").results.read_bytes()


def test_a_period_of_a_study_borrows_no_superseded_row(tmp_path, large_cache):
    warehouse = Warehouse(tmp_path)
    (tmp_path / "weights.yaml").write_text(yaml.safe_dump({"name": "weights", **RECIPES["variables"]}))
    (tmp_path / "done.yaml").write_text(yaml.safe_dump({"name": "done", **RECIPES["cohort"]}))
    columns = {"weighed": {"variable": "weight", "as_of": "2021-08-31"}, "done": {"criterion": "biopsy"}}
    columns["done"]["as_of"] = "2021-09-30"
    warehouse.recipe = {"task": "study", "uses": ["weights.yaml", "done.yaml"], "columns": columns}
    first = warehouse.run().results.read_bytes()
    for person in range(0, 40, 2):
        for number in warehouse.of(f"p{person}"):
            warehouse.edit(number)
    assert first != warehouse.run().results.read_bytes() == warehouse.run("fresh").results.read_bytes()


def test_a_text_that_changes_under_the_same_time_is_caught_by_the_sample(tmp_path, monkeypatch):
    monkeypatch.setattr(changes, "SAMPLE", 10)
    warehouse = Warehouse(tmp_path)
    warehouse.run()
    for note in warehouse.notes.values():
        note["text"] = "Seen. " + note["text"]
    night = warehouse.run()
    assert ("unreliable-modified", 1) in problems(night)
    warehouse.assert_as_a_first_run(night)
    assert ("unreliable-modified", 1) not in problems(warehouse.run())


def test_a_fetched_note_that_is_not_the_remembered_one_stops_one_run(tmp_path):
    warehouse = Warehouse(tmp_path)
    warehouse.run()
    warehouse.notes[warehouse.of("p1")[0]]["text"] = "Surgery."
    warehouse.recipe = {"task": "cohort", "criteria": {"surgery": {"terms": "surgery"}}}
    with pytest.raises(RecipeError, match="Run again: all will be read"):
        warehouse.run()
    warehouse.assert_as_a_first_run(warehouse.run())


@pytest.mark.parametrize("last_day", ["2022-03-01", "03/01/2022", "2022-03-01 00:00:00"])
def test_a_column_of_days_misses_no_change_on_the_day_of_the_export(tmp_path, last_day, read):
    warehouse = Warehouse(tmp_path)
    for note in warehouse.notes.values():
        note["updated"] = last_day if note["person_id"] == "p1" else "12/31/2021"
    model = warehouse.run("trained").folder / "model"
    warehouse.run(model=model)
    warehouse.notes[warehouse.of("p1")[0]]["text"] = "Surgery."
    read.clear()
    night = warehouse.run(model=model)
    assert sorted(read) == sorted(warehouse.of("p1"))
    warehouse.assert_as_a_first_run(night, model)


@pytest.mark.parametrize("sources", [["lab.csv", "ward.csv"], ["*.csv"]])
@pytest.mark.parametrize("other_day", ["2022-03-05", "9999-12-31", "counter"])
def test_each_export_has_its_own_last_day(tmp_path, sources, other_day, monkeypatch):
    if len(sources) > 1:
        monkeypatch.setattr(changes, "_MOST_DAYS", 10)

    def night(text):
        days = {"lab.csv": "2022-03-01", "ward.csv": other_day}
        for name, last_day in days.items():
            rows = [(f"{name[0]}{number}", "Seen.", "2021-12-31") for number in range(20)]
            rows[0] = (f"{name[0]}0", text if name == "lab.csv" else "Seen.", last_day)
            rows += [("placeholder", "Seen.", "9999-12-31")] * (name == "lab.csv")
            frame = pd.DataFrame(rows, columns=["person_id", "text", "updated"]).assign(note_date="2021-01-01")
            frame["updated"] = frame.index if last_day == "counter" else frame["updated"]
            frame.assign(note_id=frame["person_id"]).to_csv(tmp_path / name, index=False)
        notes = [{"source": str(tmp_path / source), "columns": {"modified": "updated"}} for source in sources]
        site = {"site": "night", "recipe": "recipe.yaml", "language": "en", "date_order": "mdy", "notes": notes}
        (tmp_path / "site.yaml").write_text(yaml.safe_dump(site | {"resources": {"workers": 1}}))
        run = recipe.run(tmp_path / "site.yaml", tmp_path / "night")
        return pq.read_table(run.parquet("mentions"))["person_id"].to_pylist()

    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump({"name": "test", **RECIPES["cohort"]}))
    assert night("Seen.") == []
    assert night("Biopsy was done yesterday.") == ["l0"]


def test_a_file_s_name_need_not_be_utf_8(tmp_path):
    warehouse = Warehouse(tmp_path, os.fsdecode(b"h\xf4pital.csv"))
    warehouse.source = {"source": "*.csv"}
    warehouse.run()
    warehouse.assert_as_a_first_run(warehouse.run())


def test_notes_with_no_time_and_repeated_notes_are_always_read(tmp_path, read):
    warehouse = Warehouse(tmp_path)
    timeless, repeated = warehouse.of("p1")[0], warehouse.of("p2")[0]
    warehouse.notes[timeless]["updated"] = None
    warehouse.notes["copy"] = warehouse.notes[repeated]
    model = warehouse.run("trained").folder / "model"
    for text in ("Seen.", "Biopsy."):
        warehouse.run(model=model)
        warehouse.notes[timeless]["text"] = warehouse.notes[repeated]["text"] = text
    read.clear()
    night = warehouse.run(model=model)
    assert {timeless, repeated} <= set(read) <= {*warehouse.of("p1"), *warehouse.of("p2")}
    warehouse.assert_as_a_first_run(night, model)


def test_the_cache_holds_no_text_and_forgets_who_left(tmp_path):
    warehouse = Warehouse(tmp_path)
    gone = warehouse.add("withdrawn-7731")
    warehouse.run()
    del warehouse.notes[gone]
    files = list((warehouse.run().folder / ".work").rglob("*.parquet"))
    stored = "".join(str(pq.read_table(file).to_pydict()) for file in files)
    assert "p39" in stored
    assert not [word for word in ("withdrawn-7731", "yesterday", "Needle") if word in stored]

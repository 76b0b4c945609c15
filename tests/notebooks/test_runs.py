"""Runs made from mappings, and the commands that follow them."""

import json
from datetime import date
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import recipe
from recipe.core.run_tables import read_output
from recipe.review.session import open_session
from recipe_adapters.csv_output import write_csv

MARKER = "Zanzibarite"
COHORT = {
    "name": "<b>trial</b>",
    "task": "cohort",
    "patients": "invited",
    "criteria": {"gout": {"terms": ["gout"]}, "adult": {"age": {"min": 18}}, "biopsied": {"event": "biopsy"}},
    "eligible": {"include": ["gout", "adult"]},
}
VARIABLES = {"name": "psa", "task": "variables", "variables": {"psa": {"type": "number", "terms": ["PSA"]}}}
SITE = {"site": "north", "language": "en", "date_order": "mdy", "resources": {"workers": 1}}
IDS = [f"{number:03}" for number in range(12)]
TEXTS = [f"{MARKER}. {'No' if number % 2 else 'Has'} gout. PSA {number}.5." for number in range(12)]
NOTES = pd.DataFrame({"person_id": IDS, "note_id": range(12), "note_date": date(2023, 6, 1), "text": TEXTS})


def trial_site():
    return SITE | {
        "recipe": COHORT,
        "notes": [
            NOTES[:9],
            {"source": pl.from_pandas(NOTES[9:]).rename({"text": "body"}), "columns": {"text": "body"}},
        ],
        "events": {"source": pa.table({"person_id": IDS[:1], "event_date": ["2020"]}), "event_type": "biopsy"},
        "persons": pd.DataFrame({"birth_date": pd.Timestamp("1950-01-01")}, pd.Index(IDS, name="person_id")),
        "patient_lists": {"invited": pl.LazyFrame({"person_id": IDS[:11]})},
    }


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    return recipe.run(trial_site(), tmp_path_factory.mktemp("trial") / "out")


def test_a_run_gives_its_tables(trial):
    met = trial.table().to_pandas().query("status == 'met'").groupby("criterion")["person_id"].agg(list)
    assert met.to_dict() == {"adult": IDS[:11], "biopsied": IDS[:1], "gout": IDS[:11:2]}
    assert trial.table("Mentions.parquet").num_rows == 11
    eligible = recipe.Run.open(trial.folder).table("eligible")
    assert sorted(eligible["person_id"].to_pylist()) == IDS[:11:2]
    assert [str(eligible[name].type) for name in ("rank", "confidence", "index_date")] == [
        "int64",
        "double",
        "date32[day]",
    ]
    with pytest.raises(
        recipe.ConfigError, match=r'Did you mean "mentions"\? It has: eligible, index_dates, mentions, '
    ):
        trial.table("mention")


def test_a_sheet_comes_back_as_it_was_written(tmp_path):
    columns = {
        "note_id": ["1", "2"],
        "code": ["01", "2"],
        "=sign": ["=a", "NA"],
        "size": [-1.5, None],
        "lines": ["a\nb", "c"],
    }
    columns |= {"day": ["2020-03-12", "2020-03"], "count": [3, None], "long": ["1" * 20, "2"]}
    write_csv(tmp_path / "wide.csv", list(columns), zip(*columns.values(), strict=True))
    assert read_output(tmp_path / "wide.csv").to_pydict() == columns


def test_a_run_keeps_and_shows_no_text(trial):
    files = [file for file in trial.folder.rglob("*") if file.is_file()]
    assert not [file for file in files if MARKER.encode() in file.read_bytes()]
    assert not [name for name in trial.tables if MARKER in str(trial.table(name).to_pylist())]
    page = trial._repr_html_()
    assert page == recipe.Run.open(trial.folder)._repr_html_()
    assert "&lt;b&gt;trial" in page
    assert "<td>gout</td><td>6</td><td>5</td>" in page
    assert not [word for word in (MARKER, "<b>", *(f">{person}<" for person in IDS)) if word in page]
    assert repr(trial) == f"<Run of <b>trial</b> (cohort) at north, in {trial.folder}>"


def test_later_commands_find_the_notes_by_the_run_or_the_mapping(trial, tmp_path):
    assert "Has «gout»." in str(recipe.explain(trial, "000").to_dict())
    assert recipe.explain(trial.folder, "000", site=trial_site()) == recipe.explain(trial, "000")
    assert recipe.export(trial, "omop", out=tmp_path).rows > 0
    with open_session(trial) as session:
        assert session
    with pytest.raises(recipe.ConfigError, match=r"give the Run that recipe\.run returned .* or the mapping as site="):
        recipe.explain(trial.folder, "000")


def test_gold_may_be_a_frame(trial):
    scored = recipe.evaluate(trial, pd.DataFrame({"person_id": [0, 1, 2], "gout": [True, False, False]}))
    assert (scored.patients, scored.disagreements) == (3, 1)
    assert "<td>gout</td>" in scored._repr_html_()


def test_a_second_run_reuses_the_cache_and_refuses_a_shrunken_frame(trial):
    def cache():
        return {file: file.stat().st_mtime_ns for file in (trial.folder / ".work" / "cache").rglob("*.parquet")}

    before = cache()
    recipe.run(trial_site(), trial)
    assert before
    assert cache() == before
    shrunken = trial_site()
    shrunken["notes"][0] = NOTES[:5]
    with pytest.raises(recipe.RecipeError, match=r"notes\[1\] \(the notes DataFrame\) gives 5 rows, and gave 9"):
        recipe.run(shrunken, trial.folder)


def test_a_mapping_of_files_is_kept_unless_it_could_hold_a_password(trial, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    NOTES.to_csv("notes.csv", index=False)
    Path("rows.py").write_text(
        "import csv\nclass Rows:\n    def __init__(self, password): pass\n"
        "    def notes(self):\n        with open('notes.csv') as file:\n            yield from csv.DictReader(file)\n"
    )
    site = SITE | {"recipe": VARIABLES, "notes": Path("notes.csv")}
    run = recipe.run(site, "out")
    assert run.table("wide")["psa"].to_pylist() == [number + 0.5 for number in range(12)]
    groups = recipe.compare(run, NOTES[:4], among=pl.from_pandas(NOTES[1:]), out="compared").groups
    assert [group["patients"] for group in groups] == [3, 8]
    monkeypatch.chdir("/")
    assert "«PSA 3.5»" in str(recipe.explain(tmp_path / "out", "003").to_dict())
    monkeypatch.chdir(tmp_path)
    recipe.run(site | {"notes": {"adapter": "rows.py:Rows", "options": {"password": "hunter2"}}}, "out")
    assert not (run.folder / "site-mapping.yaml").exists()
    assert not [file for file in run.folder.rglob("*") if file.is_file() and b"hunter2" in file.read_bytes()]


def test_a_dry_run_shows_its_problems():
    found = recipe.validate(SITE | {"recipe": VARIABLES, "notes": NOTES.rename(columns={"text": "<texts>"})})
    assert "Not ready to run" in found._repr_html_()
    assert "the site mapping, notes: " in found._repr_html_()
    assert "&lt;texts&gt;" in found._repr_html_()
    assert MARKER not in json.dumps(found.to_dict())


def test_a_search_follows_a_frame_that_has_changed(tmp_path):
    def search(notes):
        return recipe.search(SITE | {"recipe": VARIABLES, "notes": notes}, "gout", index=tmp_path)

    assert search(NOTES).person_ids == IDS[::2]
    written = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*.sqlite")}
    assert search(NOTES.copy()).patients == 6
    assert written == {file: file.stat().st_mtime_ns for file in written}
    assert search(NOTES.assign(text=TEXTS[::-1])).person_ids == IDS[1::2]


def test_a_packed_mapping_is_the_same_recipe(tmp_path):
    from recipe.kinds.registry import load_recipe

    packed = recipe.pack(VARIABLES, tmp_path / "pack", language="en")
    assert load_recipe(packed, "en").recipe == load_recipe(VARIABLES, "en").recipe


def test_a_federation_of_mappings_counts_each_site(tmp_path):
    cohort = {"name": "gout", "task": "cohort", "criteria": {"gout": {"terms": ["gout"]}}}
    terms = {"recipe": cohort, "federation": {"fewest_sites": 2}}
    sites = [SITE | terms | {"notes": notes} for notes in (NOTES[:5], NOTES[5:])]
    with pytest.raises(recipe.ConfigError, match="each once"):
        recipe.federate_simulate([sites[0], sites[0]], tmp_path)
    recipe.federate_simulate(sites, tmp_path)
    assert [recipe.Run.open(folder).table().num_rows for folder in sorted((tmp_path / "sites").iterdir())] == [5, 7]

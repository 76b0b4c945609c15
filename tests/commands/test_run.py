import csv
import json
import shutil

import pyarrow.parquet as pq
import pytest

import recipe
from recipe.engine import todo


def results(run):
    with run.results.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_it_learns_dates_for_patients_without_a_table_row(trained):
    found = recipe.evaluate(trained.run.folder, trained.folder / "gold.csv")
    assert (found.patients, found.left_out) == (800, 0)
    assert found.scores["all"].f1.low > 0.9


def test_evidence_points_at_the_written_date(trained):
    texts = {note: text for _, note, _, text, _ in trained.notes}
    rows = [row for row in results(trained.run) if row["source"] == "text"]
    assert rows
    for row in rows:
        year, month, day = row["event_date"].split("-")
        assert texts[row["note_id"]][int(row["start"]) : int(row["end"])] == f"{month}/{day}/{year}"


def test_the_folder_holds_no_note_text_and_no_pickle(trained):
    files = [path for path in trained.run.folder.rglob("*") if path.is_file()]
    assert {"results.parquet", "mentions.parquet", "report.html", "manifest.json"} <= {path.name for path in files}
    assert {path.suffix for path in (trained.run.folder / "model").rglob("*.*")} == {".json", ".safetensors", ".md"}
    for path in files:
        content = str(pq.read_table(path).to_pydict()).encode() if path.suffix == ".parquet" else path.read_bytes()
        assert trained.marker.encode() not in content, path


def test_the_word_embeddings_do_not_learn(trained, encoder):
    from safetensors.torch import load_file

    before, after = (load_file(f / "model.safetensors") for f in (encoder, trained.run.folder / "model" / "encoder"))
    changed = {name for name in after if not before[name].equal(after[name])}
    assert changed
    assert not any("embeddings" in name for name in changed)


def test_evaluate_leaves_out_the_patients_that_the_model_saw(trained, tmp_path):
    both = tmp_path / "gold.csv"
    both.write_text("\n".join(["PERSON_ID;Event_Type;event_date", *map(";".join, trained.gold + trained.events)]))
    found = recipe.evaluate(trained.run.folder, both)
    assert (found.patients, found.left_out) == (800, 800)
    with pytest.raises(recipe.RecipeError, match="learned from every patient"):
        recipe.evaluate(trained.run.folder, trained.folder / "events.csv")


def test_the_same_seed_gives_the_same_results_and_a_second_run_only_resumes(clinic, tmp_path):
    site = clinic.write()
    first = recipe.run(site, tmp_path / "a").results.read_bytes()
    assert recipe.run(site, tmp_path / "b").results.read_bytes() == first
    stages = set()
    assert recipe.run(site, tmp_path / "a", progress=lambda label, *_: stages.add(label)).results.read_bytes() == first
    assert stages == {"Reading notes", "Loading the encoder"}
    clinic.recipe["seed"] = 1
    assert recipe.run(clinic.write(), tmp_path / "a").results.read_bytes() != first


def test_predict_needs_no_events_and_agrees_with_the_run(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 50_000)
    site = {**trained.site, "events": [], "resources": {"workers": 2}, "recipe": str(trained.folder / "recipe.yaml")}
    site["notes"] = {"source": str(trained.folder / "notes.csv")}
    (tmp_path / "site.yaml").write_text(json.dumps(site))
    done = recipe.predict(tmp_path / "site.yaml", trained.run.folder / "model", tmp_path / "out")
    predicted, original = (
        pq.read_table(path).to_pydict()
        for path in (done.folder / "results.parquet", trained.run.folder / "text_results.parquet")
    )
    assert predicted["event_date"] == original["event_date"]
    assert predicted["confidence"] == pytest.approx(original["confidence"], abs=2e-4)


def test_plans_and_relatives_stay_off_the_timeline_and_ids_stay_text(trained, clinic, tmp_path):
    clinic.notes, clinic.events = [], []
    clinic.add_note("planned", "1", "2021-03-01", "Biopsy is scheduled for 03/20/2021.")
    clinic.add_note("family", "2", "2021-03-01", "Her aunt had a core biopsy on 03/20/2019.")
    clinic.add_note("=1+1", "3", "2021-03-01", trained.notes[0][3] + " <script>alert(1)</script>")
    clinic.add_note("silent", "4", None, "No date here.")
    done = recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "out", excerpts=2)
    mentions = pq.read_table(done.folder / "mentions.parquet").to_pylist()
    assert {(m["person_id"], m["planned"], m["family"]) for m in mentions} == {
        ("planned", True, False),
        ("family", False, True),
        ("=1+1", False, False),
    }
    assert {row["person_id"] for row in results(done)} == {"'=1+1"}
    assert "&lt;script&gt;" in done.report.read_text()


def test_predict_on_notes_without_any_date(trained, clinic, tmp_path):
    clinic.notes, clinic.site["events"] = [("p", "n", "", "Nothing to say.", "")], []
    assert results(recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "out")) == []


def test_a_model_of_an_unknown_format_is_refused_before_any_note_is_read(trained, clinic, tmp_path):
    model = shutil.copytree(trained.run.folder / "model", tmp_path / "model")
    (model / "model.json").write_text('{"format_version": 99}')
    with pytest.raises(recipe.RecipeError, match=r"version 99.*version 2"):
        recipe.predict(clinic.write(), model, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["head.safetensors", "tokenizer.json", "encoder/model.safetensors"])
def test_a_cut_model_is_refused(trained, clinic, tmp_path, name):
    model = shutil.copytree(trained.run.folder / "model", tmp_path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:100])
    with pytest.raises(recipe.RecipeError, match="damaged"):
        recipe.predict(clinic.write(), model, tmp_path / "out")


def test_out_never_overwrites_files_that_are_not_ours(clinic):
    (clinic.folder / "results.csv").write_text("mine")
    with pytest.raises(recipe.ConfigError, match="not a run's folder"):
        recipe.run(clinic.write(), clinic.folder)
    assert (clinic.folder / "results.csv").read_text() == "mine"


def test_gold_that_went_through_a_spreadsheet_scores_the_same(trained, tmp_path):
    rows = [f"{int(person)}.0,{name},{day}" for person, name, day in trained.gold]
    gold = tmp_path / "gold.csv"
    gold.write_text("\n".join(["person_id,event_type,event_date", *rows, "stranger,biopsy,2020", "1,scan,2020"]))
    found = recipe.evaluate(trained.run.folder, gold)
    assert found.scores == recipe.evaluate(trained.run.folder, trained.folder / "gold.csv").scores
    assert (found.without_notes, found.other_rows) == (1, 1)


@pytest.mark.parametrize(("site", "seen"), [("clinic", 120), ("elsewhere", 0)])
def test_predict_knows_the_patients_that_the_model_saw_at_its_own_site(trained, clinic, tmp_path, site, seen):
    clinic.site |= {"site": site, "clean_ids": {"leading_zeros": True}}
    done = recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "out")
    assert sum(pq.read_table(done.folder / "patients.parquet")["seen"].to_pylist()) == seen


def test_a_papers_method_follows_its_seed_and_a_damaged_model_is_trained_again(clinic, tmp_path):
    clinic.recipe["method"], clinic.recipe["model"]["steps"] = "ce", 3
    head = recipe.run(clinic.write(), tmp_path / "run").folder / "model" / "head.safetensors"
    first = head.read_bytes()
    head.unlink()
    recipe.run(clinic.write(), tmp_path / "run")
    assert head.read_bytes() == first

import csv

import pytest
import yaml

import recipe
from recipe.kinds.event_dates.experiment.grid import Grid, vary
from recipe.kinds.event_dates.settings import EventDatesRecipe, Labels, Model

SHORT = {"model": {"steps": 4}, "noise": {"cycles": 1, "cycle_epochs": 1, "epochs": 1, "first_flip": 1}}


def run_grid(clinic, out, gold="gold.csv", progress=lambda *_: None, **grid):
    (clinic.folder / "grid.yaml").write_text(yaml.safe_dump({"seeds": [0], "expert_documents": []} | grid))
    return recipe.experiment(
        clinic.write(), clinic.folder / gold, out, grid=clinic.folder / "grid.yaml", progress=progress
    )


def test_the_papers_grid_gives_its_tables_and_resumes(clinic, tmp_path):
    clinic.recipe["model"] |= SHORT["model"]
    clinic.recipe["noise"] = SHORT["noise"]
    clinic.gold += clinic.events[:80]
    grid = {"negatives": ["proximity"], "expert_documents": [5, 10], "expert_steps": 2}
    tables = run_grid(clinic, tmp_path / "out", **grid).tables
    assert [(row["method"], row["labels"]) for row in tables["table2"]] == [
        (method, f"{events}, proximity")
        for events in ("biopsy", "biopsy + surgery")
        for method in ("ce", "nce-rce", "o2u-ce", "o2u-nce-rce", "lrt")
    ]
    assert {(row["class"], row["precision"]) for row in tables["table3"]} == {("biopsy", 1), ("not biopsy", 1)}
    assert all(row["recall_with_event"] is not None for row in tables["table4"])
    assert [(row["documents"], row["examples"]) for row in tables["figure3"]] == [(5, 15), (10, 30)]
    # 120 patients have table rows, and the 40 of them that are in gold teach nothing.
    assert {row["examples"] for row in tables["cells"] if row["labels"] == "biopsy, proximity"} == {160}
    assert clinic.marker not in (tmp_path / "out" / "report.html").read_text()
    stages = set()
    assert run_grid(clinic, tmp_path / "out", progress=lambda label, *_: stages.add(label), **grid).tables == tables
    assert stages == {"Reading notes", "Cells"}
    with pytest.raises(recipe.ConfigError, match="recipe experiment"):
        recipe.run(clinic.write(), tmp_path / "out")


def test_gold_with_offsets_is_scored_per_mention(clinic, tmp_path):
    notes = {person: (note, text) for person, note, _, text, _ in clinic.notes}
    rows = [("person_id", "event_type", "event_date", "note_id", "start", "end")]
    for person, name, day in clinic.gold:
        note, text = notes[person]
        start = text.index("{1}/{2}/{0}".format(*day.split("-")))
        rows.append((person, name, day, note, start - 1, start + 10))
    with (clinic.folder / "spans.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    settings = {"ce": {"model": {"steps": 300}}}
    grid = {"methods": ["ce"], "negatives": ["random"], "event_sets": [["biopsy", "surgery"]], "settings": settings}
    done = run_grid(clinic, tmp_path / "out", "spans.csv", **grid)
    assert done.tables["table2"][0]["median_f1"] > 0.6
    assert "per mention" in (done.folder / "report.html").read_text()


def test_gold_joins_a_run_and_is_kept_out_of_its_score(clinic, tmp_path):
    clinic.recipe["model"]["steps"] = 20
    site = clinic.write()
    used = tmp_path / "used.csv"
    used.write_text("\n".join(["person_id,event_type,event_date", *map(",".join, clinic.gold[:160])]))
    training = recipe.run(site, tmp_path / "run", gold=used).manifest["model"]["training"]
    assert sum(training["patients"][role] for role in ("training", "held_out", "gold_held_out")) == 200
    assert training["held_out"]["surgery"]["from_gold"]
    found = recipe.evaluate(tmp_path / "run", clinic.folder / "gold.csv")
    assert (found.patients, found.left_out) == (40, 80)


def test_a_papers_method_runs_and_lists_the_labels_that_it_dropped(clinic, tmp_path):
    clinic.recipe |= {"method": "o2u-nce-rce", "noise": SHORT["noise"]}
    clinic.recipe["model"] |= {"steps": 4, "frozen_layers": 1}
    done = recipe.run(clinic.write(), tmp_path / "run")
    assert done.manifest["recipe"]["labels"]["priority"] == ["surgery", "biopsy"]
    assert "rejected in training" in (done.folder / "suspect_labels.csv").read_text()


def test_each_method_in_a_grid_has_its_own_defaults():
    typed = EventDatesRecipe(name="test", task="event_dates", events=["a", "b"], method="ce", model={"steps": 7})
    default, paper = (vary(typed, Grid(), ("a", "b"), method, 0) for method in ("default", "lrt"))
    assert (default.labels, default.model) == (Labels(), Model(steps=7))
    assert (paper.labels, paper.model) == (typed.labels, typed.model)

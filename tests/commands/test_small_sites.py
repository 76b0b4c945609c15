import csv

import pytest

import recipe
from recipe.api import demo
from recipe.core.language import language_for


@pytest.mark.parametrize("events", [["biopsy"], ["biopsy", "surgery"]])
def test_a_site_too_small_to_hold_anyone_out_uses_the_full_model(clinic, tmp_path, events):
    clinic.notes, clinic.recipe["events"] = clinic.notes[:24], events
    done = recipe.run(clinic.write(), tmp_path / "run")
    training = done.manifest["model"]["training"]
    assert training["patients"] == {"training": 12, "unlabelled": 12}
    assert training["held_out"]["biopsy"]["default_threshold"]
    assert [problem["code"] for problem in done.manifest["problems"]].count("rare-class") == len(events)
    assert "not fitted" in done.report.read_text()


def test_suspect_labels_reveal_an_error_in_the_table(clinic, tmp_path, trained):
    clinic.notes, clinic.events = trained.notes, list(trained.events)
    (person, _, biopsy), (_, _, surgery) = clinic.events[:2]
    clinic.events[:2] = [(person, "biopsy", surgery), (person, "surgery", biopsy)]
    done = recipe.run(clinic.write(), tmp_path / "run")
    with (done.folder / "suspect_labels.csv").open(encoding="utf-8-sig") as file:
        found = {(row["person_id"], row["event_type"], row["date"], row["reason"]) for row in csv.DictReader(file)}
    assert (person, "biopsy", biopsy, "written as this event") in found
    assert {row[0] for row in found} == {person}


@pytest.mark.slow
def test_the_demo_scores_one_hospital_and_leaves_files_to_copy(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "_PATIENTS", 30)
    monkeypatch.setitem(vars(language_for("fr")), "encoder", str(encoder))
    done = recipe.demo(tmp_path)
    assert [found.ok for found in done.validations.values()] == [True] * 3
    assert done.evaluation.patients + done.evaluation.left_out == 30
    assert "biopsy" in done.recipe.read_text()
    assert done.others[0].manifest["criteria"]["cancer du sein"]["met"] > 0
    assert done.others[1].manifest["variables"]["subtype"]["patients"] > 0
    assert done.registry.manifest["variables"]["site"]["patients"] > 10
    assert done.seeded.manifest["seeds"]["progression"]["dates"] > 0
    assert done.seeded_evaluation.patients == 30
    assert done.study.table().num_rows == done.study.manifest["patients"] > 0
    assert done.study_evaluation.scores["survival_event"].right > 0
    assert "train" not in recipe.Run.open(done.study.folder / "recipes/biopsy-date").manifest["timings"]

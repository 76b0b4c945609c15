"""One small hospital gives the same results however it stores its notes."""

import csv
import json

import pytest

import recipe
from tests.adapters.encoders import ENCODINGS, write_notes

WRAPPED = "Elle n’a pas de signe de " + "maladie de Crohn, de BPCO, de Parkinson, " * 3 + "ni de Métastase."
NOTES = {
    "1": "Antécédents :\nPas d’AVC\nDiabète de type 2.\n\nBiologie : Hb <10 et CRP >50, HbA1c à 8,1 %.",
    "2": "Antécédents familiaux :\nDiabète.\n\nConclusion :\nAVC le 1er février 2020. Métastase hépatique.",
    "3": f"Suivi R&D.\nAVC en mars 2015.\nPas de métastase\nHbA1c à 6,2 %.\n{WRAPPED}",
}
CRITERIA = {
    "diabetes": {"terms": ["diabète"]},
    "metastasis": {"terms": ["métastase"]},
    "recent stroke": {"terms": ["AVC"], "within": "6 months"},
    "hba1c": {"terms": ["hba1c"], "value": {"unit": "%", "min": 7}},
}
MET = {("1", "diabetes"), ("1", "hba1c"), ("2", "metastasis"), ("2", "recent stroke")}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_same_criteria_are_met(tmp_path, encoding):
    notes = [
        {"person_id": person, "note_id": f"n{person}", "note_date": "2020-03-12", "text": text}
        for person, text in NOTES.items()
    ]
    site = {"site": "north", "recipe": "r.yaml", "language": "fr", "notes": write_notes(notes, encoding, tmp_path)}
    (tmp_path / "site.yaml").write_text(json.dumps(site))
    (tmp_path / "r.yaml").write_text(
        json.dumps({"name": "r", "task": "cohort", "language": "fr", "criteria": CRITERIA})
    )
    recipe.run(tmp_path / "site.yaml", out=tmp_path / "run")
    with (tmp_path / "run" / "results.csv").open(encoding="utf-8-sig") as file:
        results = list(csv.DictReader(file))
    assert {row["person_id"] for row in results} == NOTES.keys()
    assert {(row["person_id"], row["criterion"]) for row in results if row["status"] == "met"} == MET

"""Known statuses in a cohort."""

import random

import pytest

import recipe

LONG = ("person_id", "criterion", "status")
RULES = """
task: cohort
criteria:
  stroke: {terms: stroke}
  fit: {not: stroke}
"""
LEARNED = "task: cohort\nmisspellings: false\ncriteria:\n  c: {learn: {positive: {terms: alcoholism}, event: alcohol}}"
FILLER = ["Knee is better.", "Walks daily.", "Sleeps well.", "Lungs clear.", "Works in a shop.", "Came by bus."]
DRINKS = "Whisky each morning, tremor."
SOBER = "Tea each evening, calm."


def group(name, size, text):
    draw = random.Random(name)
    return {f"{name}{number}": " ".join([*draw.sample(FILLER, 2), text]) for number in range(size)}


def test_a_known_status_wins_over_the_rules(ward):
    ward.folder.mkdir()
    ward.table("registry", ("person_id", "stroke"), ("a", "no"), ("b", "1"))
    ward.table("guesses", LONG, ("c", "stroke", "not met"))
    known = ["registry.csv", {"source": "guesses.csv", "noisy": True}]
    ward.run(RULES, dict.fromkeys("abc", "Had a stroke."), known=known)
    rows = {(row["person_id"], row["criterion"]): row for row in ward.rows("results")}
    said = {key: (row["status"], row["source"], row["note_id"]) for key, row in rows.items()}
    assert said["a", "stroke"] == ("not met", "table", "")
    assert said["a", "fit"] == ("met", "table", "")
    assert said["b", "stroke"] == ("met", "table", "b-1")
    assert said["c", "stroke"] == ("met", "text", "c-1")
    stroke = recipe.validate(ward.folder / "site.yaml").preview["known"]["stroke"]
    assert stroke == {"labelled": 2, "noisy": 1, "compared": 2, "answered": 2, "agree": 1}


def test_a_changed_registry_changes_the_run(ward):
    ward.folder.mkdir()
    hashes = set()
    for status in ("met", "not met"):
        ward.table("registry", LONG, ("a", "stroke", status))
        assert ward.run(RULES, {"a": "Well."}, known="registry.csv")["a"]["stroke"] == status
        hashes.add(ward.done.manifest["hashes"]["known"])
    assert len(hashes) == 2


@pytest.mark.parametrize(("noisy", "standard", "source"), [(False, "known", "table"), (True, "noisy", "text")])
def test_known_statuses_teach(ward, noisy, standard, source):
    drinkers = group("yes", 40, DRINKS)
    others = group("no", 60, SOBER)
    ward.folder.mkdir()
    ward.table("registry", LONG, *((id_, "c", "met") for id_ in drinkers), *((id_, "c", "not met") for id_ in others))
    notes = drinkers | others | group("new", 1, DRINKS) | group("calm", 1, SOBER)
    answers = ward.run(LEARNED, notes, known={"source": "registry.csv", "noisy": noisy})
    assert (answers["new0"]["c"], answers["calm0"]["c"]) == ("met", "not met")
    assert ward.done.manifest["learned"]["c"]["labels"] == standard
    assert {row["source"] for row in ward.rows("results") if row["person_id"] in drinkers} == {source}


def test_a_known_status_wins_over_a_code(ward):
    ward.folder.mkdir()
    ward.table("registry", LONG, ("a", "c", "not met"))
    events = [(person, "alcohol", "2023-01-01") for person in "ab"]
    answers = ward.run(LEARNED, dict.fromkeys("ab", SOBER), events, known="registry.csv")
    assert (answers["a"]["c"], answers["b"]["c"]) == ("not met", "met")

import sqlite3
from contextlib import closing

import pyarrow.parquet as pq
import pytest

import recipe
from recipe.engine import local, todo
from recipe.review.answers import ReviewAnswer, add_answers, list_answers

GONE = "withdrawn-7731"
RECIPES = {
    "cohort": {"name": "c", "task": "cohort", "criteria": {"biopsy": {"terms": "biopsy"}}},
    "variables": {"name": "v", "task": "variables", "variables": {"biopsy": {"type": "presence", "terms": "biopsy"}}},
}
ANSWERS = {"cohort": ("", "met"), "variables": ("", "yes"), "event_dates": ("2020-02-03", "yes")}


def holders(folder, word):
    """The files that hold the word, as they are or once decoded."""
    found = set()
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        content = path.read_bytes()
        if content.startswith(b"PAR1"):
            content += str(pq.read_table(path).to_pydict()).encode()
        elif path.name == "review.sqlite":
            with closing(sqlite3.connect(path)) as database:
                content += "".join(database.iterdump()).encode()
        if word.encode() in content:
            found.add(path.name)
    return found


@pytest.fixture
def processed(monkeypatch):
    patients, run_job = set(), local.run_job

    def watching(packed, model, notes):
        patients.update(notes["person_id"].to_pylist())
        return run_job(packed, model, notes)

    monkeypatch.setattr(local, "run_job", watching)
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 8000)
    return patients


@pytest.mark.parametrize("task", ANSWERS)
def test_a_night_redoes_only_what_changed_and_forgets_who_left(task, clinic, tmp_path, processed, request):
    clinic.add_note(GONE, "last", "2021-03-01", "Biopsy was done on 02/03/2020.")
    clinic.add_note("00002", "extra", "2021-03-01", "Biopsy was done on 04/05/2020.")
    if task in RECIPES:
        clinic.recipe = RECIPES[task]
        model = recipe.run(clinic.write(), tmp_path / "run").folder / "model"
    else:
        model, clinic.site["site"] = request.getfixturevalue("trained").run.folder / "model", "another"
    out, site = tmp_path / "nightly", clinic.write()
    recipe.predict(site, model, out)
    add_answers(out, [ReviewAnswer(GONE, "biopsy", *ANSWERS[task], "a")])
    assert {"results.csv", "results.parquet", "review.sqlite"} < holders(out, GONE)
    assert any(name.endswith(".contents.parquet") for name in holders(out, GONE))

    del clinic.notes[-2:]
    clinic.notes[5] = (*clinic.notes[5][:3], "She had a core biopsy on 06/07/2020.", "letter")
    clinic.add_note("00009", "added", "2021-04-01", "Needle biopsy 03/30/2021.")
    clinic.add_note("newcomer", "first", "2021-04-01", "Needle biopsy 03/29/2021.")
    processed.clear()
    night = recipe.predict(clinic.write(), model, out)
    assert processed == {"00002", "00005", "00009", "newcomer"}
    assert not holders(out, GONE) and not list_answers(out)
    processed.clear()
    recipe.predict(site, model, out)
    assert not processed
    assert night.results.read_bytes() == recipe.predict(site, model, tmp_path / "fresh").results.read_bytes()


def test_a_run_and_the_search_index_forget_too(ward):
    fever, notes = "task: cohort\ncriteria:\n  fever: {terms: fever}", {"a": "Fever.", "b": "Well."}
    ward.run(fever, notes | {GONE: "Fever."})
    assert GONE in recipe.search(ward.folder / "site.yaml", "fever").person_ids
    ward.run(fever, notes, forget_removed=True)
    assert recipe.search(ward.folder / "site.yaml", "fever").person_ids == ["a"]
    assert not holders(ward.folder, GONE)


def test_the_user_is_told_when_the_model_learned_from_a_removed_patient(trained, clinic, tmp_path):
    def warnings():
        problems = recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "out").manifest["problems"]
        return [problem["message"] for problem in problems if problem["code"] == "trained-on-removed-notes"]

    clinic.notes = list(trained.notes)
    assert not warnings()
    patients = pq.read_table(trained.run.folder / "patients.parquet").to_pylist()
    gone = next(row["person_id"] for row in patients if row["learned_from"])
    clinic.notes = [note for note in trained.notes if note[0] != gone]
    (message,) = warnings()
    assert "of 1 patient" in message and "train again" in message

"""Which answer holds, through a new run."""

import copy
import shutil

import pytest

import recipe
from recipe.review.answers import WITHDRAWN, ReviewAnswer, add_answers, list_answers, undo_last

TRIAL = """
task: cohort
criteria:
  stroke: {terms: stroke, event: stroke}
  high: {terms: HbA1c, value: {unit: "%", above: 7}}
  recent: {terms: fall, within: 1 month}
"""
SEEN = ("2023-01-01", "Has a stroke of luck. HbA1c 8%. Had a fall.")


def answer(folder, person, name, value, reviewer="ana", queue="patient", candidate="", **more):
    add_answers(folder, [ReviewAnswer(person, name, candidate, value, reviewer, queue, **more)])


def reviewed(ward):
    return {tuple(row.values())[:2] for row in ward.rows("results") if row["source"] == "review"}


def codes(ward):
    return {
        problem["code"]: problem["count"] for problem in ward.done.manifest["problems"] if "review" in problem["code"]
    }


def test_only_a_note_that_bears_on_an_answer_stops_it(ward):
    later = {
        "same": [],
        "unrelated": [("2023-01-09", "Walks well.")],
        "copied": [("2023-01-09", "Walks.  Has a stroke of\nluck.")],
        "denied": [("2023-01-09", "No new stroke.")],
        "admitted": [("2023-01-09", "Admitted with an acute stroke.")],
        "rewritten": [],
    }
    ward.run(TRIAL, dict.fromkeys(later, SEEN))
    for person in later:
        for name in ("stroke", "recent"):
            answer(ward.out, person, name, "not met", queue="score", note_ids=(f"{person}-1",))
    notes = {person: [SEEN, *more] for person, more in later.items()} | {"rewritten": ("2023-01-01", "Has a stroke.")}
    for _ in range(2):
        results = ward.run(TRIAL, notes)
        assert {person for person, own in results.items() if own["stroke"] == "met"} == {"admitted", "rewritten"}
        assert {person for person, name in reviewed(ward) if name == "recent"} == {"same"}
        assert codes(ward) == {"review-answer-notes": 7}
    assert "it is not applied, as the notes have changed since" in str(recipe.explain(ward.out, "admitted").to_dict())
    assert len(list_answers(ward.out)) == 12
    ward.run(TRIAL, dict.fromkeys(later, SEEN), forget_removed=True)
    assert len(reviewed(ward)) == 12


@pytest.mark.parametrize(
    ("old", "new", "stopped"),
    [
        ("above: 7", "above: 9", {"high"}),
        ('unit: "%"', "unit: mmol/mol", {"high"}),
        ("1 month", "2 months", {"recent"}),
        ("terms: stroke,", "description: Of any kind, terms: [CVA, stroke],", set()),
    ],
)
def test_a_changed_limit_stops_an_answer_and_a_new_word_does_not(ward, old, new, stopped):
    ward.run(TRIAL, {"a": SEEN})
    for name in ("stroke", "high", "recent"):
        answer(ward.out, "a", name, "not met")
    ward.run(TRIAL.replace(old, new), {"a": SEEN})
    assert {name for _, name in reviewed(ward)} == {"stroke", "high", "recent"} - stopped
    assert codes(ward) == ({"review-answer-definition": 1} if stopped else {})


def test_who_wins(ward):
    people = ("corrected", "changed", "second opinion", "withdrawn", "undone", "coded, blind", "coded", "coded later")
    notes = dict.fromkeys(people, SEEN)
    events = [(person, "stroke", "2020-01-01") for person in people if "coded" in person]
    ward.run(TRIAL, notes, events[:2])
    for person in people:
        answer(ward.out, person, "stroke", "not met", queue="score" if "blind" in person else "train")
    answer(ward.out, "corrected", "stroke", "met", "bob", "score")
    answer(ward.out, "changed", "stroke", "unknown", "bob")
    answer(ward.out, "second opinion", "stroke", "met", "bob", "agree")
    answer(ward.out, "withdrawn", "stroke", None, "bob", WITHDRAWN)
    answer(ward.out, "undone", "stroke", "met")
    answer(ward.out, "corrected", "high", None, "bob", "score")
    assert [undone.value for undone in undo_last(ward.out, "ana")] == ["met"]
    results = ward.run(TRIAL, notes, events)
    assert [results[person]["stroke"] for person in people] == [
        *("not met", "unknown", "not met", "met", "not met"),
        *("met", "not met", "met"),
    ]
    review = ward.done.manifest["review"]
    assert [review[key] for key in ("answers", "corrections", "not_applied", "disputed")] == [5, 5, 2, 3]
    assert "bob answered met" in str(recipe.explain(ward.out, "corrected").to_dict())


def test_derived_values_and_checks_follow(ward):
    text = "Carcinome canalaire infiltrant du sein. RE négatifs, RP négatifs, HER2 négatif."
    notes = {
        "corrected": text,
        "known": text,
        "written": text + " Triple négatif.",
        "missed": text.replace("RE négatifs,", ""),
    }
    before = ward.run("breast-pathology", notes, language="fr")
    name = "molecular_subtype"
    assert [before[person].get(name) for person in notes] == [*["triple negative"] * 3, None]
    for person, value in (("corrected", "positive"), ("written", "positive"), ("missed", "negative")):
        answer(ward.out, person, "er", value)
    known = ward.table("known", ("person_id", "er"), ("known", "positive")).name
    after = ward.run("breast-pathology", notes, language="fr", known=known)
    assert [after[person].get(name) == "triple negative" for person in notes] == [False, False, False, True]
    assert ("missed", name) in reviewed(ward)


def test_dates(trained, tmp_path):
    clinic = copy.deepcopy(trained)
    clinic.folder = tmp_path
    clinic.notes = clinic.notes[:12]
    site, out, model = (
        clinic.write(),
        tmp_path / "out",
        shutil.copytree(trained.run.folder / "model", tmp_path / "model"),
    )

    def dates():
        found = {}
        for row in recipe.predict(site, model, out).table().to_pylist():
            found.setdefault((row["person_id"], row["event_type"]), []).append((row["event_date"], row["source"]))
        return found

    before = dates()
    true = {(person, name): day for person, name, day in clinic.gold + clinic.events}

    def say(person, value, candidate=None, name="surgery", **more):
        answer(out, person, name, value, candidate=candidate or true[person, name], **more)

    def without_it(person):
        return [row for row in before[person, "surgery"] if row[0] != true[person, "surgery"]]

    say("00001", "no", queue="score")
    say("00003", "no", instead="2018-02-03", queue="train")
    say("00005", "yes", "2017-05")
    say("00005", "yes", "2017-05-06", name="biopsy")
    say("00007", "yes")
    say("00009", "yes", true["00009", "surgery"][:7])
    say("00002", "no")
    say("00004", "no", queue="score")  # the table has it, and she was not shown that
    expected = before | {
        ("00001", "surgery"): without_it("00001"),
        ("00002", "surgery"): without_it("00002"),
        ("00003", "surgery"): [("2018-02-03", "review"), *without_it("00003")],
        ("00005", "surgery"): [("2017-05", "review"), *before["00005", "surgery"]],
        ("00005", "biopsy"): [("2017-05-06", "review")],
        ("00007", "surgery"): sorted([(true["00007", "surgery"], "review"), *without_it("00007")]),
    }
    assert all(len(without_it(person)) < len(before[person, "surgery"]) for person in ("00001", "00002", "00003"))
    assert dates() == {key: rows for key, rows in expected.items() if rows}


def test_a_study_takes_a_correction_that_rests_on_its_period(ward):
    study = """
        task: study
        uses: {report: {task: variables, variables: {size: {type: number, terms: size}}}}
        columns: {ever: size, early: {variable: size, as_of: 2023-01-31}}
        """
    notes = {"early": [("2023-01-01", "Size 1."), "Walks."], "late": [("2023-01-01", "Size 1."), "Size 2."]}
    recipe.run(ward.write(study, notes), ward.out)
    answer(ward.out / "recipes/report", "early", "size", "5", note_ids=("early-1",))
    answer(ward.out / "recipes/report", "late", "size", "5", note_ids=("late-1", "late-2"))
    assert recipe.run(ward.write(study, notes), ward.out).table().to_pydict() == {
        "person_id": ["early", "late"],
        "ever": [5, 5],
        "early": [5, 1],
    }

"""Each kind learns from a recipe of plain sentences, and answers for patients whom the teacher never saw."""

import re
from datetime import datetime

import jsonschema
import pyarrow.parquet as pq
import pytest

import recipe
from recipe.review.session import open_session


def taught(run):
    return set(pq.read_table(run.folder / "teacher.parquet")["person_id"].to_pylist())


def test_a_criterion(unit):
    unit.admit(150)
    unit.run(patients=90)
    unseen = [row for row in unit.ward.rows("results") if row["person_id"] not in taught(unit.done)]
    assert len(unseen) == 60
    assert all((row["status"] == "met") == ("stroke" in unit.notes[row["person_id"]]) for row in unseen)


def test_a_criterion_from_few_answers(unit, cli):
    unit.admit(300)
    unit.run(patients=30)
    assert 10 <= min(unit.done.manifest["learned"]["stroke"][side] for side in ("positive", "negative")) < 20
    met = {row["person_id"] for row in unit.ward.rows("results") if row["status"] == "met"}
    assert met == {person for person, note in unit.notes.items() if "stroke" in note}
    told = cli("run", unit.site(patients=30), "--out", unit.ward.out).stdout
    assert "stroke: the model agrees with a noisy source" in told


def test_a_doubtful_case_shows_the_evidence_and_a_blind_one_does_not(unit, teacher):
    unit.admit(150)
    missed = [f"p{number}" for number in range(0, 150, 9)]  # a third of the strokes, which leaves the model in doubt
    nothing = {"quote": "", "value": "not met"}
    teacher.answer = lambda asked: nothing if asked.patient in missed else unit.right_answer(asked)
    unit.run(patients=90)
    marked = {"score": set(), "train": set()}
    with open_session(unit.ward.out) as session:
        for queue, seen in marked.items():
            while item := session.next(queue, "a"):
                seen.add((item.suggestion, "stroke" in item.passages[0].mention))
                session.answer(item.id, "a", "met")
    assert marked["score"] == {(None, False)}
    assert marked["train"] - {("not met", False)} == {("met", True)}


def test_a_teacher_that_always_says_yes_leaves_the_criterion_unknown(unit, teacher):
    unit.admit(60)
    teacher.answer = lambda asked: {"quote": "Chart", "value": "met"}
    unit.run(patients=25)
    assert {row["status"] for row in unit.ward.rows("results")} == {"unknown"}
    assert "too-few-examples" in [problem["code"] for problem in unit.done.manifest["problems"]]


def test_variables(registry, teacher):
    registry.known = {}
    registry.recipe = """
        task: variables
        accuracy: 0.9
        variables:
          shape: {type: category, values: {round: [], oval: [], flat: []}, description: The outline of the lesion.}
          weight: {type: number, description: Body weight.}
        """

    def answer(asked):
        found = re.search({"shape": r"lesion is (\w+)", "weight": r"weight is (\d+)"}[asked.question], asked.passages)
        reply = {"quote": found[0], "value": found[1]}
        jsonschema.validate(reply, asked.schema)
        return reply

    teacher.answer = answer
    registry.learn(teacher=teacher.settings(patients=150, parallel=3))
    seen = taught(registry.done)
    unseen = {key: row["value"] for key, row in registry.results().items() if key[0] not in seen}
    assert sum(registry.truth[person][name] == value for (person, name), value in unseen.items()) >= 90
    assert {row["source"] for row in registry.results().values()} == {"text"}


def read_dates(asked):
    words = {"biopsy": r"[Bb]iopsy", "surgery": "(?:Surgery|resection)"}[asked.question]
    findings = [
        {"quote": found[0], "value": str(datetime.strptime(found[1], "%m/%d/%Y").date())}
        for found in re.finditer(rf"{words}[a-z ]*([\d/]+)", asked.passages)
    ]
    jsonschema.validate({"findings": findings}, asked.schema)
    return {"findings": findings}


def test_events_with_no_table(clinic, teacher):
    clinic.recipe["events"] = {"biopsy": {"description": "A biopsy."}, "surgery": {"description": "An operation."}}
    del clinic.site["events"]
    [problem, _] = recipe.validate(clinic.write()).problems
    assert problem.severity == "error" and "`teacher`" in problem.message

    clinic.site["teacher"] = teacher.settings(patients=150)
    teacher.answer = read_dates
    assert recipe.validate(clinic.write()).ok
    run = recipe.run(clinic.write(), clinic.folder / "run")
    seen = taught(run)
    truth = {row for row in clinic.events + clinic.gold if row[0] not in seen}
    results = pq.read_table(run.folder / "results.parquet", columns=["person_id", "event_type", "event_date"])
    given = {tuple(row.values()) for row in results.to_pylist() if row["person_id"] not in seen}
    assert 2 * len(given & truth) / (len(given) + len(truth)) > 0.9


def test_an_event_that_the_teacher_never_finds_stops_the_run(clinic, teacher):
    clinic.recipe["events"]["relapse"] = {"description": "The cancer came back."}
    clinic.site["teacher"] = teacher.settings(patients=5)
    teacher.answer = lambda asked: {"findings": []}
    with pytest.raises(recipe.RecipeError, match="event relapse: the class is empty: the teacher"):
        recipe.run(clinic.write(), clinic.folder / "run")
    assert {asked.question for asked in teacher.requests} == {"relapse"}

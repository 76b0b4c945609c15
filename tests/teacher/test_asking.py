"""Whom the teacher is asked about, how often, and what is kept."""

import pyarrow.parquet as pq
import pytest
import yaml

import recipe
from recipe.cli import show


def test_the_dry_run_states_the_cost_and_sends_nothing(unit, teacher):
    unit.admit(60)
    found = recipe.validate(unit.site(patients=40))
    cost = found.to_dict()["teacher"]["cost"]
    assert (cost["patients"], cost["requests"], found.problems, teacher.requests) == (40, 40, [], [])
    assert "40 requests" in found.display()[-1]
    assert recipe.validate(unit.site(patients=40), sample=10).preview["teacher"]["cost"]["requests"] == 40

    unit.run(patients=40)
    sent = sum(len(message["content"]) for asked in teacher.requests for message in asked.body["messages"])
    assert sent / 4 < cost["prompt_tokens"] < sent


def test_only_what_has_changed_is_asked_again(unit, teacher, capsys):
    unit.admit(40)
    counts = unit.run(patients=10)
    asked = teacher.patients()
    assert len(set(asked)) == len(asked) == counts["quoted"] + counts["absent"] == 10
    show.run(unit.done)
    assert "teacher's answers" in capsys.readouterr().out

    unit.admit(80)
    changed, gone = asked[:2]
    unit.notes[changed] += " Seen again."
    del unit.notes[gone]
    unit.run(patients=10)
    again = teacher.patients()
    assert len(again) == 2 and set(again) & set(asked) == {changed}
    cached = [path.read_text() for path in unit.ward.out.glob(".work/cache/teacher-*/*")]
    assert len(cached) == 10 and not any(f'"{gone}"' in answer for answer in cached)

    unit.run(patients=10, parallel=2, context=8192)
    assert teacher.patients() == []


def test_a_run_without_the_teacher_keeps_its_answers_and_forgets_a_removed_patient(unit, teacher):
    unit.admit(40)
    unit.run(patients=10)
    gone = teacher.patients()[0]
    del unit.notes[gone]
    site = unit.site(None)
    settings = yaml.safe_load(site.read_text())
    del settings["teacher"]
    site.write_text(yaml.safe_dump(settings))
    recipe.run(site, unit.ward.out)
    cached = [path.read_text() for path in unit.ward.out.glob(".work/cache/teacher-*/*")]
    assert len(cached) == 9 and not any(f'"{gone}"' in answer for answer in cached)
    unit.run(patients=9)
    assert teacher.patients() == []


def test_a_new_description_or_model_asks_again_and_a_damaged_answer_too(unit, teacher):
    unit.run()
    first = unit.done.manifest["hashes"]["recipe"]
    unit.recipe = unit.recipe.replace("a stroke", "a stroke or a TIA")
    unit.run()
    assert len(teacher.patients()) == 24 and unit.done.manifest["hashes"]["recipe"] != first
    unit.run(model="larger")
    assert len(teacher.patients()) == 12
    next(unit.ward.out.glob(".work/cache/teacher-*/*")).write_text("{")
    unit.run(model="larger")
    assert len(teacher.patients()) == 1


def test_quotes_are_kept_as_offsets_and_prediction_never_asks(unit, teacher, tmp_path):
    unit.run()
    rows = pq.read_table(unit.ward.out / "teacher.parquet").to_pylist()
    quoted = [unit.notes[row["person_id"]][row["start"] : row["end"]] for row in rows if row["outcome"] == "quoted"]
    assert quoted == ["Had a stroke"] * 4
    cached = "".join(path.read_text() for path in unit.ward.out.glob(".work/cache/teacher-*/*"))
    assert "had a" not in cached.lower() and unit.secret.encode() not in unit.stored()

    teacher.patients()
    unit.admit(20)
    recipe.predict(unit.site(), unit.ward.out / "model", tmp_path / "predicted")
    assert teacher.patients() == []


def test_a_tenth_of_the_patients_have_trusted_answers(unit, teacher):
    unit.admit(100)
    known = [f"p{number}" for number in range(50)]
    unit.site()
    unit.ward.table("known", ("person_id", "stroke"), *[(person, "not met") for person in known])
    unit.run({"known": "known.csv"}, patients=30)
    asked = teacher.patients()
    assert (len(asked), len(set(asked) & set(known))) == (30, 3)
    unit.run({"known": "known.csv"}, patients=30)
    assert teacher.patients() == []


def test_a_rare_criterion_is_found_by_its_words(unit, teacher):
    unit.notes = {f"p{number}": f"Chart p{number}. The patient is well." for number in range(300)}
    for number in range(5):
        unit.notes[f"s{number}"] = f"Chart s{number}. The patient had a stroke."
    assert unit.run(patients=12)["quoted"] == 5


def test_a_long_record_gives_its_passages_within_the_context(unit, teacher):
    routine = "The patient was seen on day {} of the program, and walked for {} minutes in the garden. "
    notes = ["".join(routine.format(note, line) for line in range(20)) for note in range(200)]
    notes[77] += "In her youth she had a stroke. " + routine.format(0, 0)
    unit.notes = {"p0": notes}
    assert unit.run(context=1024)["quoted"] == 1
    [asked] = teacher.requests
    assert sum(len(message["content"]) for message in asked.body["messages"]) < 3 * (1024 - asked.body["max_tokens"])


def test_a_window_limits_the_notes_and_is_stated(unit, teacher):
    unit.recipe = unit.recipe.replace("stroke.}", "stroke., within: 6 months}")
    unit.notes = {"p0": [("2019-01-01", "Had a stroke."), ("2023-06-01", "Walks well.")]}
    assert unit.run()["absent"] == 1
    assert teacher.requests[0].text.endswith("in the 6 month(s) up to 2023-06-01 counts.")


def test_invented_quotes_give_no_vote_and_a_warning(unit, teacher):
    teacher.answer = lambda asked: {"quote": "massive infarct", "value": "met"}
    assert unit.run()["misquoted"] == 12
    assert "12 of its 12 answers" in unit.warnings()[0]
    assert unit.done.manifest["learned"]["stroke"]["positive"] == 0


@pytest.mark.parametrize(
    "written",
    [
        "task: cohort\ncriteria: {stroke: {description: A stroke.}}",
        "task: variables\nvariables: {weight: {type: number, description: Body weight.}}",
    ],
)
def test_a_description_with_nothing_to_learn_from_says_so(ward, teacher, written):
    [problem] = recipe.validate(ward.write(written, {"p0": "Is well."})).problems
    assert problem.code == "nothing-to-read-with" and "`teacher`" in problem.message
    assert recipe.validate(ward.write(written, {"p0": "Is well."}, teacher=teacher.settings())).problems == []


def test_a_teacher_with_no_question_says_so(unit, teacher):
    unit.recipe = "task: cohort\ncriteria: {stroke: {terms: stroke, description: A stroke.}}"
    done = recipe.run(unit.site(), unit.ward.out)
    assert [problem["code"] for problem in done.manifest["problems"]] == ["teacher-unused"]
    assert teacher.requests == []


def test_each_site_of_a_federation_asks_its_own_teacher(unit, start_teacher, tmp_path):
    teachers = {"north": start_teacher(), "south": start_teacher()}
    sites = [
        type(unit.ward)(tmp_path / name).write(
            unit.recipe, {"p0": f"Chart {name}."}, teacher=own.settings(), federation={"fewest_sites": 2}
        )
        for name, own in teachers.items()
    ]
    recipe.federate_simulate(sites, tmp_path / "together")
    assert [own.patients() for own in teachers.values()] == [["north"], ["south"]]

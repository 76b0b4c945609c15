import duckdb
import pytest

import recipe
from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.kinds.event_dates.examples import split_patients
from recipe.review.answers import ReviewAnswer, add_answers, is_scoring, list_answers
from recipe.review.session import open_session
from recipe.review.use import give_answers
from recipe_adapters.errors import ConfigError, RecipeError

FEVER = "task: cohort\ncriteria:\n  fever: {terms: fever}\n"
NOTES = {f"patient-{number:03}": ["Has fever.", "Feels hot.", "Walks."][number % 3] for number in range(60)}
SCORING = [person for person in NOTES if is_scoring(person)]


def score_all(run):
    with open_session(run) as session:
        while item := session.next("score", "a"):
            session.answer(item.id, "a", "not met" if NOTES[item.person_id] == "Walks." else "met")


def rows(ward, table, person):
    found = duckdb.read_parquet(str(ward.out / f"{table}.parquet")).fetchall()
    return {row[1]: row[2:4] for row in found if row[0] == person}


def test_the_same_answers_score_a_later_model(ward, cli):
    ward.run(FEVER, NOTES)
    with pytest.raises(ConfigError, match="--gold"):
        recipe.evaluate(ward.out)
    score_all(ward.out)
    ward.run(FEVER, NOTES)
    assert recipe.evaluate(ward.out).scores["all"].recall.value < 0.8
    ward.run(FEVER.replace("terms: fever", "terms: [fever, hot]"), NOTES)
    assert recipe.evaluate(ward.out).scores["all"].f1.value == 1
    assert "1.000 (1.00-1.00)" in cli("evaluate", ward.out).stdout


def test_a_correction_replaces_a_status_and_what_follows_from_it(ward):
    text = FEVER + "  walks: {terms: walks}\n  either: {any: [fever, walks]}\neligible: {include: either}"
    ward.run(text, NOTES)
    with open_session(ward.out) as session:
        session.correct("patient-001", "fever", None, "a", instead_of="not met")
    assert ward.run(text, NOTES)["patient-001"] == {"fever": "met", "walks": "not met", "either": "met"}
    assert rows(ward, "results", "patient-001")["fever"] == ("met", "review")
    assert set(rows(ward, "text_results", "patient-001").values()) == {("not met", "text")}
    assert "patient-001" in {row["person_id"] for row in ward.rows("eligible")}


def test_a_correction_replaces_a_variable(ward):
    text = "task: variables\nvariables:\n  size: {type: number, terms: size, unit: mm}\n"
    text += "  pain: {type: presence, terms: pain}"
    notes = {"a": "Size 12 mm. Pain.", "b": "Size 30 mm.", "c": "Walks."}
    ward.run(text, notes)
    with open_session(ward.out) as session:
        session.correct("a", "size", "2,5", "r")
        session.correct("a", "pain", "no", "r")
        session.correct("b", "size", None, "r", instead_of="30")
        session.correct("c", "size", "1,5 cm", "r")
    assert ward.run(text, notes) == {"a": {"pain": "no", "size": "2.5"}, "c": {"size": "15"}}
    assert rows(ward, "results", "a") == {"pain": ("no", "review"), "size": ("2.5", "review")}
    assert rows(ward, "text_results", "a") == {"size": ("12", "text"), "pain": ("yes", "text")}


def test_a_criterion_learns_from_training_patients_only(ward):
    text, notes = "task: cohort\ncriteria:\n  fever: {learn: {positive: {terms: fever}}}", NOTES
    ward.run(text, notes)
    add_answers(
        ward.out, [ReviewAnswer(person, "fever", "", "met", "a") for person in NOTES if NOTES[person] == "Feels hot."]
    )
    ward.run(text, notes)
    seen = {person for person, seen, _ in duckdb.read_parquet(str(ward.out / "patients.parquet")).fetchall() if seen}
    assert seen == {person for person in NOTES if NOTES[person] == "Feels hot."} - set(SCORING)
    assert ward.done.manifest["learned"]["fever"]["positive"] == 20 + len(seen)


def test_hard_cases_never_replace_the_seeds_as_the_standard(ward):
    text = "task: cohort\ncriteria:\n  fever: {learn: {positive: {terms: fever}}}"
    notes = {f"p{number}": ["Has fever.", "Walks."][number % 2] for number in range(140)}
    ward.run(text, notes)
    add_answers(
        ward.out, [ReviewAnswer(p, "fever", "", "met" if "fever" in notes[p] else "not met", "a") for p in notes]
    )
    ward.run(text, notes)
    assert ward.done.manifest["review"]["for_training"] > 50
    assert ward.done.manifest["learned"]["fever"]["labels"] == "seeds"


def test_an_answer_on_a_date_labels_that_date_only(clinic, work, tmp_path):
    files = load_files(clinic.write())
    task = checked(files, work, for_training=True)
    biopsies = [row for row in clinic.gold if row[1] == "biopsy"]
    taught, kept = (next(row for row in biopsies if is_scoring(row[0]) == side) for side in (False, True))
    coded = next(row for row in clinic.events if not is_scoring(row[0]))
    add_answers(
        tmp_path, [ReviewAnswer(*taught, "yes", "a"), ReviewAnswer(*kept, "yes", "a"), ReviewAnswer(*coded, "no", "a")]
    )
    give_answers(files.kind, task, tmp_path, forget_removed=False)
    task.label()
    split_patients(work, task.recipe)

    def labels(person):
        query = "SELECT event_type, date, label FROM labels JOIN mentions USING (person_id, start) WHERE person_id = ?"
        return work.db.execute(query, [person]).fetchall()

    assert (labels(taught[0]), labels(kept[0])) == ([(*taught[1:], True)], [])
    assert len(labels(coded[0])) == 6
    assert [name for name, _, label in labels(coded[0]) if label] == ["surgery"]
    roles = dict(work.db.execute("FROM roles").fetchall())
    assert (roles[taught[0]], roles[kept[0]]) == ("training", "unlabelled")


def test_a_removed_patient_leaves_no_byte(ward):
    ward.run(FEVER, NOTES)
    score_all(ward.out)
    ward.run(FEVER, {person: text for person, text in NOTES.items() if person != SCORING[0]})
    assert SCORING[0].encode() not in (ward.out / "review.sqlite").read_bytes()
    assert len(list_answers(ward.out)) == len(SCORING) - 1


def test_a_removed_note_takes_its_answers(ward):
    ward.run(FEVER, {"a": ["Walks.", "Has fever."]})
    add_answers(ward.out, [ReviewAnswer("a", "fever", "", "met", who, note_ids=(f"a-{who}",)) for who in "12"])
    ward.run(FEVER, {"a": ["Walks."]}, forget_removed=True)
    assert [answer.note_ids for answer in list_answers(ward.out)] == [("a-1",)]


def test_a_wrong_export_or_a_narrower_recipe_destroys_nothing(ward):
    typed = {
        person: ("2023-06-01", text, "scan" if person == SCORING[0] else "letter") for person, text in NOTES.items()
    }
    ward.run(FEVER, typed)
    score_all(ward.out)
    ward.run(FEVER + "note_types: [scan]", typed)
    site = ward.write(FEVER, {SCORING[0]: typed[SCORING[0]]})
    with pytest.raises(RecipeError, match="--forget-removed"):
        recipe.run(site, ward.out)
    score_all(ward.out)
    assert len(list_answers(ward.out)) == len(SCORING)
    recipe.run(site, ward.out, forget_removed=True)
    assert len(list_answers(ward.out)) == 1

"""What she does on the page, through a new run, is what the files hold and what the page then shows."""

import csv
import shutil

import pytest
from playwright.sync_api import expect

import recipe
from recipe.review.answers import is_scoring, list_answers

pytestmark = pytest.mark.services

STROKE = "task: cohort\ncriteria:\n  stroke: {terms: [stroke]}\neligible: {exclude: [stroke]}\n"
PATIENTS = [f"{number:08}" for number in range(100, 200)]
SCORING = next(filter(is_scoring, PATIENTS))
TRAINING = next(person for person in PATIENTS if not is_scoring(person))


def rows_of(run, person):
    with (run / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[1:4]) for row in csv.reader(file) if row[0] == person]


def test_a_blind_answer_is_asked_again_after_a_new_note(desk, ward):
    notes = {SCORING: [("2023-01-01", "Her stroke of genius.")], TRAINING: "Has had a stroke."}
    ward.run(STROKE, notes)
    she = desk.start(ward.out)
    she.press("2")
    she.retrain()
    assert [row["person_id"] for row in ward.rows("eligible")] == [SCORING]

    notes[SCORING].append(("2023-05-01", "Admitted with an acute stroke"))
    ward.run(STROKE, notes)
    assert ward.rows("eligible") == []
    assert "review-answer-notes" in [problem["code"] for problem in ward.done.manifest["problems"]]
    expect(she("#runs")).to_contain_text("A newer run exists.")
    she.page.get_by_text("Open it").click()
    expect(she(".notice")).to_have_text("Asked again: the notes have changed since.")
    expect(she(".passage").first).to_contain_text("acute stroke")
    she.open_patient(SCORING)
    expect(she.row("Stroke")).to_contain_text("Not applied: the notes have changed since")
    expect(she("h1 + .badge")).to_have_text("Not eligible")


def test_a_correction_is_asked_again_after_a_limit_changes(desk, ward):
    high = "task: cohort\ncriteria:\n  high: {terms: [HbA1c], value: {above: 7, unit: '%'}, within: 1 year}\n"
    ward.run(high, {TRAINING: "HbA1c 8%."})
    she = desk.start(ward.out)
    she.open_patient(TRAINING)
    she.change("High", "Not met")
    ward.write(high.replace("above: 7", "above: 6.5"), {TRAINING: "HbA1c 8%."})
    she.retrain()
    assert rows_of(ward.out, TRAINING) == [("high", "met", "text")]
    she.tab("train")
    expect(she(".description")).to_have_text("a value > 6.5 %, within 1 year of the index date")
    expect(she(".notice")).to_contain_text("the question has changed since. first answered: Not met")
    she.press("2")
    she.retrain()
    assert rows_of(ward.out, TRAINING) == [("high", "not met", "review")]


def test_a_cut_export_erases_nothing_and_a_changed_note_is_told(desk, ward):
    notes = dict.fromkeys(PATIENTS, "No stroke.")
    ward.run(STROKE, notes)
    she = desk.start(ward.out)
    for person in PATIENTS[-4:]:
        she.open_patient(person)
        she.change("Stroke", "Met")
    notes[PATIENTS[0]] = "No stroke at all."
    ward.write(STROKE, {person: notes[person] for person in PATIENTS[:80]})
    she = desk.start(ward.out)
    she.open_patient("100")
    expect(she(".notice")).to_contain_text("1 note of this patient changed")
    she.page.get_by_text("Retrain with these answers").click()
    expect(she("#alert")).to_contain_text("The run did not finish.", timeout=60_000)
    assert len(list_answers(ward.out)) == 4
    ward.run(STROKE, notes)
    assert rows_of(ward.out, PATIENTS[-1]) == [("stroke", "met", "review")]


def test_a_correction_wins_over_a_later_blind_answer_and_both_show(desk, ward):
    ward.run(STROKE, {SCORING: "Has had a stroke."})
    she = desk.start(ward.out)
    she.open_patient(SCORING)
    she.change("Stroke", "Not met")
    colleague = desk.enter(she.invite(), "second")
    colleague.settle(), colleague.press("1")
    she.retrain()
    assert rows_of(ward.out, SCORING) == [("stroke", "not met", "review")]
    expect(she.row("Stroke").locator("s")).to_have_text("Met")
    expect(she.row("Stroke").locator(".review")).to_contain_text("Corrected: Not metfirst · ")
    expect(she(".dissent")).to_have_text("second answered: Met")

    she.row("Stroke").get_by_text("Withdraw").click()
    she.retrain()
    assert rows_of(ward.out, SCORING) == [("stroke", "met", "text")]
    expect(she.row("Stroke").locator("b")).to_have_text("Met")

    she.page.keyboard.press("u")
    she.retrain()
    assert rows_of(ward.out, SCORING) == [("stroke", "not met", "review")]
    assert recipe.Run.open(ward.out).manifest["review"]["corrections"] == 1


def test_a_coded_criterion_is_overruled_under_doubtful_cases(desk, ward):
    coded = STROKE.replace("[stroke]}\n", "[stroke], event: stroke}\n", 1)
    ward.run(coded, {TRAINING: "No stroke."}, events=[(TRAINING, "stroke", "2020-01-01")])
    she = desk.start(ward.out)
    she.tab("train")
    expect(she(".suggestion")).to_have_text(["The program says: Not met", "The hospital's table says: Met"])
    she.press("2")
    she.retrain()
    assert rows_of(ward.out, TRAINING) == [("stroke", "not met", "review")]
    she.open_patient(TRAINING)
    expect(she.row("Stroke")).to_contain_text("Corrected: Not met")
    expect(she("h1 + .badge")).to_have_text("Eligible")


def test_derived_values_follow_and_conflicts_show(desk, ward):
    ward.run("breast-pathology", {"a": ["ER negative. PR negative. HER2 negative. pT1c.", "pT3."]})
    assert ("molecular_subtype", "triple negative", "text") in rows_of(ward.out, "a")
    she = desk.start(ward.out)
    she.open_patient("A")
    expect(she.row("T stage")).to_contain_text("The notes also say: T")
    she.row("Age").get_by_text("Change").click()
    she.type_in("450")
    expect(she("dialog .problem")).to_contain_text("from 10 to 110")
    she.page.keyboard.press("Escape")
    she.change("ER", "Positive")
    she.retrain()
    [subtype] = [value for name, value, _ in rows_of(ward.out, "a") if name == "molecular_subtype"]
    assert subtype == "luminal"
    expect(she.row("Molecular subtype").locator(".followed")).to_have_text(
        "After a correction, the results have: Luminal"
    )


def test_dates_are_rejected_typed_added_and_undone(desk, trained, tmp_path):
    site = shutil.copytree(trained.folder, tmp_path / "site", ignore=shutil.ignore_patterns("run"))
    run = recipe.predict(site / "site.yaml", trained.run.folder / "model", tmp_path / "run").folder
    she = desk.start(run)
    she.answer()
    she.open_patient("1")
    she.page.keyboard.press("d")
    for typed, told in (("12/25/2199", "in the future"), ("12345", "not a date"), ("1/1/1819", "too long ago")):
        she.type_in(typed)
        expect(she("dialog .problem")).to_contain_text(told)
    she.type_in("5/6/2017")
    expect(she("table")).to_contain_text("Added: May 6, 2017")
    she.page.keyboard.press("u")
    expect(she("[role=status]")).to_have_text("Taken back: Biopsy · Patient 00001")
    expect(she("table")).not_to_contain_text("May 6, 2017")
    assert [answer.queue for answer in list_answers(run)] == ["score"]

    she.change("Surgery", "This date is wrong")
    she.change("Biopsy", typed="2018-02-03")
    she.retrain()
    assert rows_of(run, "00001") == [("biopsy", "2018-02-03", "review")]
    expect(she("table s")).to_have_count(2)
    expect(she("table")).to_contain_text("Added: February 3, 2018")


def test_the_screening_list(desk, ward):
    trial = """
    task: cohort
    criteria:
      gout: {terms: [gout]}
      stroke: {terms: [stroke], hidden: true}
    eligible: {include: [gout], exclude: [stroke]}
    """
    texts = ["Has gout.", "Possible gout.", "Has gout. Had a stroke."]
    ward.run(trial, {f"{118 + number:08}": texts[number % 3] for number in range(6)}, index_date="2024-02-01")
    she = desk.start(ward.out)
    she.tab("patients")
    expect(she(".roster .choice")).to_have_text(["Eligible · 2", "Possible · 2", "Not eligible · 2"])
    listed = [row["person_id"] for row in ward.rows("eligible")]
    expect(she("tbody th")).to_have_text(listed)
    expect(she("tbody tr").last).to_contain_text("PossibleFebruary 1, 2024? Gout (required) · Cannot tell")

    she.open_patient("118")
    expect(she("h1")).to_have_text("Patient 00000118")
    she.page.keyboard.press("ArrowRight")
    expect(she("h1")).to_have_text(f"Patient {listed[1]}")
    she.page.reload()
    expect(she(".position")).to_have_text("2 of 4")
    she.page.go_back()
    expect(she("h1")).to_have_text("Patient 00000118")
    assert "118" not in she.page.url.split("/", 3)[-1]

    she.open_patient("120")
    expect(she(".conditions .excluded")).to_have_text("✗ Stroke (excludes) · Met")
    she.change("Stroke", "Not met")
    she.retrain()
    expect(she("h1 + .badge")).to_have_text("Eligible")
    assert "00000120" in [row["person_id"] for row in ward.rows("eligible")]


def test_a_study_shows_its_row_and_takes_corrections_of_its_recipes(desk, ward):
    study = """
    task: study
    uses:
      history: {task: cohort, criteria: {gout: {terms: [gout]}}}
      sizes: {task: variables, variables: {size: {type: number, unit: mm, terms: [size]}}}
    population: {with gout: gout}
    columns: {size: null, large: size > 20}
    """
    ward.run(study, {"a": "Has gout. Size 12 mm.", "b": "No gout."})
    she = desk.start(ward.out / "recipes" / "sizes")
    expect(she("nav select")).to_have_value("sizes")
    she.open_patient("a")
    expect(she(".study td:nth-child(2)")).to_have_text(["12 mm", "No"])
    she.row("Size").get_by_text("Change").click()
    she.type_in("25")
    she.retrain()
    expect(she(".study td:nth-child(2)")).to_have_text(["25 mm", "Yes"])
    assert [(row["size"], row["large"]) for row in ward.rows("table")] == [("25.0", "true")]
    she.open_patient("b")
    expect(she(".conditions")).to_have_text("✗ With gout (required) · Not met")


def test_a_suspect_label_an_inferred_value_and_a_value_of_the_registry(desk, learned, tmp_path):
    she = desk.start(run := shutil.copytree(learned.out, tmp_path / "run"))
    she.open_patient(learned.mistaken)
    expect(she.row("Shape")).to_contain_text(f"The notes say: {learned.truth[learned.mistaken]['shape'].title()}")
    she.open_patient(learned.unknown[0])
    expect(she.row("Risk")).to_contain_text("sure · inferred, not written")
    she.change("Organ", typed="Gall bladder")
    expect(she.row("Organ")).to_contain_text("Corrected: Gall bladder")
    assert list_answers(run)[-1].value == "Gall bladder"

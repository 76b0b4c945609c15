import json

import pytest

import recipe

TRIAL = """
task: cohort
criteria:
  diabetes: {terms: [diabetes], description: "<b>Any</b> type"}
  hba1c: {terms: [hba1c], value: {unit: "%", min: 6.5}}
  frail: {any: [{terms: dementia}, {terms: bedridden}]}
eligible: {include: [diabetes, hba1c], exclude: frail}
"""
NOTES = {
    "001": "Zanzibarite. Diabetes.",
    "002": "Zanzibarite. Diabetes. HbA1c 7%. No dementia.",
    "003": "Diabetes. HbA1c 7%. Dementia.",
    "004": "Diabetes. HbA1c 5%.",
    "=005": "Well.",
}


def test_eligible_patients_are_ranked_and_the_others_are_accounted_for(ward):
    ward.run(TRIAL, NOTES)
    ranked = [(row["person_id"], row["status"], row["to_check"]) for row in ward.rows("eligible")]
    assert ranked == [("002", "eligible", ""), ("001", "possible", "hba1c")]
    assert [(step["sure"], step["possible"]) for step in ward.done.manifest["attrition"]] == [(4, 0), (2, 1), (1, 1)]
    assert ward.rows("results")[-1]["person_id"] == "'=005"
    assert "&lt;b&gt;Any" in ward.done.report.read_text()
    assert not [path for path in ward.out.rglob("*") if path.is_file() and b"anzibarite" in path.read_bytes()]


def test_explain_quotes_the_sentences_unless_the_note_has_changed(ward, cli):
    ward.run(TRIAL, NOTES)
    shown = cli("explain", ward.out, "2").stdout
    assert "hba1c: met (any value >= 6.5)" in shown and "value 7: «HbA1c 7%»." in shown
    assert "  frail/1: not met" in shown and "No «dementia». [set aside: the note denies it]" in shown
    ward.write(TRIAL, NOTES | {"002": "Other words."})
    assert recipe.explain(ward.out, "002").criteria[0].mentions[0].sentence is None
    with pytest.raises(recipe.RecipeError, match="No patient"):
        recipe.explain(ward.out, "999")


def test_evaluate_gives_the_challenges_measure(ward, cli):
    ward.run(TRIAL, NOTES)
    rows = [("001", "hba1c", "met"), ("002", "hba1c", "met"), ("004", "hba1c", "not met"), ("003", "frail", "yes")]
    gold = ward.table("gold", ("person_id", "criterion", "status"), *rows)
    found = recipe.evaluate(ward.out, gold)
    assert (found.scores["all"].f1.value, found.details["not_met"]["all"].f1.value) == (0.8, 0.6667)
    assert found.details["overall"]["all"] == pytest.approx(0.7333, abs=1e-4)
    assert "micro 0.733" in cli("evaluate", ward.out, "--gold", gold).stdout
    with pytest.raises(recipe.RecipeError, match="row 2: a value shaped aaaaa is not one of: met, not met"):
        recipe.evaluate(ward.out, ward.table("gold", ("person_id", "criterion", "status"), ("001", "frail", "maybe")))


def test_gold_without_any_status_is_refused(ward):
    ward.run(TRIAL, NOTES)
    with pytest.raises(recipe.RecipeError, match="no status to go by"):
        recipe.evaluate(ward.out, ward.table("gold", ("person_id", "criterion", "status"), ("001", "frail", "")))


def test_a_model_gives_the_same_results_and_exports_work(ward, tmp_path):
    ward.run(TRIAL, NOTES)
    again = recipe.predict(ward.folder / "site.yaml", ward.out / "model", tmp_path / "again")
    assert again.results.read_text() == ward.done.results.read_text()
    assert (
        ",N,present,criterion=frail/1;subject=patient;negated=true" in recipe.export(ward.out, "omop").path.read_text()
    )
    with pytest.raises(recipe.RecipeError, match="another recipe"):
        recipe.predict(ward.write(TRIAL.replace("6.5", "7"), NOTES), ward.out / "model", tmp_path / "again")


def test_the_dry_run_counts_the_patients_that_each_criterion_touches(ward, cli):
    found = json.loads(cli("validate", ward.write(TRIAL, NOTES), "--json").stdout)
    assert {name: counts["touched"] for name, counts in found["criteria"].items()} == {
        "diabetes": 4,
        "hba1c": 3,
        "frail": 2,
    }
    assert found["ok"] and found["notes"]["rows"] == 5


@pytest.mark.parametrize(
    ("criteria", "message"),
    [
        ("{a: {not: b}, b: {all: [a]}}", "circular: . needs . needs"),
        ("{a: {not: bb}, b: {terms: x}}", 'a names "bb".*Did you mean "b"'),
        ("{a: {patterns: ['(x']}}", "line 3: criteria.a.patterns.*missing \\)"),
        ("{a: {patterns: ['x(?=y)']}}", "Look-around"),
        ("{a: {patterns: ['x*']}}", "matches an empty text"),
        ("{a: {patterns: ['(x{1000}){1000}']}}", "not a usable pattern"),
        ("{a: {patterns: ['uses {drugs}']}}", "drugs}, which is not under lists"),
        ("{a: {terms: x, age: {min: 1}}}", "two criteria"),
        ("{a: {any: [{terms: x}], within: 1 year}}", "within has no effect"),
        ("{a: {terms: x, within: 6}}", "such as 6 months"),
        ("{a: {terms: x, value: {min: 3, max: 2}}}", "lower limit"),
        ("{a: {at_least: 2, of: [{terms: x}]}}", "at least that many"),
        ("{a: {term: x}}", 'Did you mean "terms"'),
        ("{a: !!python/object/apply:os.getcwd []}", "say what decides it|must be"),
    ],
)
def test_a_wrong_recipe_is_named_by_the_dry_run(ward, criteria, message):
    with pytest.raises(recipe.ConfigError, match=message):
        recipe.validate(ward.write(f"task: cohort\ncriteria: {criteria}", NOTES))


def test_a_missing_terminology_and_an_unreadable_sex_are_errors(ward):
    site = ward.write(
        "task: cohort\ncriteria: {a: {concepts: C0011849}, b: {sex: male}}", NOTES, persons=[("001", "", "1")]
    )
    problems = [str(problem) for problem in recipe.validate(site).problems if problem.severity == "error"]
    assert len(problems) == 2 and "terminology" in problems[0] and "shaped 9" in problems[1]


def test_patterns_that_make_other_engines_hang_end(ward):
    found = ward.run("task: cohort\ncriteria: {a: {patterns: ['(a+)+b', '(a|aa)*c']}}", {"p": "a" * 300_000})
    assert found == {"p": {"a": "not met"}}


def test_a_federation_gives_ranges_of_counts(ward, tmp_path):
    sites = []
    for name, patients in (("a", 3), ("b", 25), ("c", 47)):
        notes = {str(number): "Diabetes." for number in range(patients)} | {"x": NOTES["003"]}
        sites.append(type(ward)(tmp_path / name).write(TRIAL, notes))
    done = recipe.federate_simulate(sites, tmp_path / "all")
    counts = {
        (row["criterion"], row["status"]): (row["at_least"], row["at_most"]) for row in done.manifest["feasibility"]
    }
    assert (counts["diabetes", "met"], counts["frail", "met"]) == ((60, 87), (0, 27))
    assert "diabetes,met,60,87" in (done.folder / "feasibility.csv").read_text()


def test_a_run_says_where_the_sites_own_spelling_decides(ward):
    criterion = "task: cohort\ncriteria: {c: {terms: [hypertension]}}"
    sentence = "With her hypertension she walks {} steps to the shop each day."
    usual = {f"p{n}": " ".join(sentence.format(100 * n + step) for step in range(100)) for n in range(60)}
    assert ward.run(criterion, {"slip": "Has hypertnesion."})["slip"] == {"c": "not met"}
    assert ward.done.manifest["problems"] == []
    assert ward.run(criterion, usual | {"slip": "Has hypertnesion."})["slip"] == {"c": "met"}
    (problem,) = ward.done.manifest["problems"]
    assert (problem["code"], problem["place"], problem["count"]) == ("site-misspelling", "criterion c", 1)
    assert "learned from this site" in ward.done.report.read_text()
    assert [mention.by_misspelling for mention in recipe.explain(ward.out, "slip").criteria[0].mentions] == [True]

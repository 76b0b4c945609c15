"""A study among the other commands."""

import shutil
from datetime import date

import pyarrow as pa
import pytest
from python_calamine import CalamineWorkbook

import recipe
from recipe_adapters.reading import Reading

STUDY = """
uses:
  trial: {task: cohort, criteria: {cancer: {terms: carcinoma}, smoker: {terms: smokes}}}
  report: {task: variables, note_types: [pathology], variables: {grade: {type: number, terms: grade}}}
index_date: {first: biopsy}
population: {with cancer: cancer, adult: age >= 18}
columns:
  age: {age_at: index_date, description: At the first biopsy}
  grade:
  smoker: {criterion: smoker, as_of: index_date + 1 year}
  relapse: {first: relapse, after: index_date}
  survival: {time_to: death}
group_by: grade
"""
NOTES = {
    "1": [
        ("2020-02-01", "Zanzibarite carcinoma, grade 2.", "pathology"),
        ("2020-12-31", "She smokes. Grade 3.", "letter"),
    ],
    "2": [("2020-04-01", "Carcinoma, grade 3.", "pathology")],
    "3": [("2020-04-01", "Carcinoma.", "letter")],
    "healthy": "No carcinoma.",
    "no birth": "Carcinoma.",
    "no biopsy": "Carcinoma.",
}
EVENTS = [(person, "biopsy", "2020-03" if person == "2" else "2020-01-01") for person in NOTES if person != "no biopsy"]
EVENTS += [("2", "death", "2021-03-16"), ("2", "relapse", "2020"), ("3", "relapse", "2020-06")]
TABLES = {"events": EVENTS, "persons": [(person, "1960-01-02") for person in NOTES if person != "no birth"]}


def test_outputs(study, ward, cli):
    rows = study(STUDY, NOTES, **TABLES)
    assert rows["2"] == {
        "index_date": date(2020, 3, 16),
        "index_date_precision": "month",
        "age": 60,
        "grade": 3,
        "smoker": False,
        "relapse": None,
        "relapse_precision": None,
        "survival": 365,
        "survival_event": True,
    }
    assert (rows["1"]["age"], rows["1"]["grade"], rows["1"]["survival"], rows["1"]["survival_event"]) == (
        59,
        2,
        365,
        False,
    )
    types = ward.done.table().schema
    assert [types.field(name).type for name in ("index_date", "age", "smoker")] == [pa.date32(), pa.int64(), pa.bool_()]
    assert list(ward.rows("table")[0]) == [row["column"] for row in ward.rows("dictionary")] == types.names
    assert [tuple(step.values())[2:] for step in ward.done.manifest["attrition"]] == [
        (6, 0, 0),
        (5, 1, 0),
        (4, 1, 0),
        (3, 0, 1),
    ]

    cells = {(row["person_id"], row["column"]): row for row in ward.rows("results")}
    grade = cells["1", "grade"]
    assert (grade["recipe"], grade["note_id"]) == ("report", "1-1")
    assert NOTES["1"][0][1][int(grade["start"]) : int(grade["end"])] == "grade 2"
    assert (cells["3", "relapse"]["value"], cells["2", "survival"]["precision"]) == ("2020-06", "month")
    assert [cells[key]["missing"] for key in (("1", "relapse"), ("2", "relapse"), ("3", "grade"))] == [
        "no event",
        "a partial date lies across a limit",
        "no note that the recipe reads",
    ]
    assert {row["group"] for row in ward.rows("curves")} == {"(all)", "2", "3", "(missing)"}
    assert not [path for path in ward.out.rglob("*") if path.is_file() and b"Zanzibarite" in path.read_bytes()]

    assert "«grade 2»" in cli("explain", ward.out, "1").stdout
    assert "with cancer" in str(recipe.explain(ward.out, "healthy").to_dict())
    assert recipe.explain(ward.out / "recipes/trial", "1").criteria
    gold = ward.table(
        "gold",
        ("person_id", "index_date", "Smoker", "survival"),
        (1, "01/01/2020", "yes", "365.0"),
        (2, "03/2020", "oui", 365),
    )
    scores = recipe.evaluate(ward.out, gold).scores
    assert {name: score.right for name, score in scores.items()} == {
        "index_date": 2,
        "smoker": 1,
        "survival": 2,
        "all": 5,
    }


def test_the_sources_are_read_once_and_a_changed_column_searches_no_note(study, ward, monkeypatch):
    readings = []
    notes = Reading.notes
    monkeypatch.setattr(Reading, "notes", lambda self: readings.append(self) or notes(self))
    assert study(STUDY, NOTES, **TABLES)["1"]["smoker"] is True
    assert len(readings) == 1

    labels = set()
    changed = STUDY.replace("as_of: index_date + 1 year", "after: index_date, within: 6 months")
    changed = changed.replace("  grade:\n", "  grade: {variable: grade, as_of: index_date + 45 days}\n")
    rows = study(changed, NOTES, lambda label, *_: labels.add(label), **TABLES)
    assert (rows["1"]["smoker"], rows["1"]["grade"]) == (False, 2)
    assert labels == {"Reading notes"}


def test_a_used_recipe_answers_as_it_does_alone(study, ward, tmp_path):
    """Even where a study dates every mention, and where the site has notes in a language that the recipe lacks."""
    trial = "task: cohort\nlanguage: en\ncriteria: {surgery: {terms: [surgery, AVC]}}"
    notes = {str(number): "No surgery was done, and she is well." for number in range(30)}
    notes |= {"later": "Surgery on 01/02/2024.", "french": "Elle a eu un AVC et elle est dans le service pour cela."}
    ward.run(trial, notes)
    alone = ward.done
    results = alone.table()
    shutil.copy(ward.folder / "recipe.yaml", ward.folder / "trial.yaml")
    ward.out = tmp_path / "study"
    rows = study("{uses: trial.yaml, columns: [surgery]}", notes)
    used = recipe.Run.open(ward.out / "recipes/trial")
    assert used.table() == results
    assert used.table("mentions") == alone.table("mentions")
    assert used.manifest["hashes"]["notes"] == alone.manifest["hashes"]["notes"]
    assert (rows["later"]["surgery"], rows["french"]["surgery"]) == (True, None)


def test_a_registry_need_only_serve_one_recipe(study, ward):
    ward.folder.mkdir()
    known = {"source": ward.table("known", ("person_id", "G"), (2, 1)).name, "columns": {"grade": "G"}}
    assert study(STUDY, NOTES, known=known, **TABLES)["2"]["grade"] == 1
    assert not [problem for problem in ward.done.manifest["problems"] if problem["code"].startswith("known")]
    with pytest.raises(recipe.RecipeError, match="has no value for any of: grade"):
        study(STUDY, NOTES, known=ward.table("known", ("person_id", "other"), (2, 1)).name, **TABLES)


def test_the_dry_run_names_what_the_site_lacks(ward):
    site = ward.write("task: study\n" + STUDY.replace("death", "décès"), NOTES, EVENTS)
    problems = [str(problem) for problem in recipe.validate(site).problems if problem.severity == "error"]
    assert len(problems) == 2
    assert "column age: it needs birth_date, and the site has no table of persons" in problems[0]
    assert 'column survival: "décès" is not a date of the study' in problems[1]
    checked = recipe.validate(ward.write("task: study\n" + STUDY, NOTES, **TABLES))
    assert checked.ok
    assert checked.preview["patients"] == 3
    assert checked.preview["recipes"]["trial"]["criteria"]["cancer"]["met"] == 5


def test_a_pack_predicts_the_same_table_and_a_removed_patient_goes(study, ward, tmp_path):
    study(STUDY, NOTES, **TABLES)
    packed = recipe.pack(ward.folder / "recipe.yaml", tmp_path / "pack", language="en")
    site = ward.write(str(packed), NOTES, **TABLES)
    assert recipe.predict(site, ward.out / "model", tmp_path / "night").table() == ward.done.table()

    notes = {"wIthdrawn": NOTES["1"]} | NOTES
    tables = {
        "events": [*EVENTS, ("wIthdrawn", "biopsy", "2020")],
        "persons": [*TABLES["persons"], ("wIthdrawn", "1950")],
    }
    assert "wIthdrawn" in study(STUDY, notes, **tables)
    recipe.run(ward.write("task: study\n" + STUDY, NOTES, **TABLES), ward.out, forget_removed=True)
    assert not [path for path in ward.out.rglob("*") if path.is_file() and b"wIthdrawn" in path.read_bytes()]


def test_an_empty_population_and_a_recipe_that_is_no_longer_used(study, ward):
    study(STUDY, NOTES, **TABLES)
    settings = "{population: [last_note > 2030-01-01], columns: {survival: {time_to: death, from: first_note}}}"
    assert study(settings, NOTES, **TABLES) == {}
    assert [problem["code"] for problem in ward.done.manifest["problems"]] == [
        *["abandoned-run"] * 2,
        "empty-population",
    ]


def test_exports(study, ward, tmp_path):
    study(STUDY.replace("  smoker:", "  =smoker:"), NOTES, **TABLES)
    done = recipe.export(ward.out, "xlsx")
    book = CalamineWorkbook.from_path(done.path)
    assert (book.sheet_names, done.rows) == (["table", "results"], 3)
    header, _, second, _ = book.get_sheet_by_name("table", load_merged_cells=False).to_python()
    assert header == ward.done.table().column_names
    assert second == ["2", date(2020, 3, 16), "month", 60, 3, False, "", "", 365, True]

    for form in ("omop", "brat"):
        with pytest.raises(recipe.ConfigError, match="Export their runs"):
            recipe.export(ward.out, form)
    assert recipe.export(ward.out / "recipes/trial", "omop").path.parent == ward.folder / "run-trial-export"
    with pytest.raises(recipe.ConfigError, match="group_by"):
        recipe.compare(ward.out, "grade = 2", out=tmp_path / "comparison")


def test_the_table_serves_as_gold(study, ward):
    study(STUDY, NOTES, **TABLES)
    scored = recipe.evaluate(ward.out, ward.out / "table.csv")
    assert (scored.disagreements, scored.scores["index_date"].right, scored.scores["relapse"].right) == (0, 3, 1)


def test_the_shared_dry_run_has_the_counts_of_the_used_recipes(ward):
    shared = recipe.validate(ward.write("task: study\n" + STUDY, NOTES, **TABLES)).to_share()
    assert shared["criteria"] == {"trial.cancer": {"met": "<10"}, "trial.smoker": {"met": "<10"}}

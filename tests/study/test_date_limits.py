"""A column never uses what was written after its own date limit."""

import copy
import json
import re
import shutil
from datetime import date

import recipe
from recipe.core.model_folder import ModelBase, write_model

RULES = """
uses:
  trial:
    task: cohort
    criteria:
      stroke: {terms: stroke}
      lately: {terms: stroke, within: 3 months}
      coded: {event: admission}
  report: {task: variables, variables: {psa: {type: number, terms: PSA}, relapse: {type: presence, terms: relapse}}}
index_date: {first: biopsy}
columns:
  stroke: {criterion: stroke, as_of: index_date}
  lately: {criterion: lately, as_of: index_date}
  coded: {criterion: coded, before: index_date}
  psa: {variable: psa, as_of: index_date}
  relapse: {variable: relapse, as_of: index_date}
  told later: {criterion: trial.stroke, before: index_date, written_by: any}
  since: {criterion: trial.stroke, after: index_date}
"""
LIMITED = ("stroke", "lately", "coded", "psa", "relapse")
LATER = ("2020-06-02", "She had a stroke on 05/01/2020. Relapse. Amended report: PSA 9, not 4.")


def test_rules(study, ward):
    notes = {
        "earlier too": [("2020-06-01", "PSA 4."), LATER],
        "only later": [LATER],
        "undated": [("", LATER[1])],
        "in time": [("2020-06-01", LATER[1])],
        "long before": [("2019-06-01", "She has a stroke.")],
        "index in June": [LATER],
    }
    events = [(person, "biopsy", "2020-06" if "June" in person else "2020-06-01") for person in notes]
    events += [("earlier too", "admission", "2020-06-01"), ("in time", "admission", "2020-05-31")]
    events += [("only later", "admission", "2020")]
    ward.folder.mkdir()
    known = ward.table("known", ("person_id", "psa"), ("only later", 7))
    rows = study(RULES, notes, events=events, known=known.name)
    assert {person: tuple(row[name] for name in LIMITED) for person, row in rows.items()} == {
        "earlier too": (False, False, False, 4, False),
        "only later": (False, False, None, None, False),
        "undated": (False, False, False, None, False),
        "in time": (True, True, True, 9, True),
        "long before": (True, False, False, None, False),
        "index in June": (False, False, False, None, False),
    }
    assert (rows["only later"]["told later"], rows["only later"]["since"]) == (True, False)
    assert "undated-answer" in [problem["code"] for problem in ward.done.manifest["problems"]]


def table_of(site, model, out):
    return {row.pop("person_id"): row for row in recipe.predict(site, model, out).table().to_pylist()}


def test_a_date_model(trained, tmp_path):
    """The model of a finished run is put in a study's, and applied with and without a later note."""
    clinic = copy.deepcopy(trained)
    clinic.folder = tmp_path
    clinic.notes = clinic.notes[:40]
    dates = clinic.recipe
    limit = {"as_of": "2021-06-01"}
    columns = {
        "limited": {"first": "surgery"} | limit,
        "count": {"count": "biopsy"} | limit,
        "ever": {"first": "surgery"},
    }
    clinic.recipe = {"name": "x", "task": "study", "uses": {"dates": dates}, "columns": columns}
    model = study_model(tmp_path, dates=trained.run.folder / "model")
    before = table_of(clinic.write(), model, tmp_path / "out")
    for person, *_ in list(clinic.notes[::3]):
        clinic.add_note(
            person, f"later {person}", "2021-06-02", "Surgery was done on 01/05/2018. Needle biopsy 01/02/2018."
        )
    after = table_of(clinic.write(), model, tmp_path / "out")
    assert sum(row["ever"] == date(2018, 1, 5) for row in after.values()) > 10
    assert sum(row["limited"] is not None for row in after.values()) > 35
    for person, row in before.items():
        assert (after[person]["limited"], after[person]["count"]) == (row["ever"], row["count"])


def test_learned_variables(registry, learned, tmp_path):
    registry.known = {}
    registry.recipe = f"""
        task: study
        uses: {{learned: {json.dumps(str(learned.folder / "recipe.yaml"))}}}
        columns:
          limited: {{variable: weight, as_of: 2023-06-01}}
          none yet: {{variable: weight, before: 2000-01-01}}
          ever: weight
        """
    model = study_model(tmp_path, learned=learned.out / "model")
    reports = {person: registry.notes[person] for person in list(registry.notes)[::2]}
    registry.notes |= {person: re.sub(r"Body weight[^.]*\.", "", text) for person, text in reports.items()}
    before = table_of(registry.site(), model, tmp_path / "out")
    for person, text in reports.items():
        registry.notes[person] = [registry.notes[person], ("2023-06-02", text)]
    after = table_of(registry.site(), model, tmp_path / "out")
    assert sum(row["ever"] is not None for row in before.values()) > 80
    assert sum(after[person]["ever"] != row["ever"] for person, row in before.items()) > 50
    assert [row["limited"] for row in after.values()] == [row["ever"] for row in before.values()]
    assert {row["none yet"] for row in after.values()} == {None}


def study_model(folder, **models):
    for name, model in models.items():
        shutil.copytree(model, folder / "model" / name)
    write_model(
        folder / "model", ModelBase(recipe={"task": "study"}, recipe_hash="", training_key="", language="en"), ""
    )
    return folder / "model"

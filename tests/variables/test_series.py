"""All the values of a variable, each with its date, side and specimen."""

import re
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml

from recipe.kinds.variables.stages import VariableStages
from recipe.kinds.variables.tables import VALUES
from recipe_adapters.errors import RecipeError
from tests.conftest import Ward

RECIPE = """
task: variables
sources: [pathology, letter]
sides: {left: ['left breast', 'sein gauche'], right: ['right breast', 'sein droit']}
specimen_types: {resection: ['\\w+ectom(y|ie)', resection], biopsy: ['biops']}
variables:
  psa: {type: number, terms: [PSA], unit: ng/mL, plausible: [0, 5000], series: dates}
  er:
    type: category
    terms: [ER, RE]
    values: {positive: [positive, positif], negative: [negative, negatif]}
    series: true
  ki67: {type: percent, terms: [Ki-67], series: true}
  cores: {type: count, terms: [core], keep: sum, series: true}
  invasion: {type: presence, terms: [perineural invasion], series: true}
  gleason: {type: number, terms: [Gleason], hidden: true}
  risk:
    type: category
    values: {high: [], low: []}
    derive: [{value: high, when: {gleason: {min: 8}}}, {value: low, when: {gleason: {max: 7}}}]
    series: true
"""

CASES = yaml.safe_load(Path(__file__).with_name("series_cases.yaml").read_text(encoding="utf-8"))


def notes_of(language):
    return {name: case["notes"] for name, case in CASES[language].items()}


def in_short(row):
    value = "/".join(filter(None, [row["comparator"] + row["value"], row["total"]]))
    date = row["date"] + ("*" if row["dated_by"] == "note" else "")
    return " ".join(filter(None, [value, date, row["side"], row["specimen"], row["specimen_type"]]))


@pytest.fixture(scope="module")
def wards(tmp_path_factory):
    wards = {language: Ward(tmp_path_factory.mktemp(language)) for language in CASES}
    for language, ward in wards.items():
        ward.run(RECIPE, notes_of(language), language=language)
    return wards


@pytest.mark.parametrize(("language", "case"), [(language, case) for language in CASES for case in CASES[language]])
def test_rows(wards, language, case):
    rows = [in_short(row) for row in wards[language].rows("values") if row["person_id"] == case]
    assert rows == CASES[language][case]["rows"]


def test_a_series_changes_no_single_value(wards, ward):
    ward.run(re.sub(r"series: \w+", "series: false", RECIPE), notes_of("en"))
    for name in ("results", "conflicts"):
        assert ward.rows(name) == wards["en"].rows(name)
    assert not (ward.out / "values.csv").exists()
    assert pq.read_schema(ward.out / "values.parquet").names == list(wards["en"].rows("values")[0])


def test_the_evidence_is_in_the_first_note(wards):
    [row] = [row for row in wards["en"].rows("values") if row["person_id"] == "pasted"]
    text = notes_of("en")["pasted"][0][1]
    assert (row["note_id"], text[int(row["start"]) : int(row["end"])]) == ("pasted-1", "PSA is 4.2 ng/mL")


def test_a_period_has_the_series_of_its_notes_alone(tmp_path, monkeypatch):
    """Without the later notes, nothing is corrected, and no value gets a better date."""
    day = "2021-03-05"
    notes = {name: own for name, own in notes_of("en").items() if isinstance(own, list)}
    in_period = []
    predict = VariableStages.predict

    def predict_and_look_back(stages, model):
        predict(stages, model)
        if stages.whole:
            return
        notes = f"{stages.work.catalog}.note_index"
        period = f"SELECT DISTINCT person_id, DATE '{day}' AS written_by FROM {notes}"
        with stages.for_period(period, model, tmp_path / "period", timed=()) as earlier:
            in_period.extend(earlier.work.rows(VALUES))

    with monkeypatch.context() as patch:
        patch.setattr(VariableStages, "predict", predict_and_look_back)
        Ward(tmp_path / "whole").run(RECIPE, notes)
    ward = Ward(tmp_path / "cut")
    ward.run(RECIPE, {name: [note for note in own if note[0] <= day] for name, own in notes.items()})
    assert in_period == pq.read_table(ward.out / "values.parquet").to_pylist()
    assert [row["value"] for row in in_period if row["person_id"] == "erratum"] == ["3", "42"]


@pytest.mark.parametrize("keys", ["type: number", "type: presence, terms: [a], hidden: true"])
def test_a_series_needs_rules_and_is_shown(ward, keys):
    variables = f"{{size: {{{keys}, series: true}}, b: {{type: presence, terms: [b]}}}}"
    with pytest.raises(RecipeError, match="size keeps a series, so it needs terms"):
        ward.run(f"task: variables\nvariables: {variables}", {"a": "b"})

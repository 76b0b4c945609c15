"""All the values of a variable, each with its date, side and specimen."""

from pathlib import Path

import pytest
import yaml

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

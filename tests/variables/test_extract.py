"""Variables declared for another disease."""

import unicodedata

import pyarrow.parquet as pq
import pytest

import recipe
from recipe_adapters.errors import ConfigError

PROSTATE = """
task: variables
variables:
  psa: {type: number, terms: [PSA], unit: ng/mL, plausible: [0, 5000]}
  cores: {type: count, terms: [core, carotte]}
  sampled: {type: count, total_of: cores}
  involvement: {type: percent, terms: [involvement]}
  margin:
    type: category
    terms: [margin, marge]
    values: {positive: [positive, involved], negative: [negative, négative]}
  invasion: {type: presence, terms: [perineural invasion], skip_sections: [clinical information]}
  risk:
    type: category
    values: {high: {}, low: {}}
    derive: [{value: high, when: {psa: {above: 20}}}, {value: low, when: {psa: {max: 20}}}]
"""
CASES = {
    "PSA 12.0 ng/mL. 3 of 12 cores. Margins: involved.": {
        "psa": "12",
        "risk": "low",
        "cores": "3",
        "sampled": "12",
        "margin": "positive",
    },
    "Cores: 2/10\nInvolvement: 2.5%\nPerineural invasion: present": {
        "cores": "2",
        "sampled": "10",
        "involvement": "2.5",
        "invasion": "yes",
    },
    "PSA > 100 ng/mL.": {"risk": "high"},
    "PSA 10-30 ng/mL.": {"psa": "30"},
    "No perineural invasion. The margin is not involved. PSA pending.": {"invasion": "no"},
    "Perineural invasion: not identified. Margin: positive / negative": {"invasion": "no"},
    "His father had a PSA of 40 ng/mL and perineural invasion.": {},
    "If the margin is positive, we irradiate.": {},
    "CLINICAL INFORMATION: Perineural invasion.": {},
}


def test_each_type(ward):
    found = ward.run(PROSTATE, {f"p{place}": text for place, text in enumerate(CASES)})
    assert {text: found.get(f"p{place}", {}) for place, text in enumerate(CASES)} == CASES


def test_a_control_is_a_stains_only_where_the_recipe_says_so(ward):
    hba1c = "task: variables\nvariables: {hba1c: {type: number, terms: [HbA1c], unit: '%'}}"
    notes = {"a": "Glycemic control: HbA1c 8.2%", "b": "Good control with HbA1c 6.4%"}
    assert ward.run(hba1c, notes) == {"a": {"hba1c": "8.2"}, "b": {"hba1c": "6.4"}}
    p16 = "include: stain-controls\nvariables: {p16: {type: category, terms: [p16], values: {positive: [positive]}}}"
    notes = {
        "before": "Controls for p16: positive.",
        "between": "p16: internal control positive.",
        "after": "p16 positive in the internal control.",
        "label": "p16 positive cells: 0%",
        "result": "p16 positive control: adequate.",
    }
    assert ward.run(p16, notes) == {"result": {"p16": "positive"}}


def test_a_sum_adds_a_restated_count_once_unless_told_otherwise(ward):
    units = "task: variables\nvariables: {units: {type: count, terms: [unit], keep: sum%s}}"
    notes = {"a": "Monday, units: 2. Tuesday, units: 2. Friday, units: 1."}
    assert ward.run(units % ", add_repeats: true", notes) == {"a": {"units": "5"}}
    notes = {
        "a": "Units: 2/4. In summary, units: 2/4.",
        "alike": "A. Units: 1/1. B. Units: 1/1.",
        "summed": "A. Units: 1/2. B. Units: 2/10. Conclusion: units: 3/12.",
    }
    assert ward.run(units % "", notes) == {"a": {"units": "2"}, "alike": {"units": "2"}, "summed": {"units": "3"}}
    assert ward.run(units % ", specimens: {alike_up_to: 0}", notes)["alike"] == {"units": "1"}


def test_each_qualifier_is_in_its_own_column(ward):
    ward.run(PROSTATE, {"family": "His father had perineural invasion.", "uncertain": "Possible perineural invasion."})
    mentions = pq.read_table(ward.out / "mentions.parquet").to_pylist()
    assert [(row["family"], row["uncertain"]) for row in mentions] == [(True, False), (False, True)]


def test_a_model_serves_a_later_version_of_its_recipe_and_no_other(ward, tmp_path):
    notes = {"a": "APS 4 ng/mL."}
    ward.run(PROSTATE, notes)
    same = recipe.predict(ward.write(PROSTATE, notes), ward.out / "model", tmp_path / "same")
    later = recipe.predict(
        ward.write(PROSTATE.replace("[PSA]", "[APS]"), notes), ward.out / "model", tmp_path / "later"
    )
    assert "recipe-changed" not in str(same.manifest["problems"])
    assert "recipe-changed" in str(later.manifest["problems"])
    assert later.manifest["variables"]["psa"]["patients"] == 1
    with pytest.raises(recipe.RecipeError, match="another recipe"):
        recipe.predict(ward.write("breast-pathology", notes), ward.out / "model", tmp_path / "other")


def test_evidence_points_into_the_untouched_text(ward):
    text = unicodedata.normalize("NFD", "Pièce   opératoire.   Marge   négative.   PSA   4,5 ng/mL.")
    assert ward.run(PROSTATE, {"a": text}, language="fr") == {"a": {"margin": "negative", "psa": "4.5", "risk": "low"}}
    quoted = {row["variable"]: text[int(row["start"]) : int(row["end"])] for row in ward.rows("results")}
    assert unicodedata.normalize("NFC", quoted["margin"]) == "Marge   négative"
    assert quoted["psa"] == "PSA   4,5 ng/mL"


def test_the_lexicon_extends_a_name(ward):
    notes = {"a": "Resection edge: involved."}
    assert ward.run(PROSTATE, notes) == {}
    (ward.folder / "lexicon.yaml").write_text("format_version: 1\nconcepts: {margin: {accepted: [resection edge]}}")
    assert ward.run(PROSTATE, notes) == {"a": {"margin": "positive"}}


def test_an_impossible_value_is_flagged_and_not_reported(ward):
    assert ward.run(PROSTATE, {"a": "Involvement: 250%. Cores: 14/3."}) == {}
    assert {(row["value"], row["reason"]) for row in ward.rows("conflicts")} == {
        ("250", "impossible"),
        ("14/3", "impossible"),
    }
    assert ward.done.manifest["variables"]["cores"] == {
        "patients": 0,
        "conflicts": 0,
        "impossible": 1,
        "suspect_labels": 0,
    }
    assert set(pq.read_table(ward.out / "mentions.parquet")["set_aside"].to_pylist()) == {"impossible"}


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ("a: {type: category, terms: [x]}", "needs values"),
        ("a: {type: presence, terms: [x], read_in: [relapse]}", "not a digression"),
        ("a: {type: category, values: {b: [x]}, prevails: c}", "not a value"),
        ("a: {type: presence, terms: [x], unit: mm}", "unit is for the type number"),
        ("a: {type: presence, derive: [{value: yes, when: {b: yes}}]}", "not a variable"),
        ("a: {type: presence, derive: [{value: yes, when: {a: yes}}]}", "circular"),
        (
            "a: {type: presence, terms: [x]}, b: {type: presence, derive: [{value: yes, when: {a: {min: 1}}}]}",
            "not a number",
        ),
        ("a: {type: category, terms: [x], values: {b: {after: '{c}'}}}", "not under lists"),
        ("a: {type: presence, fr: {terms: ['{c}']}}", "not under lists"),
        ("a: {type: presence, terms: [x], fr: {trms: [y]}}", 'variables.a.fr.trms is not a known key. Did you mean "t'),
        ("a: {type: presence, terms: [x], xx: {terms: [y]}}", "xx is not a known key"),
        ("a: {type: count, terms: [x], specimens: {length: 9}}", "goes with keep: sum"),
    ],
)
def test_a_wrong_recipe_is_explained(ward, variables, message):
    with pytest.raises(ConfigError, match=message):
        ward.run(f"task: variables\nvariables: {{{variables}}}", {"a": "x"})

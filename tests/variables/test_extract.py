"""Variables declared for another disease."""

import unicodedata

import pyarrow.parquet as pq
import pytest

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
    "No perineural invasion. The margin is not involved. PSA pending.": {},
    "Perineural invasion: not identified. Margin: positive / negative": {},
    "His father had a PSA of 40 ng/mL and perineural invasion.": {},
    "If the margin is positive, we irradiate.": {},
    "CLINICAL INFORMATION: Perineural invasion.": {},
}


def test_each_type(ward):
    found = ward.run(PROSTATE, {f"p{place}": text for place, text in enumerate(CASES)})
    assert {text: found.get(f"p{place}", {}) for place, text in enumerate(CASES)} == CASES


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
    assert ward.done.manifest["variables"]["cores"] == {"patients": 0, "conflicts": 0, "impossible": 1}
    assert set(pq.read_table(ward.out / "mentions.parquet")["set_aside"].to_pylist()) == {"impossible"}


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ("a: {type: category, terms: [x]}", "needs values"),
        ("a: {type: number}", "give terms"),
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
    ],
)
def test_a_wrong_recipe_is_explained(ward, variables, message):
    with pytest.raises(ConfigError, match=message):
        ward.run(f"task: variables\nvariables: {{{variables}}}", {"a": "x"})

"""From a patient's notes to one value."""

import pyarrow.parquet as pq
import pytest


def test_sources_sides_and_conflicts(ward):
    notes = {
        "addendum": "DIAGNOSIS:\nHER2 negative.\n\nADDENDUM:\nHER2 positive.",
        "letter": [("2023-01-01", "ER negative. Ki-67 20%.", "letter"), ("2023-02-01", "ER positive.", "RCP")],
        "later": [("2023-01-01", "HER2 score 2+.", "pathology"), ("2023-01-09", "HER2 FISH: amplified.", "pathology")],
        "sides": "Left breast cancer: ER positive. Right breast cancer: ER negative.",
        "silent": "Seen today.",
    }
    found = ward.run("breast-pathology", notes, note_types={"meeting": ["RCP"]})
    assert found["addendum"]["her2"] == found["later"]["her2"] == "positive"
    assert (found["letter"]["er"], found["letter"]["ki67"]) == ("positive", "20")
    assert found["sides"] == {"side": "both"}
    columns = ("person_id", "variable", "value", "reported", "reason", "side")
    assert [tuple(row[name] for name in columns) for row in ward.rows("conflicts")] == [
        ("addendum", "her2", "negative", "positive", "better source", ""),
        ("addendum", "her2", "positive", "positive", "better source", ""),
        ("letter", "er", "negative", "positive", "better source", ""),
        ("letter", "er", "positive", "positive", "better source", ""),
        ("sides", "er", "positive", "", "no agreement", "left"),
        ("sides", "er", "negative", "", "no agreement", "right"),
    ]
    assert {row["person_id"]: row["er"] for row in ward.rows("wide")} == dict.fromkeys(notes, "") | {
        "letter": "positive"
    }


def test_neoadjuvant_is_before_the_surgery(ward):
    chemotherapy, surgery = "She started chemotherapy.", "Specimen: left mastectomy."
    notes = {
        "before": [("2022-01-01", chemotherapy), ("2022-06-01", surgery)],
        "after": [("2022-01-01", surgery), ("2022-06-01", chemotherapy)],
        "recalled": [("2022-01-01", chemotherapy), ("2022-06-01", "Mastectomy on 11/03/2021.")],
    }
    found = ward.run("breast-pathology", notes, persons=[("before", "1960-03-01", "F")])
    assert [person for person, own in found.items() if "neoadjuvant" in own] == ["before"]
    persons = pq.read_table(ward.out / "persons.parquet").to_pylist()
    assert persons[1] == {"person_id": "before", "sex": "female", "birth_date": "1960-03-01", "age": 61}


FOLLOW_UP = """
task: variables
variables:
  psa: {type: number, terms: [PSA], unit: ng/mL}
  peak: {type: number, terms: [PSA], unit: ng/mL, keep: highest}
  margin: &margin {type: category, terms: [margin], values: {positive: [positive], negative: [negative]}}
  any_margin: {<<: *margin, prevails: positive}
  relapse: {type: presence, terms: [relapse]}
  remission: {type: presence, derive: [{value: "yes", when: {psa: {below: 0.2}}, unless: [relapse]}]}
  well: {type: presence, derive: [{value: yes, when: {relapse: no}}]}
"""


def conflicts_of(ward, variable):
    return [(row["value"], row["reason"]) for row in ward.rows("conflicts") if row["variable"] == variable]


def test_sites_are_not_votes_and_the_wide_table_says_so(ward):
    notes = {"a": "Apex margin: negative. Left margin: negative. Right margin: negative. Base margin: positive."}
    assert ward.run(FOLLOW_UP, notes | {"b": "PSA 4 ng/mL."})["a"] == {"any_margin": "positive"}
    assert conflicts_of(ward, "margin") == [("negative", "no agreement"), ("positive", "no agreement")]
    assert [(row["margin"], row["variables_in_conflict"]) for row in ward.rows("wide")] == [
        ("", "any_margin; margin"),
        ("", ""),
    ]


@pytest.mark.parametrize(("later", "listed"), [("PSA <0.1 ng/mL.", "<0.1"), ("PSA is undetectable.", "<=0")])
def test_a_later_bound_hides_an_older_value(ward, later, listed):
    notes = {"a": [("2019-01-01", "PSA 45 ng/mL."), ("2023-01-01", f"{later} No relapse.")]}
    assert ward.run(FOLLOW_UP, notes) == {"a": {"peak": "45", "relapse": "no", "remission": "yes", "well": "yes"}}
    assert conflicts_of(ward, "psa") == [("45", "only a bound"), (listed, "only a bound")]


def test_an_older_or_an_agreeing_bound_hides_nothing(ward):
    notes = {
        "older": [("2019-01-01", "PSA <0.1 ng/mL."), ("2023-01-01", "PSA 2 ng/mL.")],
        "agreeing": [("2019-01-01", "PSA 0.05 ng/mL."), ("2023-01-01", "PSA <0.1 ng/mL.")],
    }
    values = ward.run(FOLLOW_UP, notes)
    assert (values["older"]["psa"], values["agreeing"]["psa"]) == ("2", "0.05")


def test_a_presence_is_no_when_it_is_denied_and_never_affirmed(ward):
    notes = {
        "denied": [("2022-01-01", "Possible relapse."), ("2023-01-01", "No relapse.")],
        "suspected": [("2022-01-01", "No relapse."), ("2023-01-01", "Possible relapse.")],
        "affirmed": [("2022-01-01", "Relapse in the pelvis."), ("2023-01-01", "No relapse.")],
    }
    assert ward.run(FOLLOW_UP, notes) == {"denied": {"relapse": "no", "well": "yes"}, "affirmed": {"relapse": "yes"}}
    assert ward.done.manifest["variables"]["relapse"] == {
        "patients": 1,
        "conflicts": 0,
        "impossible": 0,
        "suspect_labels": 0,
    }


def test_a_correction_replaces_the_note_before_and_no_later_one(ward):
    notes = {"a": [("2023-01-01", "ER negative. PR negative."), ("2023-01-05", "Amended report: ER positive.")]}
    values = ward.run("breast-pathology", notes)["a"]
    assert (values["er"], values["pr"]) == ("positive", "negative")
    assert conflicts_of(ward, "er") == [("negative", "corrected"), ("positive", "corrected")]
    notes = {"a": [("2019-01-01", "Correction: PSA 4.5 ng/mL."), ("2023-01-01", "PSA 9 ng/mL.")]}
    assert ward.run(FOLLOW_UP, notes)["a"]["psa"] == "9"

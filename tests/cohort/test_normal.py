import json

import pyarrow.parquet as pq
import pytest

import recipe
from recipe.kinds.cohort.mentions import finder_settings
from recipe.kinds.cohort.settings import CohortRecipe, Criterion

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"
LIVER = """
task: cohort
criteria:
  asat: {terms: ASAT, value: {unit: U/L, max: 2.5 x ULN, normal: {high: 100}}}
  alat: {terms: ALAT, value: {unit: U/L, max: 2.5 x ULN, normal: {high: 40}}}
  ggt: {terms: GGT, value: {unit: U/L, max: ULN}}
  hb: {terms: Hb, value: {unit: g/dL, min: LLN, max: 18, normal: hémoglobine}}
  creatinine: {terms: créatinine, value: {unit: mg/dL, max: 1.5 x ULN}}
"""
RANGES = {
    "ASAT": {"high": {"female": 30, "male": 40}, "unit": "UI/L"},
    "Hemoglobine": {"low": 120, "high": 160, "unit": "g/L"},
}
CASES = {
    "own range": ("ASAT 120 UI/L (N < 50)", "asat", MET),
    "own range, over": ("ASAT 60 UI/L (N < 20)", "asat", NOT_MET),
    "woman": ("ASAT 90 UI/L", "asat", NOT_MET),
    "man": ("ASAT 90 UI/L", "asat", MET),
    "no sex": ("ASAT 90 UI/L", "asat", UNKNOWN),
    "no sex, low": ("ASAT 70 UI/L", "asat", MET),
    "multiple": ("ASAT à 3N", "asat", NOT_MET),
    "multiple over the site's": ("ASAT 120 UI/L (2N)", "asat", MET),
    "bound": ("ASAT < 2,5 x LSN", "asat", MET),
    "bound across": ("ASAT < 3 x LSN", "asat", UNKNOWN),
    "recipe": ("ALAT 100 UI/L", "alat", MET),
    "recipe, over": ("ALAT 101 UI/L", "alat", NOT_MET),
    "no range": ("GGT 5 UI/L", "ggt", UNKNOWN),
    "none needed": ("GGT à 2N", "ggt", NOT_MET),
    "lower": ("Hb 11,9 g/dL", "hb", NOT_MET),
    "own lower": ("Hb 11,9 g/dL (N 11,5-15)", "hb", MET),
    "multiple as an amount": ("Hb à 1,2 fois la normale", "hb", NOT_MET),
    "at the limit": ("Créatinine 1,8 mg/dL (réf 0,6-1,2)", "creatinine", MET),
}


def test_the_normal_is_the_notes_then_the_sites_then_the_recipes(ward):
    notes = {person: text for person, (text, _, _) in CASES.items()}
    persons = [("woman", "1960", "F"), ("man", "1960", "M")]
    found = ward.run(LIVER, notes, persons=persons, language="fr", normal_ranges=RANGES)
    assert {person: (text, name, found[person][name]) for person, (text, name, _) in CASES.items()} == CASES

    mentions = {row["person_id"]: row for row in pq.read_table(ward.out / "mentions.parquet").to_pylist()}
    applied = {person: (mentions[person]["normal_high"], mentions[person]["normal_from"]) for person in mentions}
    assert [applied[person] for person in ("own range", "woman", "recipe", "no range")] == [
        (50, "note"),
        (30, "site"),
        (40, "recipe"),
        (None, None),
    ]
    assert "3 x ULN of 30, from the site file" in repr(recipe.explain(ward.out, "woman"))
    assert "3 x ULN, as the note says" in repr(recipe.explain(ward.out, "multiple"))

    [warning] = [one for one in recipe.validate(ward.folder / "site.yaml").problems if one.code == "no-normal-range"]
    assert warning.place == "criterion ggt"
    assert "1 of its 2 values have no ULN" in warning.message
    assert '{"ggt": {high: NUMBER, unit: "U/L"}}' in warning.message


def test_events_bring_their_own_range_from_a_table_omop_and_fhir(ward):
    criteria = """
    task: cohort
    criteria: {c: {event: measurement, value: {unit: mg/dL, molar_mass: 113.12, max: 1.5 x ULN}}}
    """
    expected = {
        "columns": MET,
        "text": NOT_MET,
        "site": NOT_MET,
        "unreadable": MET,
        "omop": MET,
        "fhir": MET,
        "fhir target": NOT_MET,
    }
    site = ward.write(criteria, dict.fromkeys(expected, "Seen."), normal_ranges={"c": {"high": 1, "unit": "mg/dL"}})
    header = ("person_id", "event_date", "value", "unit", "normal_low", "normal_high", "REF")
    ward.table(
        "lab",
        header,
        ("columns", "2023-01-01", "150", "umol/L", "60", "110"),
        ("text", "2023-01-01", "1.3", "mg/dL", "", "", "0,5 - 0,8"),
        ("site", "2023-01-01", "150", "umol/L"),
        ("unreadable", "2023-01-01", "1.4", "mg/dL", "", "", "see comment"),
    )
    (ward.folder / "omop").mkdir()
    (ward.folder / "omop" / "measurement.csv").write_text(
        "person_id,measurement_date,measurement_concept_id,value_as_number,unit_source_value,range_low,range_high\n"
        "omop,2023-01-01,1,1.8,mg/dL,0.6,1.2\n"
    )
    observations = [
        {
            "resourceType": "Observation",
            "id": str(number),
            "status": "final",
            "subject": {"reference": f"Patient/{person}"},
            "effectiveDateTime": "2023-01-01",
            "valueQuantity": {"value": 1.7, "unit": "mg/dL"},
            "referenceRange": [{"high": {"value": 110, "unit": "umol/L"}, **meaning}],
        }
        for number, (person, meaning) in enumerate([("fhir", {}), ("fhir target", {"type": {"text": "Therapeutic"}})])
    ]
    (ward.folder / "Observation.ndjson").write_text("\n".join(map(json.dumps, observations)))
    with site.open("a") as file:
        file.write(
            "events:\n- {source: lab.csv, event_type: measurement, columns: {normal_range: REF}}\n"
            "- {source: omop, format: omop, domains: measurement}\n- {source: Observation.ndjson, format: fhir}\n"
        )
    done = recipe.run(site, ward.out)
    assert {row["person_id"]: row["status"] for row in ward.rows("results")} == expected
    assert "unreadable-normal-range" in json.dumps(done.manifest)


def test_a_sites_range_in_a_unit_that_does_not_convert_is_an_error(ward):
    site = ward.write(LIVER, {"p": "ASAT 85 UI/L"}, language="fr", normal_ranges={"ASAT": {"high": 35, "unit": "mg/L"}})
    errors = [(one.code, one.place) for one in recipe.validate(site).problems if one.severity == "error"]
    assert errors == [("normal-range-unit", "normal_ranges, asat")]


def with_value(**value):
    return CohortRecipe(name="a", task="cohort", criteria={"c": {"terms": "ALT", "value": {"unit": "U/L", **value}}})


def test_spellings_give_one_recipe_and_a_multiplier_needs_no_new_search():
    spellings = ["1.5 x ULN", "1.5×ULN", "1,5 N", "1.5 times the upper normal", "1,5 x LSN", "1.5 uln", "ULN*1.5"]
    assert len({with_value(max=typed).content_hash() for typed in spellings}) == 1
    first = with_value(max="1.5 x ULN")
    assert CohortRecipe.model_validate(first.model_dump(mode="json", by_alias=True)) == first
    assert finder_settings(first) == finder_settings(with_value(min="LLN", max="3 x ULN", normal={"high": 40}))
    assert first.content_hash() != with_value(max="3 x ULN").content_hash()
    assert "normal" not in with_value(max=40).criteria["c"].value.model_dump()


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        ({"value": {"unit": "U/L", "max": "N"}}, "upper or the lower limit of normal"),
        ({"value": {"unit": "U/L", "max": "nan"}}, "must be a number"),
        ({"value": {"max": "2 x ULN"}}, "needs the measure's unit"),
        ({"value": {"unit": "U/L", "min": "3 x ULN", "max": "ULN"}}, "lower limit is over"),
        ({"value": {"unit": "U/L", "min": "ULN", "max": "LLN"}}, "lower limit is over"),
        ({"value": {"unit": "U/L", "max": 40, "normal": "ALT"}}, "normal goes with"),
        ({"value": {"unit": "U/L", "max": "ULN", "normal": {"high": 4, "unit": "g/L"}}}, "does not convert"),
        ({"value": {"unit": "U/L", "max": "ULN", "normal": {"low": 40, "high": 4}}}, "low must be under high"),
    ],
)
def test_a_limit_that_cannot_be_meant_is_refused(criterion, message):
    with pytest.raises(ValueError, match=message):
        Criterion(terms="ALT", **criterion)

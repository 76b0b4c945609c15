"""Whole runs on the two standards."""

import base64
import json

import pytest

import recipe
from recipe.text.quantities.units import known_unit
from recipe_adapters.errors import RecipeError
from recipe_adapters.sources.omop.known_concepts import UNITS

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"


def run(ward, criteria, people, files, **site):
    """Each criterion's statuses, in the order of `people`."""
    path = ward.write(f"task: cohort\ncriteria: {criteria}", dict.fromkeys(people, "Seen."))
    (ward.folder / "export").mkdir(exist_ok=True)
    for name, content in files.items():
        (ward.folder / "export" / name).write_text(content)
    kept = [line for line in path.read_text().splitlines() if line.partition(":")[0] not in site]
    path.write_text("\n".join([*kept, *(f"{key}: {value}" for key, value in site.items())]))
    recipe.run(path, ward.out)
    statuses = {}
    for row in sorted(ward.rows("results"), key=lambda row: row["person_id"]):
        statuses.setdefault(row["criterion"], []).append(row["status"])
    return statuses


def resource(kind, person, **fields):
    return json.dumps({"resourceType": kind, "id": person, "subject": {"reference": f"Patient/{person}"}} | fields)


def codes(*pairs):
    return {"coding": [{"system": system, "code": code} for system, code in pairs]}


def test_fhir(ward):
    attachment = {"data": base64.b64encode(b"Infarction on 09/15/2020.").decode()}
    stay = {"period": {"start": "2020-09-01", "end": "2020-09-20"}}
    diabetes = codes(("http://snomed.info/sct", "44054006"), ("http://hl7.org/fhir/sid/icd-10", "E11.9"))
    condition = {"code": diabetes, "onsetAge": {"value": 40}, "recordedDate": "2020-01-01"}
    systolic = {"code": codes(("l", "8480-6")), "valueQuantity": {"value": 162, "code": "mm[Hg]"}}
    ejection = {"low": {"value": 30, "unit": "%"}, "high": {"value": 35, "unit": "%"}}
    resources = [
        resource("DocumentReference", "a", content=[{"attachment": attachment}], context=stay),
        resource("DiagnosticReport", "b", presentedForm=[attachment], issued="2020-09-20"),
        resource("Condition", "a", **condition),
        resource("Condition", "b", **condition, verificationStatus=codes(("s", "differential"))),
        resource("Observation", "a", issued="2020", component=[systolic]),
        resource("Observation", "b", issued="2020", code=codes(("l", "ef")), valueRange=ejection),
    ]
    criteria = """{
        recent: {terms: infarction, within: 6 months},
        prefix: {event: condition, codes: E11*},
        system: {event: condition, codes: "http://hl7.org/fhir/sid/icd-10|E119"},
        url: {event: condition, codes: h*},
        pressure: {event: measurement, codes: 8480-6, value: {unit: mmHg, min: 140}},
        ejection: {event: measurement, codes: ef, value: {unit: "%", max: 40}}}"""
    source = "{source: export, format: fhir}"
    assert run(ward, criteria, "ab", {"a.ndjson": "\n".join(resources)}, notes=source, events=source) == {
        "recent": [MET, MET],
        "prefix": [MET, NOT_MET],
        "system": [MET, NOT_MET],
        "url": [NOT_MET, NOT_MET],
        "pressure": [MET, UNKNOWN],
        "ejection": [UNKNOWN, MET],
    }


HEADER = "person_id,measurement_date,measurement_concept_id,operator_concept_id,value_as_number,unit_concept_id\n"
OMOP = "{source: export, format: omop}"
CREATININE = "creatinine: {event: measurement, codes: concept|2, value: {unit: mg/dL, molar_mass: 113.12, min: 1.5}}"


def test_omop(ward):
    files = {
        "measurement_part1.csv": f"{HEADER}a,2020-01-01,1,4171756,6.5,8554\nb,2020-01-01,1,4171755,6.5,8554\n"
        "c,2020-01-01,1,4171754,6.5,8554\n",
        "measurement_part2.csv": f"{HEADER}a,2020-01-01,2,,70,8749\nb,2020-01-01,2,,170,8749\n"
        "c,2020-01-01,2,4171756,1e-05,8840\n",
    }
    criteria = f"""{{{CREATININE}, c: {{event: measurement, codes: C*}},
        hba1c: {{event: measurement, codes: concept|1, value: {{unit: "%", min: 6.5}}}}}}"""
    assert run(ward, criteria, "abc", files, events=OMOP) == {
        "hba1c": [NOT_MET, MET, UNKNOWN],
        "creatinine": [NOT_MET, MET, NOT_MET],
        "c": [NOT_MET] * 3,
    }


def test_an_unknown_unit_is_not_the_recipes(ward):
    files = {"measurement.csv": HEADER + "a,2020-01-01,2,,70,5\n" * 2}
    with pytest.raises(RecipeError, match="unit"):
        run(ward, f"{{{CREATININE}}}", "a", files, events=OMOP)


def test_every_built_in_unit_converts():
    assert [unit for unit in UNITS.values() if not known_unit(unit)] == []

"""FHIR and OMOP."""

import base64
import json

import pytest

SUBJECT = {"subject": {"reference": "Patient/1"}}


def fhir(read, resources, table, keys=""):
    entries = [{"fullUrl": f"urn:uuid:{i}", "resource": resource} for i, resource in enumerate(resources)]
    files = {"f/SECRET.json": json.dumps({"resourceType": "Bundle", "entry": entries})}
    return read(files, f"timezone: Europe/Paris\n{table}: {{source: f, format: fhir, {keys}}}", table)


def attachment(content_type, content):
    return {"attachment": {"contentType": content_type, "data": base64.b64encode(content).decode()}}


def note(*content, **fields):
    content = content or [attachment("text/plain", b"text")]
    return {"resourceType": "DocumentReference", "id": "n", "content": content} | SUBJECT | fields


def event(kind, **fields):
    return {"resourceType": kind, "code": {"coding": [{"system": "s", "code": "1"}]}} | SUBJECT | fields


def test_note_statuses(read):
    notes = [note(status="current"), note(status="superseded"), note(status="current", docStatus="entered-in-error")]
    found = fhir(read, notes, "notes")
    assert (found.counts.used, found.counts.reasons) == (1, {"status-superseded": 1, "status-entered-in-error": 1})
    assert found.codes == [("status-superseded", "warning")]
    assert fhir(read, notes, "notes", "keep_superseded: true").counts.used == 2


def test_attachments(read):
    latin = attachment("text/plain; charset=iso-8859-1", "Exérèse".encode("latin-1"))
    notes = [
        {"resourceType": "Binary", "contentType": "text/html", "data": base64.b64encode(b"<p>a &lt; b").decode()},
        note(attachment("text/html", b"other"), latin),
        note({"attachment": {"url": "urn:uuid:0"}}),
        note(attachment("application/pdf", b"SECRET")),
        note({"attachment": {"data": "SECRET!"}}),
    ]
    found = fhir(read, notes, "notes")
    assert [row["text"] for row in found.rows] == ["Exérèse", "a < b"]
    assert found.counts.reasons == {"no-text-attachment": 1, "invalid-resource": 1}


def test_a_note_is_dated_by_its_visit_in_the_sites_zone(read):
    dated = note(date="2022-01-01T10:00:00Z", context={"period": {"start": "2021-06-30T22:30:00Z"}})
    assert str(fhir(read, [dated], "notes").rows[0]["note_date"]) == "2021-07-01"


@pytest.mark.parametrize(
    ("resource", "day"),
    [
        (event("Procedure", performedDateTime="2020-11"), "2020-11"),
        (event("Procedure", performedPeriod={"start": "2020-11-02", "end": "2020-11-05"}), "2020-11-02"),
        (event("Procedure", performedString="as a child"), None),
        (event("Procedure", performedAge={"value": 12}), None),
        (event("Procedure", performedRange={"low": {"value": 12}}), None),
        (event("Procedure", performedDateTime="2020", status="not-done"), None),
        (event("Observation", issued="2020-02-02", effectiveDateTime="2020-01-01"), "2020-01-01"),
        (event("Condition", recordedDate="2020-02-02"), "2020-02-02"),
        (event("Condition", recordedDate="2020-02-02", onsetAge={"value": 12}), None),
        (event("Condition", onsetDateTime="2020", verificationStatus={"coding": [{"code": "refuted"}]}), None),
        ({"resourceType": "Patient", "id": "1", "deceasedDateTime": "2021-03-04"}, "2021-03-04"),
    ],
)
def test_event_dates(read, resource, day):
    found = fhir(read, [resource], "events")
    assert ([row["event_date"] for row in found.rows], found.counts.read) == ([day] if day else [], 1)


def test_subjects(read):
    references = ["urn:uuid:0", "https://fhir.example/Patient/p/_history/2", "Group/SECRET"]
    procedures = [event("Procedure", performedDateTime="2020", subject={"reference": each}) for each in references]
    found = fhir(read, [{"resourceType": "Patient", "id": "p"}, *procedures], "events")
    assert ([row["person_id"] for row in found.rows], found.counts.reasons) == (["p", "p"], {"unknown-subject": 1})


@pytest.mark.parametrize(("code", "used"), [("4548-4", 1), ("loinc|4548*", 1), ("local|4548-4", 0), ("lo*", 0)])
def test_any_coding_matches(read, code, used):
    codings = [{"system": "local", "code": "A1C"}, {"system": "loinc", "code": "4548-4"}]
    quantity = {"comparator": "<", "value": 6.5, "unit": "%"}
    result = event("Observation", code={"coding": codings}, effectiveDateTime="2020", valueQuantity=quantity)
    found = fhir(read, [result], "events", f"codes: {{hba1c: '{code}'}}")
    assert [(row["event_type"], row["value"], row["unit"]) for row in found.rows] == [("hba1c", "<6.5", "%")] * used


@pytest.mark.parametrize("content", ['{"resourceType": "Bundle", "entry": [{"SECRET', '{"a":' * 100_000], ids=len)
def test_a_cut_or_deep_bundle(read, content):
    assert read({"f/SECRET.json": content}, "notes: {source: f, format: fhir}").codes == [("cut-file", "error")]


def test_a_bulk_file_cut_in_a_line_that_is_not_wanted(read):
    content = json.dumps(note()) + '\n{"resourceType": "Encounter", "id'
    assert read({"a.ndjson": content}, "notes: {source: a.ndjson, format: fhir}").codes == [("cut-file", "error")]


CDM = {
    "cdm/condition_occurrence.csv": "person_id,condition_concept_id,condition_start_date,condition_source_value\n"
    "1,201826.0,2020-01-01,250.00\n2,2501234,2020-01-02,C50\n",
    "cdm/measurement/0.csv": "person_id,measurement_concept_id,measurement_date,value_as_number,unit_source_value\n"
    "1,3004410,2020-01-03,6.5,%\n",
    "cdm/DEATH.csv": "person_id,death_date,cause_source_value\n2,2021-01-01,C50\n",
    "cdm/person.csv": "person_id,gender_concept_id,year_of_birth,month_of_birth\n1,8532,1961,4\n2,0,1950,\n",
}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", ["1 condition", "2 condition", "1 measurement 6.5", "2 death"]),
        ("domains: death", ["2 death"]),
        ("codes: {diabetes: 250*, cancer: C*, died: death}", ["1 diabetes", "2 cancer", "2 died"]),
        ("concepts: {diabetes: 201826, hba1c: 3004410}", ["1 diabetes", "1 hba1c 6.5"]),
    ],
)
def test_omop_events(read, keys, expected):
    found = read(CDM, f"events: {{source: cdm, format: omop, {keys}}}", "events")
    assert ["{person_id} {event_type} {value}".format(**row).removesuffix(" None") for row in found.rows] == expected
    assert found.problems == []


def test_omop_persons_keep_their_precision(read):
    found = read(CDM, "persons: {source: cdm, format: omop}", "persons")
    assert [(row["birth_date"], row["sex"]) for row in found.rows] == [("1961-04", "female"), ("1950", None)]


def test_omop_missing_table(read):
    assert read(CDM, "notes: {source: cdm, format: omop}").codes == [("missing-table", "error")]
    found = read(CDM, "events: {source: cdm, format: omop, domains: [drug, death]}", "events")
    assert found.codes == [("missing-table", "error")]

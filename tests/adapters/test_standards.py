"""FHIR."""

import base64
import gzip
import json
import tracemalloc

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
        note(attachment("audio/mpeg", b"SECRET")),
        note({"attachment": {"data": "SECRET!"}}),
    ]
    found = fhir(read, notes, "notes")
    assert [row["text"] for row in found.rows] == ["Exérèse", "a < b"]
    assert found.counts.reasons == {"no-text-attachment": 1, "invalid-resource": 1}


def test_a_note_is_dated_by_its_visit_in_the_sites_zone(read):
    dated = note(date="2022-01-01T10:00:00Z", context={"period": {"end": "2021-06-30T22:30:00Z"}})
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
        (event("Condition", recordedDate="2020-02-02", onsetAge={"value": 12}), "2020-02-02"),
        (event("Condition", recordedDate="2020-02-02", onsetString="as a child"), "2020-02-02"),
        (event("Condition", recordedDate="2020-02-02", onsetString="2015"), "2015"),
        (event("Condition", recordedDate="2020-02-02", onsetRange={"low": {"value": 12}}), "2020-02-02"),
        (event("Observation", effectiveTiming={"event": ["2020-03-02", "2020-03-01"]}), "2020-03-01"),
        (event("MedicationStatement", dateAsserted="2020-02-02"), "2020-02-02"),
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


def lines(*resources):
    return "".join(json.dumps(resource) + "\n" for resource in resources)


def bulk(read, files, table="notes", keys="", source="f"):
    """`files` has the resources, or else the bytes, of each file under f/."""
    files = {f"f/{name}": lines(*content) if isinstance(content, list) else content for name, content in files.items()}
    return read(files, f"timezone: UTC\n{table}: {{source: '{source}', format: fhir, {keys}}}", table)


def texts(found):
    return {row["note_id"]: row["text"] for row in found.rows}


def concept(*codes):
    return {"coding": [dict(zip(("system", "code"), code.split("|"), strict=True)) for code in codes]}


def plain(text, **fields):
    return {"attachment": attachment("text/plain", text.encode())["attachment"] | fields}


def report(*content, **fields):
    forms = [each["attachment"] for each in content]
    return {"resourceType": "DiagnosticReport", "id": "r", "presentedForm": forms} | SUBJECT | fields


def binary(name, text, **fields):
    return {"resourceType": "Binary", "id": name} | plain(text)["attachment"] | fields


def link(url):
    return {"attachment": {"url": url}}


def deletion(*urls, **fields):
    entries = [{"request": {"method": "DELETE", "url": url}} for url in urls]
    return {"resourceType": "Bundle", "type": "transaction", "entry": entries} | fields


def replaces(reference):
    return [{"code": "replaces", "target": {"reference": reference}}]


def updated(time):
    return {"lastUpdated": time}


@pytest.mark.parametrize(
    ("creation", "end", "indexed", "day"),
    [
        ("2020-09-18", "2020-09-20", "2020-09-25", "2020-09-18"),
        (None, "2020-09-20", "2020-09-25", "2020-09-20"),
        (None, None, "2020-09-25", "2020-09-25"),
        (None, None, None, "2020-09-01"),
        ("2020-09", "9999-12-31", "2020-09-25", "2020-09-25"),
    ],
)
def test_a_note_is_dated_when_it_was_written(read, creation, end, indexed, day):
    dated = note(plain("a", creation=creation), date=indexed, context={"period": {"start": "2020-09-01", "end": end}})
    assert str(fhir(read, [dated], "notes").rows[0]["note_date"]) == day


def test_the_order_of_codings_means_nothing(read):
    codes = ["local|CR", "http://loinc.org|11526-1", "other|A"]
    notes = [note(type=concept(*codes)), note(type=concept(*reversed(codes)))]
    assert [row["note_type"] for row in fhir(read, notes, "notes").rows] == ["11526-1", "11526-1"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"verificationStatus": concept("a|confirmed")}, None),
        ({"verificationStatus": concept("a|1", "z|differential")}, "status-differential"),
        ({"verificationStatus": concept("a|provisional")}, "status-provisional"),
        ({"verificationStatus": {"text": "Unconfirmed"}}, "status-unconfirmed"),
        ({"intent": "order", "status": "stopped"}, None),
        ({"intent": "proposal"}, "intent-proposal"),
        ({"intent": "option"}, "intent-option"),
        ({"intent": "plan"}, "intent-plan"),
        ({"intent": "plan", "reportedBoolean": True}, None),
    ],
)
def test_only_facts_are_events(read, fields, reason):
    kind = "MedicationRequest" if "intent" in fields else "Condition"
    found = fhir(read, [event(kind, authoredOn="2020", recordedDate="2020", **fields)], "events")
    assert (found.counts.used, list(found.counts.reasons)) == ((0, [reason]) if reason else (1, []))


def ucum(value, code, **fields):
    return {"value": value, "code": code, "system": "http://unitsofmeasure.org"} | fields


@pytest.mark.parametrize(
    ("result", "value", "unit"),
    [
        ({"valueQuantity": ucum(70, "umol/L", unit="micromoles par l.")}, "70", "umol/L"),
        ({"valueQuantity": ucum(70, "{copies}/mL", unit="copies/mL")}, "70", "copies/mL"),
        ({"valueQuantity": {"value": 70, "unit": "µmol/L", "code": "258814008"}}, "70", "µmol/L"),
        ({"valueRange": {"low": ucum(55, "%"), "high": ucum(60, "%")}}, "55-60", "%"),
        ({"valueRange": {"low": ucum(55, "%")}}, ">=55", "%"),
        ({"valueRatio": {"numerator": ucum(60, "mg"), "denominator": ucum(2, "g")}}, "30", "mg/g"),
        ({"valueRatio": {"numerator": {"value": 1}, "denominator": {"value": 64}}}, "1:64", None),
    ],
)
def test_results(read, result, value, unit):
    (row,) = fhir(read, [event("Observation", issued="2020", **result)], "events").rows
    assert (row["event_type"], row["value"], row["unit"]) == ("measurement", value, unit)


def test_each_component_is_an_event(read):
    sides = [("l|8480-6", 162), ("l|8462-4", 93)]
    components = [{"code": concept(code), "valueQuantity": ucum(value, "mm[Hg]")} for code, value in sides]
    found = fhir(read, [event("Observation", issued="2020", component=components)], "events", "domains: measurement")
    assert [(row["code"], row["value"]) for row in found.rows] == [("8480-6", "162"), ("8462-4", "93")]


def test_reports_are_notes(read):
    scan = attachment("image/tiff", b"II*")
    resources = [
        report(plain("Carcinoma."), id="n", conclusion="Malignant."),
        note(),
        report(id="short", conclusion="Benign."),
        report(scan, id="scan"),
        report(id="laboratory"),
        report(plain("Wrong."), id="wrong", status="entered-in-error"),
    ]
    found = fhir(read, resources, "notes")
    assert texts(found) == {"DiagnosticReport/n": "Carcinoma.", "n": "text", "short": "Benign."}
    assert found.counts.reasons == {"scan-without-text": 1, "status-entered-in-error": 1}


@pytest.mark.parametrize(("status", "kept"), [("current", "n"), ("superseded", "r")])
def test_a_note_in_a_document_and_in_a_report_is_read_once(read, status, kept):
    files = {
        "a.ndjson": [
            report(plain("Clear."), issued="2020-01-02"),
            report(plain("Clear."), id="later", issued="2021-01-01"),
            report(plain("Clear."), id="other", subject={"reference": "Patient/2"}),
        ],
        "b.ndjson": [note(link("Binary/b"), status=status, date="2020-01-01"), binary("b", "Clear.")],
    }
    found = bulk(read, files)
    assert (set(texts(found)), found.counts.reasons) == ({kept, "later", "other"}, {"withdrawn-copy": 1})


def test_attachments_of_one_type_are_pages_and_others_are_renditions(read):
    html = attachment("text/html", b"<p>whole</p>")
    notes = [
        note(plain("one"), html, plain("two"), plain("two"), id="pages"),
        note(plain(" "), html, id="empty"),
        note(plain("one"), link("https://elsewhere.example/2"), html, id="absent"),
        note(plain("", data="?"), attachment("application/rtf", rb"{\rtf1 caf\'e9}"), id="broken"),
        note(plain("yes", language="en-US"), plain("oui", language="fr"), id="translated"),
    ]
    expected = {"pages": "one\ntwo", "empty": "whole", "absent": "whole", "broken": "café", "translated": "oui"}
    assert texts(fhir(read, notes, "notes")) == expected


@pytest.mark.parametrize("source", ["f", "f/DocumentReference.ndjson", "f/Doc*"])
def test_binaries_and_deletions_in_other_files(read, source):
    urls = ["Binary/a", "https://fhir.example/r4/Binary/b", "Binary/b/_history/1", "Binary/none", "Binary/a"]
    binaries = lines(
        binary("b", "new", meta={"versionId": "2"}), binary("b", "old", meta={"versionId": "1"}), binary("a", "é")
    )
    files = {
        "DocumentReference.ndjson": [note(link(url), id=str(i)) for i, url in enumerate(urls)],
        "z.Binary.ndjson.gz": gzip.compress(binaries.encode()),
        "deleted/Bundle.000.ndjson": [deletion("DocumentReference/4")],
    }
    found = bulk(read, files, source=source)
    assert texts(found) == {"0": "é", "1": "new", "2": "old"}
    assert found.counts.reasons == {"no-text-attachment": 1, "withdrawn-deleted": 1}


def test_binaries_are_not_held_in_memory(read, tmp_path):
    (tmp_path / "f").mkdir()
    with (tmp_path / "f/Binary.ndjson").open("w") as file:
        file.writelines(lines(binary(str(i), "word " * 20_000)) for i in range(300))
    tracemalloc.start()
    found = bulk(read, {"a.ndjson": [note(link("Binary/7"))]})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.counts.used, peak < 20_000_000) == (1, True)


def test_an_attachment_is_a_file_of_the_export_and_of_nowhere_else(read, tmp_path):
    (tmp_path / "outside.txt").write_text("SECRET")
    urls = ["files/a%20b.html", "../outside.txt", str(tmp_path / "outside.txt")]
    files = {"a.ndjson": [note(link(url), id=url) for url in urls], "files/a b.html": b"<p>a &lt; b"}
    assert texts(bulk(read, files)) == {urls[0]: "a < b"}


def test_medications_in_other_files(read):
    requests = [
        event("MedicationRequest", authoredOn="2020", medicationReference={"reference": f"Medication/{name}"})
        for name in "abc"
    ]
    medications = [
        {"resourceType": "Medication", "id": "a", "code": concept("atc|A10BA02")},
        {"resourceType": "Medication", "id": "b", "ingredient": [{"itemCodeableConcept": concept("atc|B01")}]},
    ]
    found = bulk(read, {"a.ndjson": requests, "b.ndjson": medications}, "events")
    assert [row["code"] for row in found.rows] == ["A10BA02", "B01"]
    assert found.counts.reasons == {"unknown-medication": 1}


@pytest.mark.parametrize("table", ["notes", "events", "persons"])
def test_a_deleted_patient_leaves_nothing(read, table):
    resources = []
    for name in "12":
        subject = {"reference": f"Patient/{name}"}
        resources += [{"resourceType": "Patient", "id": name, "deceasedDateTime": "2021"}, note(subject=subject)]
        resources += [event("Condition", recordedDate="2020", subject=subject)]
    found = bulk(read, {"a.ndjson": resources, "deleted/a.ndjson": [deletion("Patient/1")]}, table)
    assert {row["person_id"] for row in found.rows} == {"2"}


def test_a_resource_written_after_its_deletion_stands(read):
    notes = [note(id="a", meta=updated("2020-01-01T00:00:00Z")), note(id="b", meta=updated("2022-01-01T00:00:00Z"))]
    gone = deletion("DocumentReference/a", "DocumentReference/b", meta=updated("2021-01-01T00:00:00Z"))
    assert list(texts(bulk(read, {"a.ndjson": notes, "deleted/a.ndjson": [gone]}))) == ["b"]


def test_a_deletion_by_search_is_refused(read):
    found = bulk(read, {"a.ndjson": [note(), deletion("Patient?identifier=http://a.example/Ids/SECRET")]})
    assert found.codes == [("unknown-deletion", "error")]


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_the_latest_version_wins(read, names):
    old = updated("2020-01-01T12:00:00+02:00")
    new = updated("2020-01-01T11:00:00Z")
    condition = event("Condition", id="c", recordedDate="2020")
    files = {
        f"{names[0]}/x.ndjson": [note(plain("old"), meta=old), condition | {"meta": old}],
        f"{names[1]}/x.ndjson": [
            note(plain("new"), meta=new),
            condition | {"meta": new, "verificationStatus": concept("s|refuted")},
        ],
    }
    assert [row["text"] for row in bulk(read, files).rows] == ["new"]
    assert bulk(read, files, "events").rows == []


@pytest.mark.parametrize("keys", ["", "keep_superseded: true"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_replaced_note_is_withdrawn(read, order, keys):
    identifier = {"system": "s", "value": "7"}
    notes = [
        note(id="first"),
        note(id="second", status="superseded", relatesTo=replaces("DocumentReference/first")),
        note(id="third", relatesTo=replaces("https://fhir.example/DocumentReference/second/_history/1")),
        note(id="named", masterIdentifier=identifier),
        note(
            id="renamed",
            identifier=[identifier],
            relatesTo=[{"code": "replaces", "target": {"identifier": identifier}}],
        ),
        note(id="kept"),
        note(id="mistake", status="entered-in-error", relatesTo=replaces("DocumentReference/kept")),
        note(id="addendum", relatesTo=[{"code": "appends", "target": {"reference": "DocumentReference/kept"}}]),
    ]
    found = bulk(read, {f"{i}.ndjson": [each] for i, each in enumerate(notes[::order])}, keys=keys)
    assert set(texts(found)) == {"third", "renamed", "kept", "addendum"}
    assert found.counts.reasons == {"withdrawn-replaced": 3, "status-entered-in-error": 1}


@pytest.mark.parametrize("table", ["notes", "events"])
@pytest.mark.parametrize("junk", [None, 7, "SECRET", [], ["SECRET"], {"a": []}, [{"attachment": {"data": ["a"]}}]])
def test_any_element_can_be_malformed(read, table, junk):
    names = ["id", "meta", "subject", "content", "presentedForm", "conclusion", "relatesTo", "identifier", "type"]
    names += ["status", "category", "context", "date", "code", "component", "valueRatio", "effectivePeriod", "intent"]
    resources = [each | {name: junk} for name in names for each in (note(), report(plain("a"), issued="2020-01-01"))]
    resources.append(note(id="good", relatesTo=replaces("DocumentReference/x")))
    assert bulk(read, {"a.ndjson": resources}, table).counts.used


@pytest.mark.parametrize(("value", "used"), [("11526-1", 1), ("local|CR", 1), ("pathology", 1), ("SP", 1), ("lo*", 0)])
def test_a_filter_matches_any_coding_of_a_note_or_of_its_copy(read, value, used):
    resources = [
        note(type=concept("local|CR") | {"text": "Pathology"}),
        report(plain("text"), code=concept("http://loinc.org|11526-1"), category=[concept("v2|SP")]),
    ]
    assert fhir(read, resources, "notes", f"where: {{note_type: '{value}'}}").counts.used == used


def test_a_broken_line_of_deletions_is_an_error(read):
    files = {"a.ndjson": [note()], "deleted/a.ndjson": b'{"resourceType": "Bundle",}\n'}
    assert bulk(read, files).codes == [("invalid-json", "error")]

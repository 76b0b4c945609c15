"""What one FHIR resource gives: a note, an event or a person."""

import base64
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from recipe_adapters.site import EventSource, NoteSource, Source
from recipe_adapters.sources.document_text import Kind, document_text
from recipe_adapters.sources.rows import BadRow, SkippedRow, SourceError

Resource = dict[str, Any]
Resources = dict[str, Resource]  # those of the same bundle, by the references that can name them
Row = dict[str, Any]


class _Event(NamedTuple):
    domain: str
    code: str
    when: str  # the name before [x]
    recorded: str = ""  # stands in when there is no `when` of any type


_EVENTS = {
    "Procedure": _Event("procedure", "code", "performed"),
    "Condition": _Event("condition", "code", "onset", "recordedDate"),
    "Observation": _Event("observation", "code", "effective", "issued"),
    "DiagnosticReport": _Event("observation", "code", "effective", "issued"),
    "Immunization": _Event("drug", "vaccineCode", "occurrence"),
    "MedicationAdministration": _Event("drug", "medicationCodeableConcept", "effective"),
    "MedicationStatement": _Event("drug", "medicationCodeableConcept", "effective"),
    "MedicationRequest": _Event("drug", "medicationCodeableConcept", "authoredOn"),
}
_DID_NOT_HAPPEN = {"entered-in-error", "not-done", "not-taken", "cancelled", "refuted", "draft", "intended"}
_DID_NOT_HAPPEN |= {"preparation", "registered"}
_RENDITIONS: dict[str, Kind] = {  # the first that a note has is read
    "text/plain": "txt",
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
}
_PATIENT = re.compile(r"(?:.*/)?Patient/([^/?]+)(?:/_history/[^/]+)?")


class Unusable(Exception):
    """The resource is set aside. With no message, it is only counted."""

    def __init__(self, kind: type[BadRow], code: str, message: str = "") -> None:
        self.kind, self.code, self.message = kind, code, message


class ResourceReader(NamedTuple):
    types: Collection[str]
    fields: Sequence[str]
    read: Callable[[Resource, str, Resources], Row | None]  # None when the resource is no row at all


def resource_reader(source: Source) -> ResourceReader:
    if isinstance(source, NoteSource):
        fields = ["person_id", "note_id", "text", "note_date", "note_type", "status"]
        return ResourceReader(["DocumentReference"], fields, partial(_note, source))
    if isinstance(source, EventSource):
        fields = ["person_id", "event_type", "event_date", "code", "value", "unit", "status", "resource"]
        return ResourceReader([*_EVENTS, "Patient"], fields, partial(_event, source))
    return ResourceReader(["Patient"], ["person_id", "birth_date", "sex"], _person)


def _person(patient: Resource, url: str, _: Resources) -> Row:
    return {"person_id": _id(patient, url), "birth_date": patient.get("birthDate"), "sex": patient.get("gender")}


def _note(source: NoteSource, document: Resource, url: str, linked: Resources) -> Row:
    status = document.get("status")
    if "entered-in-error" in (status, document.get("docStatus")):
        raise Unusable(SkippedRow, "status-entered-in-error")
    if status == "superseded" and not source.keep_superseded:
        message = "a superseded note is skipped. If your server marks every older note so, set `keep_superseded: true`."
        raise Unusable(SkippedRow, "status-superseded", message)
    kind = document.get("type", {})
    return {
        "person_id": _subject(document, linked),
        "note_id": _id(document, url),
        "text": _text(document, linked, source.encoding),
        "note_date": document.get("context", {}).get("period", {}).get("start") or document.get("date"),
        "note_type": _code(kind),
        "status": status,
    }


def _event(source: EventSource, resource: Resource, url: str, linked: Resources) -> Row | None:
    type_ = resource["resourceType"]
    quantity = resource.get("valueQuantity", {})
    domain = "death" if type_ == "Patient" else "measurement" if quantity else _EVENTS[type_].domain
    if source.domains and domain not in source.domains:
        return None
    row = {"event_type": domain, "resource": type_}
    if domain == "death":
        row |= {"person_id": _id(resource, url), "event_date": resource.get("deceasedDateTime"), "code": domain}
        return row if row["event_date"] or resource.get("deceasedBoolean") else None
    status = _code(resource.get("verificationStatus", {})) or resource.get("status")
    if status in _DID_NOT_HAPPEN or resource.get("doNotPerform"):
        raise Unusable(SkippedRow, f"status-{status if status in _DID_NOT_HAPPEN else 'not-done'}")
    concept = _concept(resource, linked)
    codings = (coding for coding in concept.get("coding", []) if "code" in coding)
    return row | {
        "person_id": _subject(resource, linked),
        "event_date": _date(resource),
        "code": _code(concept),
        "aliases": "\n".join(f"{each['code']}\n{each.get('system', '')}|{each['code']}" for each in codings),
        "value": _value(resource),
        "unit": quantity.get("unit") or quantity.get("code"),
        "status": status,
    }


def _id(resource: Resource, url: str) -> str:
    """In a transaction, a new resource may have only its fullUrl."""
    return str(resource.get("id") or url.removeprefix("urn:uuid:"))


def _subject(resource: Resource, linked: Resources) -> str:
    reference = (resource.get("subject") or resource.get("patient") or {}).get("reference", "")
    if linked.get(reference, {}).get("resourceType") == "Patient":
        return _id(linked[reference], reference)
    if found := _PATIENT.fullmatch(reference):
        return found[1]
    message = "its subject is neither Patient/ID nor a Patient of its bundle, so it is set aside. Check the export."
    raise Unusable(BadRow, "unknown-subject", message)


def _follow(reference: str, resource: Resource, linked: Resources) -> Resource:
    contained = {f"#{inner.get('id')}": inner for inner in resource.get("contained", [])}
    return contained.get(reference) or linked.get(reference, {})


def _code(concept: Resource) -> Any:
    return next((coding["code"] for coding in concept.get("coding", []) if "code" in coding), concept.get("text"))


def _concept(resource: Resource, linked: Resources) -> Any:
    if "medicationReference" not in resource:
        return resource.get(_EVENTS[resource["resourceType"]].code, {})
    if medication := _follow(resource["medicationReference"].get("reference", ""), resource, linked):
        return medication.get("code", {})
    message = "its Medication is outside its bundle, so it is skipped. Export drugs with their codes inline."
    raise Unusable(SkippedRow, "unknown-medication", message)


def _date(resource: Resource) -> Any:
    """An age, a range of ages or free text is no date, and the day it was recorded does not stand in for it."""
    event = _EVENTS[resource["resourceType"]]
    when = next((value for key, value in resource.items() if key.startswith(event.when)), None)
    if when is None:
        return resource.get(event.recorded)
    if isinstance(when, dict):
        return when.get("start") or when.get("end")
    return when if re.fullmatch(r"\d{4}(-\d\d(-\d\d(T.*)?)?)?", when) else None


def _value(resource: Resource) -> Any:
    quantity = resource.get("valueQuantity", {})
    if "value" in quantity:
        return f"{quantity.get('comparator', '')}{quantity['value']}"
    plain = (resource[key] for key in ("valueString", "valueInteger", "valueBoolean") if key in resource)
    return next(plain, _code(resource.get("valueCodeableConcept", {})))


def _text(document: Resource, linked: Resources, encoding: str | None) -> str:
    attachments = [content.get("attachment", {}) for content in document.get("content", [])]
    inline = [_follow(each.get("url", ""), document, linked) | each for each in attachments]  # a url can name a Binary
    for media_type, kind in _RENDITIONS.items():
        for attachment in inline:
            content_type = attachment.get("contentType", "text/plain").lower()
            if "data" in attachment and content_type.partition(";")[0].strip() == media_type:
                charset = re.search(r'charset\s*=\s*"?([\w-]+)', content_type)
                content = base64.b64decode("".join(attachment["data"].split()), validate=True)
                try:
                    return document_text(content, kind, charset[1] if charset else encoding)
                except SourceError as error:
                    raise Unusable(BadRow, error.code, f"an attachment is set aside: {error.message}") from None
    message = (
        "a note has no text, HTML or docx attachment inline, so it is skipped. Export attachments with their data."
    )
    raise Unusable(SkippedRow, "no-text-attachment", message)

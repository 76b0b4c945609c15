"""Events: what was diagnosed, done, given or measured, and deaths."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from recipe_adapters.rows import SkippedRow
from recipe_adapters.site import EventSource
from recipe_adapters.sources.fhir.elements import Resource, Row, Unusable, code_spellings, codings_of, main_code
from recipe_adapters.sources.fhir.entries import FhirEntry
from recipe_adapters.sources.fhir.export import FhirExport
from recipe_adapters.sources.fhir.values import MEASURED, NORMAL_FIELDS, normal_of, result_of


class _Elements(NamedTuple):
    """Where a type of resource keeps what an event needs."""

    domain: str
    code: str
    when: str  # the name before [x]
    recorded: str = ""  # stands in when `when` gives no date


_EVENTS = {
    "Procedure": _Elements("procedure", "code", "performed"),
    "Condition": _Elements("condition", "code", "onset", "recordedDate"),
    "Observation": _Elements("observation", "code", "effective", "issued"),
    "DiagnosticReport": _Elements("observation", "code", "effective", "issued"),
    "Immunization": _Elements("drug", "vaccineCode", "occurrence", "recorded"),
    "MedicationAdministration": _Elements("drug", "medicationCodeableConcept", "effective"),
    "MedicationStatement": _Elements("drug", "medicationCodeableConcept", "effective", "dateAsserted"),
    "MedicationRequest": _Elements("drug", "medicationCodeableConcept", "authoredOn"),
}
TYPES = (*_EVENTS, "Patient")
FIELDS = ("person_id", "event_type", "event_date", "code", "value", "unit", *NORMAL_FIELDS, "status", "resource")

_DID_NOT_HAPPEN = {"entered-in-error", "not-done", "not-taken", "cancelled", "refuted"}
_NOT_YET = {"draft", "intended", "preparation", "registered"}
_UNCERTAIN = {"differential", "provisional", "unconfirmed"}
_NO_FACT = _DID_NOT_HAPPEN | _NOT_YET | _UNCERTAIN
_NO_ORDER = {"proposal", "plan", "option"}
_DATE_TIME = re.compile(r"\d{4}(-\d\d(-\d\d(T.*)?)?)?")


class Events:
    def __init__(self, source: EventSource, export: FhirExport) -> None:
        self._domains = source.domains
        self._export = export

    def read(self, entry: FhirEntry) -> Iterator[Row]:
        """The resource's event, then one for each of its components. Raises Unusable."""
        resource = entry.resource
        if entry.type == "Patient":
            yield from self._death(entry)
            return
        parts = [resource, *(resource.get("component") or ())]
        parts = [part for part in parts if self._is_wanted(_domain(entry, part))]
        if not parts:
            return
        self._export.require_current(entry)
        _require_fact(resource)
        shared = {
            "person_id": self._export.patient_of(entry),
            "event_date": _date(entry),
            "status": main_code(resource.get("verificationStatus") or {}) or resource.get("status"),
            "resource": entry.type,
        }
        for part in parts:
            concept = self._concept(entry, part)
            result = result_of(part)
            yield shared | {
                "event_type": _domain(entry, part),
                "code": main_code(concept),
                "aliases": "\n".join(code_spellings(concept)),
                "value": result.value,
                "unit": result.unit,
                **normal_of(part),
            }

    def _is_wanted(self, domain: str) -> bool:
        return not self._domains or domain in self._domains

    def _death(self, patient: FhirEntry) -> Iterator[Row]:
        day = patient.resource.get("deceasedDateTime")
        if self._is_wanted("death") and (day or patient.resource.get("deceasedBoolean")):
            self._export.require_current(patient)
            yield {
                "person_id": patient.id,
                "event_type": "death",
                "event_date": day,
                "code": "death",
                "resource": "Patient",
            }

    def _concept(self, entry: FhirEntry, part: Resource) -> Resource:
        if "medicationReference" not in part:
            return part.get(_EVENTS[entry.type].code) or {}
        medication = self._export.follow(part["medicationReference"].get("reference") or "", entry)
        if not medication:
            message = "its Medication is not in the export, so it is skipped. Export the Medication resources too."
            raise Unusable(SkippedRow, "unknown-medication", message)
        return medication.get("code") or _ingredients(medication)


def _ingredients(medication: Resource) -> Resource:
    """A preparation with no code of its own answers to those of its ingredients."""
    concepts = [ingredient.get("itemCodeableConcept") or {} for ingredient in medication.get("ingredient") or ()]
    return {"coding": [coding for concept in concepts for coding in codings_of(concept)]}


def _domain(entry: FhirEntry, part: Resource) -> str:
    return "measurement" if any(map(part.get, MEASURED)) else _EVENTS[entry.type].domain


def _require_fact(resource: Resource) -> None:
    verification = resource.get("verificationStatus") or {}
    statuses = [resource.get("status"), verification.get("text")]
    statuses += [coding["code"] for coding in codings_of(verification)]
    if against := _NO_FACT.intersection(status.lower() for status in statuses if status):
        raise Unusable(SkippedRow, f"status-{min(against)}")
    if resource.get("doNotPerform"):
        raise Unusable(SkippedRow, "status-not-done")
    intent = resource.get("intent")
    # US Core writes a drug that the patient says they take as a plan that is reported.
    is_taken = intent == "plan" and (resource.get("reportedBoolean") or resource.get("reportedReference"))
    if intent in _NO_ORDER and not is_taken:
        raise Unusable(SkippedRow, f"intent-{intent}")


def _date(entry: FhirEntry) -> Any:
    """An age, a range of ages or free text is no date."""
    elements = _EVENTS[entry.type]
    when = next((value for name, value in entry.resource.items() if name.startswith(elements.when) and value), None)
    if isinstance(when, dict):  # a Period, or a Timing
        period = when.get("repeat", {}).get("boundsPeriod") or when
        when = min(when.get("event") or (), default=None) or period.get("start") or period.get("end")
    if when and _DATE_TIME.fullmatch(when):
        return when
    return entry.resource.get(elements.recorded)

"""A few made-up patients, as the mapping of a site."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import pyarrow as pa

from recipe.api.trial_setup import Resources
from recipe.core.examples import Patient
from recipe.core.typed_values import read_date
from recipe.kinds.expected import date_order_of, read_day
from recipe.kinds.kind import Kind
from recipe_adapters.lexicon import lexicon_path
from recipe_adapters.site import Site

_DAYS_IN_YEAR = 365.25
_UNTYPED = "untyped"


def site_of(kind: Kind[Any], patients: Sequence[Patient], resources: Resources) -> dict[str, Any]:
    """Patients, and the notes of each, are numbered from 1."""
    notes: dict[str, list[dict[str, Any]]] = {}  # by date order
    persons = []
    events = []
    for number, patient in enumerate(patients, 1):
        own = _notes_of(patient, kind, person=str(number))
        notes.setdefault(date_order_of(patient, kind.language), []).extend(own)
        events += _events_of(patient, kind.language, person=str(number))
        birth = _birth(patient.age, max(note["note_date"] for note in own))
        persons.append({"person_id": str(number), "birth_date": birth, "sex": patient.sex})
    recipes = [each.recipe for each in (kind, *kind.uses.values())]
    everyone = pa.Table.from_pylist(persons, _PERSONS)
    return {
        "site": "trial",
        "recipe": kind.recipe.name,
        "language": kind.language,
        "date_order": next(iter(notes)),
        "notes": [{"source": pa.Table.from_pylist(rows, _NOTES), "date_order": order} for order, rows in notes.items()],
        "persons": everyone,
        "events": [pa.Table.from_pylist(events)] if events else [],
        "patient_lists": {recipe.patients: everyone for recipe in recipes if recipe.patients},
        "note_types": _note_types({name for recipe in recipes for name in recipe.note_types}, resources.site),
        **_borrowed(resources),
    }


def _notes_of(patient: Patient, kind: Kind[Any], person: str) -> list[dict[str, Any]]:
    return [
        {
            "person_id": person,
            "note_id": str(number),
            "text": note.text,
            "note_date": note_day(patient, note.date, kind.language),
            "note_type": note.note_type or _UNTYPED,
        }
        for number, note in enumerate(patient.all_notes(), 1)
    ]


def note_day(patient: Patient, typed: str | None, language: str) -> date:
    return date.fromisoformat(read_day(typed, date_order_of(patient, language))) if typed else date.today()


def _events_of(patient: Patient, language: str, person: str) -> list[dict[str, str]]:
    return [
        {"person_id": person, "event_type": name, "event_date": read_date(day, date_order_of(patient, language))}
        for name, days in patient.events.items()
        for day in days
    ]


def _note_types(required: set[str], site: Site | None) -> dict[str, list[str]]:
    """A note may have the recipe's name for its type, or the site's. One without a type is never left out."""
    bound = {name.lower(): [name, *local] for name, local in (site.note_types if site else {}).items()}
    return bound | {name.lower(): [*bound.get(name.lower(), [name]), _UNTYPED] for name in required}


def _birth(age: int | None, day: date) -> date | None:
    """Half a year from a birthday, so that no rounding changes the age."""
    return None if age is None else day - timedelta(days=(age + 0.5) * _DAYS_IN_YEAR)


def _borrowed(resources: Resources) -> dict[str, Any]:
    site = resources.site
    if site is None:
        return {"lexicon": resources.lexicon}
    own_lexicon = lexicon_path(site).absolute() if site.lexicon or lexicon_path(site).exists() else None
    folders = {"umls": site.terminology.umls, "omop": site.terminology.omop}
    terminology = {key: site.resolve(folder).absolute() for key, folder in folders.items() if folder}
    return {
        "lexicon": resources.lexicon or own_lexicon,
        "terminology": site.terminology.model_dump() | terminology,
        "normal_ranges": {name: normal.model_dump() for name, normal in site.normal_ranges.items()},
        "resources": {"device": site.resources.device},
    }


_NOTES = pa.schema(
    {
        "person_id": pa.string(),
        "note_id": pa.string(),
        "text": pa.string(),
        "note_date": pa.date32(),
        "note_type": pa.string(),
    }
)
_PERSONS = pa.schema({"person_id": pa.string(), "birth_date": pa.date32(), "sex": pa.string()})

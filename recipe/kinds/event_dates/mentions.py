"""Every date written in a shard of notes."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.engine.jobs import Function
from recipe.text.dates import FoundDate, find_dates, is_about_relative, is_planned, sentence_around

_NEIGHBOUR = 40  # characters

MENTIONS = pa.schema(
    {
        "person_id": pa.string(),
        "note_id": pa.string(),
        "note_date": pa.date32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "date": pa.string(),
        "precision": pa.string(),
        "inferred": pa.string(),
        "planned": pa.bool_(),
        "family": pa.bool_(),
        "pasted": pa.bool_(),
    }
)


def mention_finder(model: Path | None, language: str, finder: str) -> Function:
    return lambda notes: [find_mentions(notes, language, finder)]


def find_mentions(notes: pa.Table, language: str, finder: str) -> pa.Table:
    """Sorted by patient, note and offset. `notes` holds all the notes of its patients."""
    find = _finder(finder)
    rows = []
    first_values: dict[tuple[str, str], tuple[str, str]] = {}
    oldest_first = notes.sort_by([(name, "ascending") for name in ("person_id", "note_date", "note_id")])
    columns = (oldest_first[name].to_pylist() for name in ("person_id", "note_id", "note_date", "text", "date_order"))
    for person, note, note_date, text, date_order in zip(*columns, strict=True):
        wording = ""
        for found in find(text, language, note_date, date_order):
            value, pasted = found.value, False
            if found.uses_note_date:
                # "Biopsie hier", pasted into a later note, still means the day before the note that first said so.
                wording = _wording(text, found, wording, language)
                keys = [(person, key) for key in _with_neighbours(text, found, wording, note_date, language)]
                firsts = [first_values.setdefault(key, (note, value)) for key in keys]
                value, pasted = next(((first, True) for where, first in firsts if where != note), (value, False))
                first_values.update((key, (note, value)) for key in keys if first_values[key][0] == note)
            planned = is_planned(text, found, language, note_date)
            family = is_about_relative(text, found, language)
            place = (person, note, note_date, found.start, found.end)
            rows.append((*place, value, found.precision, found.inferred, planned, family, pasted))
    mentions = table_of(rows, MENTIONS)
    return mentions.sort_by([(name, "ascending") for name in ("person_id", "note_id", "start")])


def _wording(text: str, found: FoundDate, previous: str, language: str) -> str:
    """What must be the same for a date to count as pasted: its sentence, and that of the date it counts from."""
    start, end = sentence_around(text, found.start, found.end, language)
    own = "\0".join(" ".join(part.split()) for part in (text[start : found.start], text[found.start : end]))
    return f"{hash(previous)}{own}" if found.inferred in ("previous", "implied") else own


def _with_neighbours(text: str, found: FoundDate, wording: str, note_date: date, language: str) -> list[str]:
    """Each visit types "Cure réalisée ce jour" anew, so the note's own day counts as pasted only with more text."""
    if found.inferred != "note" or found.value != note_date.isoformat():
        return [wording]
    start, end = sentence_around(text, found.start, found.end, language)
    before = " ".join(text[max(0, start - 4 * _NEIGHBOUR) : start].split())[-_NEIGHBOUR:]
    after = " ".join(text[end : end + 4 * _NEIGHBOUR].split()).lstrip(". ")[:_NEIGHBOUR]
    return [f"{side}\0{wording}" for side in (before, after) if side] or [wording]


def _finder(name: str) -> Callable[[str, str, date | None, str], list[FoundDate]]:
    if name == "edsnlp":
        from recipe.text.dates.eds import find_dates_with_edsnlp

        return find_dates_with_edsnlp
    return partial(find_dates, implied=True)

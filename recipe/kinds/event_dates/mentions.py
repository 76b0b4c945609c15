"""Every date written in a shard of notes."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.engine.jobs import Function
from recipe.find.pasted import EarlierNotes, oldest_first
from recipe.text.dates import FoundDate, find_dates, is_about_relative, is_planned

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
    earlier = EarlierNotes(language)
    in_order = oldest_first(notes)
    columns = (in_order[name].to_pylist() for name in ("person_id", "note_id", "note_date", "text", "date_order"))
    for person, note, note_date, text, date_order in zip(*columns, strict=True):
        earlier.turn_to(person, note)
        for found, first_value in earlier.as_first_written(
            text, find(text, language, note_date, date_order), note_date
        ):
            value = first_value or found.value
            pasted = first_value is not None
            planned = is_planned(text, found, language, note_date)
            family = is_about_relative(text, found, language)
            place = (person, note, note_date, found.start, found.end)
            rows.append((*place, value, found.precision, found.inferred, planned, family, pasted))
    mentions = table_of(rows, MENTIONS)
    return mentions.sort_by([(name, "ascending") for name in ("person_id", "note_id", "start")])


def _finder(name: str) -> Callable[[str, str, date | None, str], list[FoundDate]]:
    if name == "edsnlp":
        from recipe.text.dates.eds import find_dates_with_edsnlp

        return find_dates_with_edsnlp
    return partial(find_dates, implied=True)

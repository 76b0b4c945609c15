"""Every date written in a shard of notes."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from recipe.engine.workspace import read_shard, write_shard
from recipe.text.dates import FoundDate, find_dates, is_about_relative, is_planned, sentence_around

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


def write_mentions(notes: Path, language: str, finder: str, out: Path) -> None:
    write_shard(find_mentions(read_shard(notes), language, finder), out)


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
                wording = _wording(text, found, wording)
                first_note, first_value = first_values.setdefault((person, wording), (note, value))
                if first_note != note:
                    value, pasted = first_value, True
            planned = is_planned(text, found, language, note_date)
            family = is_about_relative(text, found, language)
            place = (person, note, note_date, found.start, found.end)
            rows.append((*place, value, found.precision, found.inferred, planned, family, pasted))
    mentions = pa.table(list(zip(*rows, strict=True)), MENTIONS) if rows else MENTIONS.empty_table()
    return mentions.sort_by([(name, "ascending") for name in ("person_id", "note_id", "start")])


def _wording(text: str, found: FoundDate, previous: str) -> str:
    """What must be the same for a date to count as pasted: its sentence, and that of the date it counts from."""
    start, end = sentence_around(text, found.start, found.end)
    own = "\0".join(" ".join(part.split()) for part in (text[start : found.start], text[found.start : end]))
    return f"{hash(previous)}{own}" if found.inferred in ("previous", "implied") else own


def _finder(name: str) -> Callable[[str, str, date | None, str], list[FoundDate]]:
    if name == "edsnlp":
        from recipe.text.dates.eds import find_dates_with_edsnlp

        return find_dates_with_edsnlp
    return partial(find_dates, implied=True)

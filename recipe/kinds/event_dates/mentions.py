"""Every date written in a shard of notes."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from recipe.engine.jobs import Function
from recipe.find.memos import NoteMentions, WrittenNote
from recipe.find.pasted import EarlierNotes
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
    def find(notes: pa.Table) -> list[pa.Table]:
        found = find_mentions(notes, language, finder)
        return [found.mentions(), found.memo_table()]

    return find


def find_mentions(notes: pa.Table, language: str, finder: str) -> NoteMentions:
    """A note's are sorted by offset. `notes` holds all the notes of its patients."""
    find = _finder(finder)

    def read(note: WrittenNote, earlier: EarlierNotes) -> Iterator[dict[str, object]]:
        text = note.text
        dates = find(text, language, note.note_date, note.date_order)
        for found, first_value in earlier.as_first_written(text, dates, note.note_date):
            yield {
                "start": found.start,
                "end": found.end,
                "date": first_value or found.value,
                "precision": found.precision,
                "inferred": found.inferred,
                "planned": is_planned(text, found, language, note.note_date),
                "family": is_about_relative(text, found, language),
                "pasted": first_value is not None,
            }

    return NoteMentions(notes, language, read, MENTIONS)


def _finder(name: str) -> Callable[[str, str, date | None, str], list[FoundDate]]:
    if name == "edsnlp":
        from recipe.text.dates.eds import find_dates_with_edsnlp

        return find_dates_with_edsnlp
    return partial(find_dates, implied=True)

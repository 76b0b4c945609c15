"""Rows for the notes of HL7 v2 messages and CDA documents."""

from collections.abc import Iterable, Iterator

from recipe_adapters.columns import Columns
from recipe_adapters.markup.clinical_note import ClinicalNote
from recipe_adapters.rows import BadRow, Rows
from recipe_adapters.sources.records import Record, in_batches

_COLUMNS = ["person_id", "note_id", "note_date", "note_type", "text", "version"]


def note_rows(
    notes: Iterable[tuple[int, ClinicalNote] | BadRow], columns: Columns, unit: str
) -> Iterator[Rows | BadRow]:
    """Each note comes with the number of its message or document."""
    names = {field: _COLUMNS[position] for field, position in columns.require(_COLUMNS).items()}
    names |= {"version": "version", "aliases": "aliases"}

    def records() -> Iterator[Record | BadRow]:
        for numbered in notes:
            if isinstance(numbered, BadRow):
                yield numbered
                continue
            number, note = numbered
            cells = _cells(note)
            yield number, [cells[name] for name in names.values()]

    return in_batches(records(), names, unit, decoded=True)


def _cells(note: ClinicalNote) -> dict[str, str | None]:
    return {
        "person_id": note.person_id,
        "note_id": note.note_id,
        "note_date": note.note_date,
        "note_type": next(iter(note.type_codes), None),
        "text": note.text,
        "version": note.version,
        "aliases": "\n".join(note.type_codes),
    }

"""Finds mentions note by note, and keeps a memo of each, so that one new note does not cost its patient's others.

A note's mentions depend on the note, and on what it asked of the earlier ones. A memo holds while both are the same.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from recipe.core.arrow import table_of
from recipe.engine.jobs import MEMO_COLUMNS
from recipe.find.pasted import EarlierNotes, Lookup

_OF_THE_NOTE = 3  # a table of mentions starts with person_id, note_id and note_date


class WrittenNote(NamedTuple):
    person_id: str
    note_id: str
    note_date: date | None
    date_order: str
    text: str


Reader = Callable[[WrittenNote, EarlierNotes], Iterable[Mapping[str, object]]]
"""A note's mentions. Each leaves out its note's columns, and any that are null."""


@dataclass
class Memo:
    """It holds no text."""

    note_hash: str
    lookups: list[Lookup]
    mentions: list[list[Any]]
    logits: list[list[float]] | None = None  # of each mention, where a model has read it


class NoteMentions:
    """The mentions of some patients' notes, sorted by patient and note. `notes` may have its old memos as `extra`."""

    def __init__(self, notes: pa.Table, language: str, read: Reader, schema: pa.Schema) -> None:
        self._schema = schema
        self._memos: list[tuple[WrittenNote, Memo]] = []
        columns = schema.names[_OF_THE_NOTE:]
        earlier = EarlierNotes(language)
        for note, old_memo in _oldest_first(notes):
            earlier.turn_to(note.person_id, note.note_id)
            note_hash = _hash(note)
            memo = Memo(**json.loads(old_memo)) if old_memo else None
            if not (memo and memo.note_hash == note_hash and earlier.replay(memo.lookups)):
                mentions = [list(map(mention.get, columns)) for mention in read(note, earlier)]
                memo = Memo(note_hash, earlier.lookups, mentions)
            self._memos.append((note, memo))
        self._memos.sort(key=lambda pair: (pair[0].person_id, pair[0].note_id))

    def mentions(self) -> pa.Table:
        rows = [(*note[:_OF_THE_NOTE], *mention) for note, memo in self._memos for mention in memo.mentions]
        return table_of(rows, self._schema)

    def logits(self, classes: int) -> NDArray[np.float32]:
        """A row for each mention, as `keep_logits` was given it. NaN where the note was read anew."""
        unknown = [[np.nan] * classes]
        rows = [row for _, memo in self._memos for row in memo.logits or unknown * len(memo.mentions)]
        return np.array(rows, np.float32).reshape(-1, classes)

    def keep_logits(self, logits: NDArray[np.float32]) -> None:
        """They must depend on nothing but the note and its mentions."""
        rows = iter(logits.tolist())
        for _, memo in self._memos:
            memo.logits = list(islice(rows, len(memo.mentions)))

    def memo_table(self) -> pa.Table:
        """For the job's output `MEMOS`."""
        encode = json.JSONEncoder(separators=(",", ":")).encode
        rows = [(note.person_id, note.note_id, encode(vars(memo))) for note, memo in self._memos]
        return table_of(rows, MEMO_COLUMNS)


def _oldest_first(notes: pa.Table) -> Iterable[tuple[WrittenNote, str | None]]:
    notes = notes.sort_by([(name, "ascending") for name in ("person_id", "note_date", "note_id")])
    written = map(WrittenNote, *(notes[name].to_pylist() for name in WrittenNote._fields))
    memos = notes["extra"].to_pylist() if "extra" in notes.column_names else [None] * len(notes)
    return zip(written, memos, strict=True)


def _hash(note: WrittenNote) -> str:
    return hashlib.sha256(f"{note.note_date}|{note.date_order}|{note.text}".encode()).hexdigest()[:16]

"""Finds the notes that an export carries twice: as a DocumentReference, and as a DiagnosticReport."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from recipe_adapters.sources.scratch import scratch_database

_DAYS_APART = 7  # the same words at another time are another note: "Normal chest X-ray."
_TABLES = """
CREATE TABLE texts (digest BLOB, type TEXT, first_day TEXT, last_day TEXT, aliases TEXT);
CREATE INDEX texts_by_digest ON texts (digest);
CREATE TABLE document_ids (id TEXT PRIMARY KEY) WITHOUT ROWID;"""
_TWINS = f"""
SELECT aliases FROM texts WHERE digest = ? AND type != ?
AND coalesce(julianday(first_day) - julianday(?), 0) <= {_DAYS_APART}
AND coalesce(julianday(?) - julianday(last_day), 0) <= {_DAYS_APART}"""


class Fingerprint(NamedTuple):
    """What tells one note from another."""

    type: str
    digests: list[bytes]  # one for each rendition
    first_day: str | None
    last_day: str | None


def digest_of(patient: str, parts: Iterable[bytes]) -> bytes:
    digest = hashlib.blake2b(patient.encode(), digest_size=16)
    for part in parts:
        digest.update(b"\0" + part.strip())
    return digest.digest()


class Copies:
    """The fingerprints of the notes that are read."""

    def __init__(self) -> None:
        self._database = scratch_database(self, _TABLES)

    def add(self, note_id: str, note: Fingerprint, aliases: str) -> None:
        if note.type == "DocumentReference":
            self._database.execute("INSERT OR IGNORE INTO document_ids VALUES (?)", (note_id,))
        rows = [(digest, note.type, note.first_day, note.last_day, aliases) for digest in note.digests]
        self._database.executemany("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", rows)

    def twins(self, note: Fingerprint) -> list[str]:
        """The aliases of each resource of the other type that carries the same note."""
        return [
            aliases
            for digest in note.digests
            for (aliases,) in self._database.execute(_TWINS, (digest, note.type, note.last_day, note.first_day))
        ]

    def is_document_id(self, note_id: str) -> bool:
        return self._database.execute("SELECT 1 FROM document_ids WHERE id = ?", (note_id,)).fetchone() is not None

"""A private copy of the notes, mentions and results, indexed by patient, that lasts as long as a review."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from recipe.engine.workspace import Workspace
from recipe.review.items import Passage

_CONTEXT, _OPENING = 300, 1500  # characters
_MOST_PASSAGES, _MOST_OPENINGS = 12, 3

Tables = Mapping[str, tuple[str, str]]
"""By name: its query, and the columns of its index."""

_NOTE_TABLES: Tables = {
    "texts": (
        """SELECT person_id, note_id, note_date::TEXT AS note_date, text,
            note_hash(note_date, date_order, text) AS content_hash FROM notes""",
        "person_id, note_id",
    )
}
_HASHES: Tables = {"hashes": ("SELECT person_id, note_id, content_hash FROM note_index", "person_id, note_id")}


def copy_notes(work: Workspace) -> Path:
    """Needs `notes`. One copy serves all the runs of a study."""
    return _copy(work, "notes.sqlite", _NOTE_TABLES)


def _copy(work: Workspace, name: str, tables: Tables) -> Path:
    path = work.scratch / name
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for done, (table, (query, index)) in enumerate(tables.items()):
            work.progress("Preparing the review", done, len(tables))
            cursor = work.db.execute(query)
            columns = [f'"{column[0]}"' for column in cursor.description]
            db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
            # Made first, since building it afterwards would sort ids in the system's temporary folder.
            db.execute(f"CREATE INDEX of_{table} ON {table} ({index})")
            while rows := cursor.fetchmany(500):
                db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
        work.progress("Preparing the review", len(tables), len(tables))
    return path


class Records:
    """Some tables of one run, beside the notes that are still as it read them."""

    def __init__(self, work: Workspace, name: str, notes: Path, tables: Tables) -> None:
        self._path = _copy(work, f"{name}.sqlite", {**_HASHES, **tables})
        self._notes = notes

    def rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with closing(sqlite3.connect(self._path)) as db:
            db.row_factory = sqlite3.Row
            db.execute("ATTACH ? AS copy", [str(self._notes)])
            return db.execute(f"{_WITH_NOTES} {query}", parameters).fetchall()

    def of_patient(self, table: str, person: str) -> list[sqlite3.Row]:
        return self.rows(f"SELECT * FROM {table} WHERE person_id = ?", person)

    def notes(self, person: str) -> list[dict[str, Any]]:
        query = "SELECT note_id, note_date, text FROM notes WHERE person_id = ? ORDER BY note_date, note_id"
        return list(map(dict, self.rows(query, person)))

    def note_dates(self, person: str) -> dict[str, str | None]:
        """By note."""
        return dict(map(tuple, self.rows("SELECT note_id, note_date FROM notes WHERE person_id = ?", person)))

    def changed_notes(self, person: str) -> int:
        """How many have changed or gone since the run."""
        return len(self.of_patient("hashes", person)) - len(self.note_dates(person))

    def passage(self, person: str, note_id: str | None, start: int, end: int, after: int = _CONTEXT) -> Passage | None:
        query = "SELECT note_date, text FROM notes WHERE person_id = ? AND note_id = ?"
        for day, text in self.rows(query, person, note_id) if start is not None else ():
            cuts = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + after]
            return Passage(str(note_id), day, start, end, *cuts)
        return None

    def passage_of(self, row: sqlite3.Row) -> Passage | None:
        return self.passage(row["person_id"], row["note_id"], row["start"], row["end"])

    def passages(self, person: str, about: Sequence[str]) -> list[Passage]:
        """The latest mentions, whatever the model made of them. Needs `places`."""
        places = self.rows(_PLACES.format(about=", ".join("?" * len(about))), person, *about)
        return [found for place in places if (found := self.passage(person, *place))]

    def openings(self, person: str) -> list[Passage]:
        """How the latest notes begin, for a question that no mention bears on."""
        query = f"SELECT note_id FROM notes WHERE person_id = ? ORDER BY note_date DESC, note_id LIMIT {_MOST_OPENINGS}"
        return [found for (note,) in self.rows(query, person) if (found := self.passage(person, note, 0, 0, _OPENING))]


_WITH_NOTES = "WITH notes AS (SELECT * FROM copy.texts JOIN hashes USING (person_id, note_id, content_hash))"

_PLACES = f"""
SELECT note_id, start, max("end") FROM places CROSS JOIN notes USING (person_id, note_id)
WHERE places.person_id = ? AND about IN ({{about}})
GROUP BY note_id, start ORDER BY note_date DESC, note_id, start LIMIT {_MOST_PASSAGES}"""

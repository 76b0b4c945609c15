"""A private copy of the notes, mentions and results, indexed by patient, that lasts as long as a review."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from filelock import FileLock, Timeout

from recipe.engine.workspace import Workspace
from recipe.review.items import Passage

_CONTEXT, _OPENING = 300, 1500  # characters
_MOST_PASSAGES, _MOST_OPENINGS = 12, 3
_TABLES = {
    "notes": ("person_id, note_id, note_date::TEXT AS note_date, text FROM notes", "person_id, note_id"),
    "places": ("* FROM places", "person_id, about"),
    "hashes": ("person_id, note_id, content_hash FROM note_index", "person_id"),
    "from_tables": ("person_id, question, value FROM uncorrected WHERE source IN ('table', 'both')", "person_id"),
    "findings": ("* FROM shown_findings", "person_id"),
}


@contextmanager
def private_folder(run: Path) -> Iterator[Path]:
    """Locked while in use, which tells it from one that a killed review has left."""
    (run / ".work").mkdir(mode=0o700, exist_ok=True)
    sweep(run)
    with FileLock(run / ".work" / "review.lock"):
        folder = Path(mkdtemp(prefix="review-", dir=run / ".work"))
        lock = FileLock(folder / "lock", thread_local=False).acquire()
    try:
        with lock:
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep(run: Path) -> None:
    """Removes the notes that killed reviews have left."""
    if left := list(run.glob(".work/review-*")):
        with FileLock(run / ".work" / "review.lock"):
            for folder in left:
                with suppress(Timeout):
                    FileLock(folder / "lock").acquire(blocking=False).lock.release()  # Windows deletes no open file
                    shutil.rmtree(folder, ignore_errors=True)


class Records:
    def __init__(self, work: Workspace) -> None:
        """Needs `notes`, `places` and `shown_findings`."""
        self._path = work.scratch / "records.sqlite"
        with closing(sqlite3.connect(self._path)) as db, db:
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for done, (table, (query, index)) in enumerate(_TABLES.items()):
                work.progress("Preparing the review", done, len(_TABLES))
                cursor = work.db.execute(f"SELECT {query}")
                columns = [f'"{column[0]}"' for column in cursor.description]
                db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
                # Made first, since building it afterwards would sort ids in the system's temporary folder.
                db.execute(f"CREATE {'UNIQUE' * (table == 'notes')} INDEX of_{table} ON {table} ({index})")
                while rows := cursor.fetchmany(500):
                    db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
            work.progress("Preparing the review", len(_TABLES), len(_TABLES))

    def notes(self, person: str) -> list[dict[str, Any]]:
        query = "SELECT note_id, note_date, text FROM notes WHERE person_id = ? ORDER BY note_date, note_id"
        return [dict(row) for row in self._rows(query, person)]

    def note_ids(self, person: str) -> set[str]:
        return {row[0] for row in self._rows("SELECT note_id FROM notes WHERE person_id = ?", person)}

    def facts(self, person: str) -> list[list[Any]]:
        """As `Present.add` takes them."""
        return [self._rows(f"SELECT * FROM {table} WHERE person_id = ?", person) for table in ("hashes", "from_tables")]

    def findings(self, person: str) -> list[sqlite3.Row]:
        return self._rows("SELECT * FROM findings WHERE person_id = ? ORDER BY name, value", person)

    def passage(self, person: str, note_id: str | None, start: int, end: int, after: int = _CONTEXT) -> Passage | None:
        query = "SELECT note_date, text FROM notes WHERE person_id = ? AND note_id = ?"
        for day, text in self._rows(query, person, note_id):
            cuts = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + after]
            return Passage(str(note_id), day, start, end, *cuts)
        return None

    def passages(self, person: str, about: Sequence[str]) -> list[Passage]:
        """The latest mentions, whatever the model made of them."""
        places = self._rows(_PLACES.format(about=", ".join("?" * len(about))), person, *about)
        return [found for place in places if (found := self.passage(person, *place))]

    def evidence(self, person: str, name: str) -> list[Passage]:
        """What the result rests on."""
        places = self._rows('SELECT note_id, start, "end" FROM findings WHERE person_id = ? AND name = ?', person, name)
        return [found for place in places if (found := self.passage(person, *place))]

    def openings(self, person: str) -> list[Passage]:
        """How the latest notes begin, for a question that no mention bears on."""
        query = f"SELECT note_id FROM notes WHERE person_id = ? ORDER BY note_date DESC, note_id LIMIT {_MOST_OPENINGS}"
        return [found for (note,) in self._rows(query, person) if (found := self.passage(person, note, 0, 0, _OPENING))]

    def _rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with closing(sqlite3.connect(self._path)) as db:
            db.row_factory = sqlite3.Row
            return db.execute(query, parameters).fetchall()


_PLACES = f"""
SELECT note_id, start, max("end") FROM places CROSS JOIN notes USING (person_id, note_id)
WHERE places.person_id = ? AND about IN ({{about}})
GROUP BY note_id, start ORDER BY note_date DESC, note_id, start LIMIT {_MOST_PASSAGES}"""

"""`review.sqlite`: the answers, the scoring sample and the decisions on synonyms. It holds no passage of a note."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from recipe_adapters.errors import RecipeError

STORE = "review.sqlite"
FORMAT_VERSION = 2
_WAIT_SECONDS = 30

_ANSWERS = """CREATE TABLE answers (
    number INTEGER PRIMARY KEY AUTOINCREMENT, person_id TEXT NOT NULL, name TEXT NOT NULL, candidate TEXT NOT NULL,
    value TEXT, reviewer TEXT NOT NULL, queue TEXT NOT NULL, instead TEXT, start INTEGER, "end" INTEGER,
    time TEXT NOT NULL, note_ids TEXT NOT NULL, action INTEGER NOT NULL, basis TEXT)"""
_SYNONYMS = """CREATE TABLE synonyms (
    concept TEXT NOT NULL, synonym_of TEXT NOT NULL, term TEXT NOT NULL, value TEXT, reviewer TEXT NOT NULL,
    time TEXT NOT NULL, number INTEGER PRIMARY KEY AUTOINCREMENT)"""
_TABLES = (
    _ANSWERS,
    _SYNONYMS,
    "CREATE TABLE strata (name TEXT, stratum TEXT, size INTEGER, drawn INTEGER, PRIMARY KEY (name, stratum))",
    """CREATE TABLE draws (
        person_id TEXT, name TEXT, candidate TEXT, stratum TEXT, turn REAL, note_id TEXT,
        PRIMARY KEY (person_id, name, candidate))""",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
# Format 1 kept one answer for each reviewer and queue. It is read as it is, and changed by the first write.
_FROM_FORMAT_1 = (
    "ALTER TABLE answers RENAME TO first_answers",
    _ANSWERS,
    "INSERT INTO answers SELECT *, number, NULL FROM first_answers",
    "DROP TABLE first_answers",
    _SYNONYMS,
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def has_store(folder: Path) -> bool:
    return (folder / STORE).is_file()


@contextmanager
def transaction(folder: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection of its own, so any thread or process may call. What it deletes is overwritten on disk."""
    path = folder / STORE
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    try:
        with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("BEGIN IMMEDIATE" if write or not _version(db) else "BEGIN")
            version = _version(db)
            if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _TABLES:
                    db.execute(statement)
            elif version == 1:
                for statement in _FROM_FORMAT_1 if write else ():
                    db.execute(statement)
            elif version != FORMAT_VERSION:
                raise RecipeError(
                    f"{path} has review format version {version}, and this release reads up to version "
                    f"{FORMAT_VERSION}. Upgrade siterecipe."
                )
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise RecipeError(
            f"{path} cannot be used ({getattr(error, 'sqlite_errorname', 'SQLITE_ERROR')}). Check that the disk has "
            "room and that you may write there; if the file is damaged, restore it from a copy."
        ) from None


def compact(folder: Path) -> None:
    """Rewrites the file, since SQLite can leave copies of a deleted row in the pages that it once moved through."""
    with transaction(folder) as db:
        db.executescript("PRAGMA temp_store = MEMORY; VACUUM; BEGIN")  # a script first ends the transaction


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])

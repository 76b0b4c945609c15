"""Brings the index up to date. The work is done on a copy, which then takes the index's place."""

import json
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import pyarrow as pa
from filelock import FileLock, Timeout

from recipe.core.progress import Progress, no_progress
from recipe.core.recipe_settings import Recipe
from recipe.core.sql import quoted
from recipe.corpus.reading import read_corpus
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace, read_shard, write_shard
from recipe.fulltext.negation import words_set_aside
from recipe.fulltext.store import DATABASE, LOCK, SCHEMA, SCRATCH, read_facts, stamps
from recipe.fulltext.words import Words
from recipe.text.misspellings import LEAST_CORPUS, LEAST_FOR_VECTOR, SWAPPED, likely_slips
from recipe_adapters.errors import RecipeError
from recipe_adapters.languages import note_languages
from recipe_adapters.output_files import replace_file
from recipe_adapters.problems import stop_on_errors
from recipe_adapters.site import Site

_BATCH = 500  # notes
_LEAST_TO_SHARE = 4  # batches; fewer take less time than starting workers
_KNOWN = pa.schema({"id": pa.int64(), "person_id": pa.string(), "note_id": pa.string(), "content_hash": pa.string()})
_SAME_NOTE = "USING (person_id, note_id, content_hash)"


def update_index(site: Site, folder: Path, progress: Progress | None) -> dict[str, int]:
    """Returns how many notes were added and removed. A changed note is both."""
    with _locked_workspace(folder, site.resources.workers, progress or no_progress) as work:
        facts = stamps(site)  # before reading, so that a change made meanwhile shows next time
        facts["updated"] = datetime.now().astimezone().isoformat(timespec="seconds")
        facts["warnings"] = json.dumps(_read_notes(site, work))
        draft = work.scratch / DATABASE
        if is_update := read_facts(folder).get("rules") == facts["rules"]:
            shutil.copyfile(folder / DATABASE, draft)
        with closing(sqlite3.connect(draft)) as index:
            index.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA cache_size = -64000;" + ("" if is_update else SCHEMA)
            )
            known = index.execute(f"SELECT {', '.join(_KNOWN.names)} FROM notes")
            batches = iter(lambda: known.fetchmany(50_000), [])
            stage(work, "known", _KNOWN, (pa.record_batch(list(zip(*rows, strict=True)), _KNOWN) for rows in batches))
            changes = {"removed": _remove(index, work), "added": _add(index, work, site.language)}
            if any(changes.values()):
                _tidy(index, site.language)
            (facts["patients"],) = index.execute("SELECT count(DISTINCT person_id) FROM notes").fetchone()
            index.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())
            index.commit()
            if changes["removed"]:
                _erase_free_space(index, work.scratch)
        replace_file(draft, folder / DATABASE)
    return changes


@contextmanager
def _locked_workspace(folder: Path, workers: int | None, progress: Progress) -> Iterator[Workspace]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise RecipeError(f"Another search is updating {folder}. Wait for it, or choose another --index.") from None
    with lock:
        scratch = folder / SCRATCH
        shutil.rmtree(scratch, ignore_errors=True)  # left by a build that was killed
        scratch.mkdir(mode=0o700)
        try:
            work = Workspace(scratch, scratch, workers, progress)
            with work.opened():
                yield work
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _read_notes(site: Site, work: Workspace) -> list[str]:
    """Returns the warnings."""
    notes_only = site.model_copy(update={"events": [], "persons": [], "engine": "local"})
    problems = read_corpus(notes_only, Recipe(name="search", task="search"), work).problems
    stop_on_errors(problems)
    return [str(problem) for problem in problems if problem.code not in ("undated-note", "other-language")]


def _remove(index: sqlite3.Connection, work: Workspace) -> int:
    gone = work.db.execute(f"SELECT id FROM known ANTI JOIN note_index {_SAME_NOTE} ORDER BY id")
    count = 0
    for (number,) in iter(gone.fetchone, None):
        aside, text = index.execute("SELECT aside, text FROM texts WHERE id = ?", [number]).fetchone()
        for table, words in _indexed(Words(text), json.loads(aside)).items():
            index.execute(f"INSERT INTO {table}({table}, rowid, words) VALUES ('delete', ?, ?)", [number, words])
        index.execute("DELETE FROM texts WHERE id = ?", [number])
        index.execute("DELETE FROM notes WHERE id = ?", [number])
        count += 1
    return count


def _add(index: sqlite3.Connection, work: Workspace, language: str) -> int:
    fresh = work.db.sql(f"""
        SELECT person_id, note_id, note_date::TEXT AS note_date, content_hash, text
        FROM notes JOIN (SELECT person_id, note_id, content_hash FROM note_index ANTI JOIN known {_SAME_NOTE})
        USING (person_id, note_id)""")
    paths: list[Path] = []
    for batch in fresh.to_arrow_reader(_BATCH):
        paths.append(work.scratch / f"fresh-{len(paths)}.parquet")
        write_shard(pa.table(batch), paths[-1])
    work.map("Reading negation", _prepare, [(path, language) for path in paths], len(paths) >= _LEAST_TO_SHARE)
    count = 0
    for done, path in enumerate(paths, 1):
        for note in read_shard(path).to_pylist():
            added = index.execute(
                "INSERT INTO notes VALUES (NULL, :person_id, :note_id, :note_date, :content_hash)", note
            )
            note["id"] = added.lastrowid
            index.execute("INSERT INTO texts VALUES (:id, :aside, :text)", note)
            index.execute("INSERT INTO every(rowid, words) VALUES (:id, :every)", note)
            index.execute("INSERT INTO counted(rowid, words) VALUES (:id, :counted)", note)
            count += 1
        path.unlink()
        work.progress("Indexing", done, len(paths))
    return count


def _prepare(path: Path, language: str) -> None:
    shard = read_shard(path)
    notes = shard.to_pylist()
    languages = note_languages(shard["text"].combine_chunks(), language).to_pylist()
    for note, note_language in zip(notes, languages, strict=True):
        words = Words(note["text"])
        aside = words_set_aside(words, note_language)
        note |= {"aside": json.dumps(aside), **_indexed(words, aside)}
    write_shard(pa.Table.from_pylist(notes), path)


def _indexed(note: Words, aside: list[int]) -> dict[str, str]:
    return {"every": " ".join(note.words), "counted": " ".join(note.blanked(aside))}


def _tidy(index: sqlite3.Connection, language: str) -> None:
    """Merging also drops the words of removed notes, which until then are only marked."""
    index.executescript("""
        INSERT INTO every(every) VALUES ('optimize');
        INSERT INTO counted(counted) VALUES ('optimize');
        CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, every, row);
        DELETE FROM vocabulary;
        DELETE FROM misspellings;
        INSERT INTO vocabulary SELECT term, cnt FROM terms;""")
    counts = Counter(dict(index.execute("SELECT word, uses FROM vocabulary WHERE word NOT GLOB '*[^a-zß-ÿ]*'")))
    index.executemany("INSERT INTO misspellings VALUES (?, ?)", _rare_misspellings(counts, language))


def _erase_free_space(index: sqlite3.Connection, scratch: Path) -> None:
    """Rewrites the file, whose free space still holds the bytes of removed notes.

    SQLite 3.26 has no VACUUM INTO. A plain VACUUM makes a temporary copy, which must stay in the private folder.
    """
    index.execute(f"PRAGMA temp_store_directory = {quoted(str(scratch))}")
    try:
        index.execute("VACUUM")
    finally:
        index.execute("PRAGMA temp_store_directory = ''")  # it holds for the whole process


def _rare_misspellings(counts: Counter[str], language: str) -> list[tuple[str, str]]:
    """A frequent spelling would need word vectors to tell it from a real word, so it is left out."""
    words = {word for word in counts if len(word) >= SWAPPED} if counts.total() >= LEAST_CORPUS else set()
    return [pair for pair in likely_slips(words, counts, language) if counts[pair[1]] < LEAST_FOR_VECTOR]

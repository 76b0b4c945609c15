"""The index's folder and file, and whether they still match the site."""

import hashlib
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from recipe.core.checksums import fingerprint
from recipe.core.version import code_version, read_source
from recipe.fulltext.words import BLANK, STOPS
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.frames import Frame
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.site import NoteSource, Site
from recipe_adapters.sources.listing import find_files
from recipe_adapters.sqlite_uri import sqlite_uri

FORMAT_VERSION = 1
# Sources skip these names, should the index lie inside one.
DATABASE, LOCK, SCRATCH = "_siterecipe-index.sqlite", ".siterecipe-lock", ".siterecipe-scratch"
_RULES = ("recipe.fulltext.negation", "recipe.text.misspellings", "recipe_adapters.languages")

# `every` holds a note's words. `counted` holds the same, with a blank at each of the places listed in `aside`.
SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE facts(name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE notes(id INTEGER PRIMARY KEY, person_id TEXT, note_id TEXT, note_date TEXT, content_hash TEXT);
CREATE TABLE texts(id INTEGER PRIMARY KEY, aside TEXT, text TEXT);
CREATE TABLE vocabulary(word TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID;
CREATE TABLE misspellings(word TEXT, slip TEXT, PRIMARY KEY (word, slip)) WITHOUT ROWID;
""" + "".join(
    f"""CREATE VIRTUAL TABLE {name} USING fts5(
        words, content='', columnsize=0, tokenize="ascii tokenchars '+{BLANK}{STOPS}'");"""
    for name in ("every", "counted")
)


def refuse_foreign_files(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ConfigError(f"{folder} is a file. Give --index a folder.")
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if names and names.isdisjoint({DATABASE, LOCK}):
        raise ConfigError(f"{folder} holds other files, and no search index. Give --index a new or empty folder.")


def open_index(folder: Path) -> sqlite3.Connection:
    """An update replaces the file and never writes to it, so a search needs no lock."""
    return sqlite3.connect(f"{sqlite_uri(folder.absolute() / DATABASE)}?immutable=1", uri=True)


def read_facts(folder: Path) -> dict[str, str]:
    """Empty when there is no index, or one of an older format."""
    if not (folder / DATABASE).exists():
        return {}
    with closing(open_index(folder)) as index:
        (version,) = index.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise RecipeError(
                f"{folder} has index format version {version}, and this release reads version {FORMAT_VERSION}. "
                "Upgrade siterecipe, or give another --index."
            )
        return dict(index.execute("SELECT name, value FROM facts")) if version == FORMAT_VERSION else {}


def stamps(site: Site) -> dict[str, str]:
    """When `sources` changes, the notes are read again. When `rules` does, all of them are indexed again."""
    indexing = read_source(Path(__file__).with_name("indexing.py"))  # without its imports, which hold every reader
    rules = fingerprint(site.language, indexing.digest, code_version(*_RULES, languages=language_codes()))
    sources = hashlib.sha256(os.fsencode(site.folder.resolve()) + site.settings_hash.encode())
    for source in site.notes:
        if source.frame:
            sources.update(_frame_hash(site, source, source.frame))
        for file in _files_of(site, source):
            if file.name != DATABASE:
                sources.update(json.dumps([str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns]).encode())
    return {"rules": rules, "sources": sources.hexdigest()}


def _frame_hash(site: Site, source: NoteSource, frame: Frame) -> bytes:
    """A frame has no date of change, so the columns that are read are hashed."""
    from recipe_adapters.ledger import Ledger
    from recipe_adapters.mapping import Context, Mapping
    from recipe_adapters.schema import NOTES
    from recipe_adapters.sources.frame import content_hash

    return content_hash(frame, Mapping(site, source, NOTES, Ledger(), Context()).columns)


def _files_of(site: Site, source: NoteSource) -> list[Path]:
    paths = (source.documents_in,) if source.frame else (source.source, source.documents_in)
    files = [file for typed in paths if typed for file in find_files(site, typed)]
    if source.format != "fhir":
        return files
    from recipe_adapters.sources.fhir import companion_files  # a search that needs no reader stays quick

    return files + companion_files(files)

import json
import os
import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from filelock import FileLock

import recipe
from recipe.fulltext import indexing
from recipe.fulltext.store import DATABASE, LOCK, SCRATCH
from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

NOTES = {"a": ["Has fever.", "Has cough."], "withdrawn": "Fever, and no xylophonia.", "c": "Has rash."}


@pytest.fixture
def hospital(make_hospital):
    made = make_hospital(NOTES)
    assert recipe.search(made.site, "fever").index.added == 4
    return made


def test_only_changes_are_indexed_and_removed_notes_leave_no_bytes(hospital):
    assert b"xylophonia" in (hospital.index / DATABASE).read_bytes()
    hospital.write({"a": NOTES["a"], "c": "Has fever now.", "d": "Has gout."})
    found = recipe.search(hospital.site, "fever or rash")
    assert (found.person_ids, found.index.added, found.index.removed) == (["a", "c"], 2, 2)
    held = b"".join(file.read_bytes() for file in hospital.index.iterdir())
    assert not any(word in held for word in (b"ophonia", b"withdrawn", b"rash"))


class OldSqlite(sqlite3.Connection):
    """Refuses what SQLite 3.26, as on RHEL 8, lacks or may be built without."""

    def execute(self, statement, *parameters):
        if re.search(r"VACUUM INTO|RETURNING|NULLS (FIRST|LAST)|FILTER|json_|\biif\(|sqlite_schema", statement):
            raise sqlite3.OperationalError("syntax error")
        return super().execute(statement, *parameters)


def test_no_word_outlives_its_patient_on_an_old_sqlite(make_hospital, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=OldSqlite))
    draw = random.Random(0)
    words = {f"person{number:03}": "".join(draw.choices("bcdfghjklmnpqrtvwxz", k=14)) for number in range(600)}
    notes = {person: f"Has fever and {word}. " * draw.randint(1, 200) for person, word in words.items()}
    hospital = make_hospital(notes)
    recipe.search(hospital.site, "fever")
    for count in (1, 40, 25):
        gone = [notes.popitem()[0], *draw.sample(sorted(notes), count)]
        notes = {person: text for person, text in notes.items() if person not in gone}
        hospital.write(notes)
        assert recipe.search(hospital.site, "fever").person_ids == sorted(notes)
        held = b"".join(file.read_bytes() for file in hospital.index.iterdir())
        # The index stores a word without the letters that it shares with the one before.
        assert not [person for person in gone if person.encode() in held or words[person][4:].encode() in held]


def test_the_index_is_private(hospital):
    assert hospital.index.stat().st_mode & 0o777 == 0o700
    assert (hospital.index / DATABASE).stat().st_mode & 0o777 == 0o600


def test_update_sees_what_size_and_time_do_not(hospital):
    before = (hospital.folder / "notes.jsonl").stat()
    hospital.write(NOTES | {"c": "Has gout."})
    os.utime(hospital.folder / "notes.jsonl", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert recipe.search(hospital.site, "gout").patients == 0
    assert recipe.search(hospital.site, "gout", update=True).patients == 1


@pytest.mark.parametrize("source", [".", '"**/*.jsonl"'])
def test_a_new_file_of_a_folder_or_a_glob_is_seen(hospital, source):
    hospital.site.write_text(hospital.site.read_text().replace("notes.jsonl", source))
    assert recipe.search(hospital.site, "gout").index.added == 0
    (hospital.folder / "more.jsonl").write_text('{"person_id": "z", "note_id": "1", "text": "Has gout."}\n')
    assert recipe.search(hospital.site, "gout").person_ids == ["z"]
    written = (hospital.index / DATABASE).stat().st_mtime_ns
    recipe.search(hospital.site, "gout")
    assert (hospital.index / DATABASE).stat().st_mtime_ns == written


def test_another_language_indexes_everything_again(hospital):
    hospital.site.write_text(hospital.site.read_text().replace("language: en", "language: fr"))
    assert recipe.search(hospital.site, "xylophonia").index.added == 4


def test_an_interrupted_update_leaves_the_index_whole(hospital, monkeypatch):
    before = (hospital.index / DATABASE).read_bytes()
    hospital.write({"a": "Has gout."})
    with monkeypatch.context() as patched:
        patched.setattr(indexing, "_tidy", lambda *_: sys.exit(143))
        with pytest.raises(SystemExit):
            recipe.search(hospital.site, "gout")
    assert (hospital.index / DATABASE).read_bytes() == before
    (hospital.index / SCRATCH).mkdir()
    (hospital.index / SCRATCH / DATABASE).write_text("left by a kill")
    assert recipe.search(hospital.site, "gout").person_ids == ["a"]
    assert not (hospital.index / SCRATCH).exists()


def test_a_missing_source_is_not_answered_from_the_old_index(hospital):
    (hospital.folder / "notes.jsonl").unlink()
    with pytest.raises(recipe.RecipeError, match="no file to read"):
        recipe.search(hospital.site, "fever")


def test_guards(hospital):
    with FileLock(hospital.index / LOCK), pytest.raises(recipe.RecipeError, match="Another search is updating"):
        recipe.search(hospital.site, "fever", update=True)
    with pytest.raises(recipe.ConfigError, match="holds other files"):
        recipe.search(hospital.site, "fever", index=hospital.folder)
    with closing(sqlite3.connect(hospital.index / DATABASE)) as index:
        index.execute("PRAGMA user_version = 99")
    with pytest.raises(recipe.RecipeError, match="version 99, and this release reads version 1"):
        recipe.search(hospital.site, "fever")
    (hospital.index / DATABASE).write_text("damaged " * 100)
    with pytest.raises(recipe.RecipeError, match="remove that folder"):
        recipe.search(hospital.site, "fever")


def test_a_saved_group_is_a_patient_list(make_hospital):
    hospital = make_hospital({"007": "Has fever.", "b,c": "Has fever.", "=1+1": "Has rash."})
    group = hospital.folder / "group.csv"
    recipe.search(hospital.site, "rash", save=group)
    assert group.read_text("utf-8-sig") == "person_id\n'=1+1\n"
    with pytest.raises(recipe.ConfigError, match="--overwrite"):
        recipe.search(hospital.site, "fever", save=group)
    recipe.search(hospital.site, "fever", save=group, overwrite=True)
    assert group.stat().st_mode & 0o777 == 0o600
    hospital.site.write_text(hospital.site.read_text() + "patient_lists: {febrile: group.csv}\n")
    assert Reading(load_site(hospital.site)).patient_list("febrile") == {"007", "b,c"}
    group.write_text("person_id,text\n1,x\n")
    with pytest.raises(recipe.ConfigError, match="not a saved group"):
        recipe.search(hospital.site, "fever", save=group, overwrite=True)


def test_the_command_loads_no_heavy_library_and_prints_no_control_character(make_hospital):
    hospital = make_hospital({"a": "Has \x1b[2J fever."})
    recipe.search(hospital.site, "fever")
    command = [sys.executable, "-X", "importtime", "-m", "recipe", "search", str(hospital.site), "fever"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "1 of 1 patient, 1 note." in done.stdout
    assert "patient a, note 0: Has  [2J «fever»." in done.stdout
    assert not any(name in done.stderr for name in ("duckdb", "pyarrow", "numpy"))
    assert json.loads(subprocess.run([*command, "--json"], capture_output=True).stdout)["person_ids"] == ["a"]

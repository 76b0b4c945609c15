"""Windows, network shares and nightly jobs, through stand-ins."""

import codecs
import errno
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import recipe
from recipe.core.disk import full_disk
from recipe.kinds.search_stages import SearchStages
from recipe.review.session import open_session
from recipe_adapters.csv_output import write_csv, write_query_csv
from recipe_adapters.lexicon import load_lexicon, record
from recipe_adapters.proposals_file import write_proposals
from recipe_adapters.site import load_site
from recipe_adapters.sqlite_uri import sqlite_uri

COHORT = "task: cohort\ncriteria:\n  fièvre ≥ 38: {terms: fever}"
NOTES = {"a": "Has fever ≥ 39.", "b": "Well."}
LATER = NOTES | {"c": "Has fever."}


@contextmanager
def in_excel(path, monkeypatch, *, through_linux=False):
    """Nothing moves, replaces or deletes the file, or moves its folder. Linux lets a file take its own name."""

    def guarded(function):
        def call(*arguments, **options):
            touched = [Path(argument) for argument in arguments]
            if through_linux and touched == [path, path]:
                return None
            if any(path.is_relative_to(one) for one in touched):
                raise OSError(errno.EBUSY if through_linux else errno.EACCES, "in use", str(arguments[0]))
            return function(*arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".work" not in path.parts)
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("through_linux", [False, True])
@pytest.mark.parametrize("name", ["results.csv", "eligible.csv", "report.html", "manifest.json", "model/model.json"])
def test_an_open_output_leaves_the_earlier_run_and_the_new_model(ward, monkeypatch, name, through_linux):
    ward.run(COHORT, NOTES)
    earlier = contents(ward.out)
    site = ward.write(COHORT, LATER)
    with (
        in_excel(ward.out / name, monkeypatch, through_linux=through_linux),
        pytest.raises(recipe.RecipeError, match=f"{Path(name).parts[0]} cannot be replaced.*open in another program"),
    ):
        recipe.run(site, ward.out)
    assert contents(ward.out) == earlier
    assert recipe.export(ward.out, "xlsx").rows == 2
    monkeypatch.setattr(SearchStages, "_habits", lambda *_: pytest.fail("trained again"))
    recipe.run(site, ward.out)
    assert len(ward.rows("results")) == 3


def writers(ward):
    """For each file that another command writes, a call that writes it."""
    site = ward.folder / "site.yaml"
    gold = ward.table("gold", ("person_id", "criterion", "status"), ("a", "fièvre ≥ 38", "not met"))
    return {
        "run-export/note_ids.csv": lambda: recipe.export(ward.out, "omop", overwrite=True),
        "run-export/results.xlsx": lambda: recipe.export(ward.out, "xlsx", overwrite=True),
        "wrong.csv": lambda: recipe.evaluate(ward.out, gold, disagreements=ward.folder / "wrong.csv"),
        "group.csv": lambda: recipe.search(site, "fever", save=ward.folder / "group.csv", overwrite=True),
        "search-index/_siterecipe-index.sqlite": lambda: recipe.search(site, "fever", update=True),
        "proposals.csv": lambda: write_proposals(ward.folder / "proposals.csv", []),
        "lexicon.yaml": lambda: record(load_site(site), "fever", "pyrexia", True),
    }


def test_every_other_command_names_an_open_file_and_changes_nothing(ward, monkeypatch):
    ward.run(COHORT, NOTES)
    for name, write in writers(ward).items():
        write()
        earlier = contents(ward.folder)
        with (
            in_excel(ward.folder / name, monkeypatch, through_linux=True),
            pytest.raises(recipe.RecipeError, match=f"{name} cannot be replaced"),
        ):
            write()
        assert contents(ward.folder) == earlier


@pytest.mark.parametrize("code", [errno.EPERM, errno.ENOTSUP, errno.EINVAL])
def test_a_share_without_modes(ward, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(os, "fchmod", refuse)
    ward.run(COHORT, NOTES)
    for name, write in [*writers(ward).items()] * 2:
        write()
        assert (ward.folder / name).stat().st_size
    assert recipe.export(ward.out, "brat").rows == 1
    assert load_lexicon(load_site(ward.folder / "site.yaml")).synonyms("fever") == ["pyrexia"]


def test_signs_in_a_path(ward):
    ward.folder = ward.folder.with_name("l'étude #2? 100%41 [a]")
    ward.out = ward.folder / "run"
    ward.run(COHORT, NOTES)
    for name, write in writers(ward).items():
        write()
        assert (ward.folder / name).stat().st_size
    with open_session(ward.out) as session:
        assert list(session.info()["names"]) == ["fièvre ≥ 38"]
    assert recipe.search(ward.write(COHORT, NOTES | {"a": "Well."}), "fever").patients == 0


def test_a_server_is_not_the_host_of_a_uri(tmp_path):
    unc = PureWindowsPath(r"\\server\études #1\index.sqlite")
    parts = urlsplit(sqlite_uri(unc))
    assert (parts.netloc, unquote(parts.path)) == ("", str(unc))
    with closing(sqlite3.connect(sqlite_uri(Path(f"/{tmp_path}/a?b#c%41")), uri=True)) as db:
        db.execute("CREATE TABLE t(a)")
    assert (tmp_path / "a?b#c%41").exists()


def test_a_full_disk_in_the_words_of_windows():
    assert full_disk(OSError(errno.ENOSPC, "Espace insuffisant sur le disque")) == "the disk is full"
    assert full_disk(RuntimeError("IO Error: There is not enough space on the disk.")) == "the disk is full"
    assert full_disk(RuntimeError("Unknown error")) is None


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_redirected_output_keeps_every_sign_and_warnings_go_to_stderr(ward, encoding):
    def call(*arguments):
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        command = [sys.executable, "-m", "recipe", *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True)

    site = ward.write(COHORT + "\n  âge ≥ 65: {event: absent}", NOTES | {"c": ("no date", "Well.")})
    for command in ("validate", "run"):
        done = call(command, site)
        assert "fièvre ≥ 38" in done.stdout
        assert "warning: " not in done.stdout
        assert "warning: " in done.stderr and "âge ≥ 65" in done.stderr
    done = call("search", site, "fever")
    assert "≥ 39" in done.stdout
    assert "warning: " in done.stderr and "warning: " not in done.stdout
    assert "≥ 39" in json.loads(call("search", site, "fever", "--json").stdout)["passages"][0]["text"]


def test_csv_files_have_a_byte_order_mark_unless_a_database_loads_them(ward):
    ward.run(COHORT, NOTES)
    for write in writers(ward).values():
        write()
    inputs = {"notes.csv", "gold.csv"}
    plain = {path.name for path in ward.folder.rglob("*.csv") if not path.read_bytes().startswith(codecs.BOM_UTF8)}
    assert plain - inputs == {"note_nlp.csv", "note_ids.csv"}
    assert recipe.evaluate(ward.out, ward.out / "results.csv").disagreements == 0


def test_files_without_a_byte_order_mark_are_still_ours(ward):
    ward.run(COHORT, NOTES)
    for name in ("wrong.csv", "group.csv"):
        write = writers(ward)[name]
        write()
        marked = (ward.folder / name).read_bytes()
        (ward.folder / name).write_bytes(marked.removeprefix(codecs.BOM_UTF8))
        write()
        assert (ward.folder / name).read_bytes() == marked


def test_rows_and_queries_give_the_same_file(work, tmp_path):
    query = work.db.sql("""SELECT '=1+1' AS "=a", 'é, "b"' AS "b.""c", -2 AS d, NULL::TEXT AS e""")
    write_query_csv(tmp_path / "query.csv", query)
    write_csv(tmp_path / "rows.csv", query.columns, query.fetchall())
    for name in ("query.csv", "rows.csv"):
        assert (tmp_path / name).read_text("utf-8") == '\ufeff\'=a,"b.""c",d,e\n\'=1+1,"é, ""b""",-2,\n'

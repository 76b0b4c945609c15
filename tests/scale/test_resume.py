import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import recipe
from recipe.core.manifest import read_manifest
from recipe.engine import todo
from recipe_adapters.lexicon import record
from recipe_adapters.site import load_site

COHORT = """
task: cohort
criteria:
  fever: {terms: fever, description: Hot}
  high: {terms: hba1c, value: {min: 7, unit: '%'}}
  operated: {event: surgery, otherwise: not met}
eligible: {include: fever}
"""
GRADE = "task: variables\nvariables:\n  grade: {type: category, terms: grade, keep: highest, values: %s}"
NOTES = {f"p{n:02}": f"{'Has fever' if n % 2 else 'Has pyrexia'}. HbA1c {5 + n % 5}%." for n in range(30)}
EVENTS = [("p01", "surgery", "2023-01-01")]

KILLED_AFTER_A_SHARD = """
import os, signal, sys, psutil, recipe, recipe.engine.todo
recipe.engine.todo.SHARD_CHARACTERS = 100
def progress(label, done, total):
    if label == "Searching notes" and done == 2:
        print(*(child.pid for child in psutil.Process().children(recursive=True)), flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
recipe.run(sys.argv[1], sys.argv[2], progress=progress)
"""


def run(site, out):
    """The number of steps of each stage that was done."""
    totals = {}
    recipe.run(site, out, progress=lambda label, done, total: totals.update({label: total}))
    return totals


def results(folder):
    return (folder / "results.csv").read_bytes()


def test_a_killed_run_takes_its_workers_along_and_resumes(ward, tmp_path, monkeypatch):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 100)
    site = ward.write(COHORT, NOTES, EVENTS)
    shards = run(site, tmp_path / "whole")["Searching notes"]
    parallel = site.with_name("parallel.yaml")
    parallel.write_text(site.read_text().replace("workers: 1", "workers: 2"))
    with (tmp_path / "children").open("w") as printed:
        killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_A_SHARD, parallel, ward.out], stdout=printed)
    assert killed.returncode == -signal.SIGKILL
    numbers, children = (tmp_path / "children").read_text().split(), []
    for number in numbers:
        with contextlib.suppress(psutil.NoSuchProcess):
            children.append(psutil.Process(int(number)))
    for _ in range(100):
        with contextlib.suppress(psutil.NoSuchProcess):
            children = [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]
        psutil.wait_procs(children, timeout=0.1)
    for child in children:
        child.kill()
    assert len(numbers) >= 2 and not children
    assert run(site, ward.out).get("Searching notes", 0) < shards
    assert results(ward.out) == results(tmp_path / "whole")


@pytest.mark.slow
def test_a_stop_at_any_move_of_a_file_loses_nothing_and_mixes_nothing(ward, tmp_path, monkeypatch):
    """An update merges segments and replaces the model and the outputs. The folder is copied before each move."""
    fever = "task: cohort\ncriteria:\n  fever: {terms: fever}"
    ward.run(fever, NOTES)
    old = outputs(ward.out)
    site = ward.write(fever, NOTES | {"p00": "Has fever now."})
    moments = []

    def copying(move):
        def call(path, *arguments, **options):
            if ward.out in path.parents and "scratch" not in Path(arguments[0] if arguments else path).parts[:-2]:
                moments.append(shutil.copytree(ward.out, tmp_path / f"moment{len(moments)}"))
            return move(path, *arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(Path, name, copying(getattr(Path, name)))
        recipe.run(site, ward.out)
    new, unfinished = outputs(ward.out), 0
    for folder in moments:
        if (folder / "manifest.json").exists():
            assert outputs(folder) in (old, new)
        elif (unfinished := unfinished + 1) == 1:
            with pytest.raises(recipe.ConfigError, match="not a finished run"):
                read_manifest(folder)
            with pytest.raises(recipe.RecipeError, match="Run it again"):
                recipe.predict(site, folder / "model", tmp_path / "predicted")
        recipe.run(site, folder)
        assert results(folder) == results(ward.out)
        assert (folder / "model" / "model.json").read_bytes() == new["model/model.json"]
    assert unfinished > 5 and old["results.csv"] != new["results.csv"]


def outputs(folder):
    files = itertools.chain(folder.glob("[!.]*.*"), folder.glob("model/*"))
    return {os.path.relpath(path, folder): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("old", "new", "searches"),
    [
        ("min: 7", "min: 8", False),
        ("Hot", "Warm", False),
        ("include: fever", "exclude: high", False),
        ("terms: fever", "terms: [fever, pyrexia]", True),
        ("terms: fever", "terms: fever, negated: any", True),
        ("terms: fever", "terms: fever, within: 1 year", True),
        ("min: 7", "min: 7, plausible: [6, 8]", True),
    ],
)
def test_a_changed_recipe_searches_again_only_if_it_must(ward, tmp_path, old, new, searches):
    ward.run(COHORT, NOTES, EVENTS)
    site = ward.write(COHORT.replace(old, new), NOTES, EVENTS)
    assert ("Searching notes" in run(site, ward.out)) == searches
    run(site, tmp_path / "fresh")
    for name in ("results.csv", "eligible.csv"):
        assert (ward.out / name).read_bytes() == (tmp_path / "fresh" / name).read_bytes()


def test_the_site_file_the_events_and_the_lexicon_redo_their_own_stages(ward):
    ward.run(COHORT, NOTES, EVENTS)
    site = ward.write(COHORT, NOTES, EVENTS)
    site.write_text(site.read_text().replace("workers: 1", "workers: 2") + "# a comment\n")
    assert run(site, ward.out).keys().isdisjoint({"Searching notes", "Learning the site's wording"})
    site = ward.write(COHORT, NOTES, [*EVENTS, ("p02", "surgery", "2023-01-01")])
    assert "Searching notes" not in run(site, ward.out)
    assert b"p02,operated,met" in results(ward.out) and b"p02,fever,not met" in results(ward.out)
    record(load_site(site), "fever", "pyrexia", True)
    assert "Searching notes" in run(site, ward.out)
    assert b"p02,fever,met" in results(ward.out)


def test_the_order_of_a_categorys_values_is_a_change(ward):
    notes = {"a": "Grade low. Grade high."}
    assert ward.run(GRADE % "{low: low, high: high}", notes) == {"a": {"grade": "high"}}
    assert ward.run(GRADE % "{high: high, low: low}", notes) == {"a": {"grade": "low"}}


def test_a_changed_event_table_trains_again_and_finds_no_date_again(clinic, tmp_path):
    clinic.recipe["model"]["steps"] = 2
    first = run(clinic.write(), tmp_path / "run")
    clinic.recipe["description"] = "Reworded."
    again = run(clinic.write(), tmp_path / "run")
    del clinic.events[:20]
    assert first.keys() - run(clinic.write(), tmp_path / "run").keys() == {"Finding dates"}
    assert not [label for label in again if "dates" in label or "Training" in label]

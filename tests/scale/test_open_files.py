"""Windows refuses to rename, replace or delete what a process has open or mapped. Linux shows both under /proc."""

import contextlib
import gc
import os
import shutil
import sys
from pathlib import Path

import psutil
import pytest
import yaml

import recipe
from recipe.engine import todo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def held_files(folder):
    """What this process and its workers have open or mapped under a folder."""
    held = set()
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with contextlib.suppress(psutil.Error, OSError):
            maps = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
            held |= {line[line.index("/") :] for line in maps if str(folder) in line}
            held |= {file.path for file in process.open_files()}
    return {Path(name) for name in held if name.startswith(str(folder))}


@pytest.fixture
def in_use_when_moved(tmp_path, monkeypatch):
    """The files that were held while they, or their folder, were renamed, replaced or deleted."""
    clashes = []

    def watching(move):
        def call(*arguments, **options):
            paths = [Path(path) for path in arguments if isinstance(path, str | Path)]
            if any(tmp_path in path.parents for path in paths):
                clashes.extend(held for held in held_files(tmp_path) if any(map(held.is_relative_to, paths)))
            return move(*arguments, **options)

        return call

    for module, name in ((os, "rename"), (os, "replace"), (os, "unlink"), (shutil, "rmtree")):
        monkeypatch.setattr(module, name, watching(getattr(module, name)))
    gc.disable()  # a file must not depend on a collection to be let go of
    yield clashes
    gc.enable()


def test_the_check_sees_a_mapped_file(in_use_when_moved, encoder, tmp_path):
    from safetensors.torch import load_file

    folder = shutil.copytree(encoder, tmp_path / "encoder")
    weights = load_file(folder / "model.safetensors")
    folder.rename(tmp_path / "moved")
    assert weights
    assert in_use_when_moved == [folder / "model.safetensors"]


@pytest.mark.parametrize(("method", "workers"), [("default", 1), ("default", 2), ("ce", 1)])
@pytest.mark.slow
def test_a_date_model_is_resumed_published_and_replaced(
    method, workers, in_use_when_moved, clinic, tmp_path, monkeypatch
):
    def stop(label, done, total):
        if "transformer" in label and done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 10_000)
    clinic.site["resources"]["workers"] = workers
    clinic.recipe["method"] = method
    clinic.recipe["model"] |= {"steps": 8, "fast": False}
    out = tmp_path / "run"
    with pytest.raises(KeyboardInterrupt):
        recipe.run(clinic.write(), out, progress=stop)
    recipe.run(clinic.write(), out)
    recipe.predict(clinic.write(), out / "model", tmp_path / "nightly")
    assert not held_files(tmp_path)
    clinic.add_note("00000", "new", "2021-03-01", "Seen in clinic on 02/03/2021.")
    recipe.run(clinic.write(), tmp_path / "tuned", start=out / "model")
    recipe.run(clinic.write(), out)
    assert not in_use_when_moved
    assert not held_files(tmp_path)


def test_a_learned_criterion_is_published_and_replaced(in_use_when_moved, ward, tmp_path):
    notes = {f"a{n}": "Alcoholism. Whisky each morning." for n in range(30)} | {f"b{n}": "Tea." for n in range(30)}
    more = ward.folder / "notes.csv"
    learned = "task: cohort\ncriteria:\n  drinks: {learn: {positive: {terms: alcoholism}}}"
    ward.run(learned, notes, unlabelled=more.name)
    ward.run(learned, notes | {"b0": "Coffee."}, unlabelled=more.name)
    assert list((ward.out / "model").glob("*.safetensors"))
    assert not in_use_when_moved
    assert not held_files(tmp_path)


@pytest.mark.slow
def test_an_experiment_a_pack_and_a_federation(in_use_when_moved, make_clinics, tmp_path):
    clinics = make_clinics(tmp_path, 120, 40, 40)
    for clinic in clinics:
        clinic.recipe["model"]["steps"] = 2
    sites = [clinic.write() for clinic in clinics]
    grid = {"event_sets": [["biopsy"]], "negatives": ["random"], "methods": ["default"], "seeds": [0]}
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump(grid | {"expert_documents": []}))
    recipe.experiment(sites[0], sites[0].with_name("gold.csv"), tmp_path / "compared", grid=tmp_path / "grid.yaml")
    recipe.pack(sites[0].with_name("recipe.yaml"), tmp_path / "pack", language="en")
    recipe.federate_simulate(sites, tmp_path / "federated")
    assert not in_use_when_moved
    assert not held_files(tmp_path)

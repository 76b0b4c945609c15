"""A damaged model or pack is refused. Anything damaged in a run's cache is made again."""

import json
import shutil

import numpy as np
import pytest
import yaml

import recipe
from recipe.core import model_folder
from recipe.engine import todo
from recipe_federation.journal import Journal

FEVER = "task: cohort\ncriteria:\n  fever: {terms: fever}"
GRADE = "task: variables\nvariables:\n  grade: {type: category, terms: grade, values: {low: low, high: high}}"
NOTES = {f"p{n:02}": f"{'Has fever' if n % 2 else 'Walks'}. Grade {'low' if n % 3 else 'high'}." for n in range(30)}


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def zero(path):
    content = bytearray(path.read_bytes())
    third = len(content) // 3
    content[third : 2 * third] = bytes(third)
    path.write_bytes(content)


def flip(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def empty(path):
    path.write_bytes(b"")


def delete(path):
    path.unlink()


DAMAGES = [cut, zero, flip, empty, delete]


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def weights(run):
    return {path.name: path.read_bytes() for path in (run / "model").rglob("*.safetensors")}


def run(site, out):
    """The number of steps of each stage that was done."""
    totals = {}
    recipe.run(site, out, progress=lambda label, done, total: totals.update({label: total}))
    return totals


def stopping_at(stage, step):
    def progress(label, done, total):
        if label.endswith(stage) and done >= step:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("damage", DAMAGES)
def test_any_damaged_file_of_a_model_is_refused_before_a_note_is_read(damage, trained, tmp_path):
    for number, original in enumerate(files_in(trained.run.folder / "model")):
        if original.name != "README.md":
            model = shutil.copytree(trained.run.folder / "model", tmp_path / f"model{number}")
            damage(model / original.relative_to(trained.run.folder / "model"))
            with pytest.raises(recipe.RecipeError, match=r"damaged|has no model\.json"):
                recipe.predict(trained.folder / "site.yaml", model, tmp_path / "out")
            with pytest.raises(recipe.RecipeError, match=r"damaged|has no model\.json"):
                recipe.run(trained.folder / "site.yaml", tmp_path / "out", start=model)
    assert not (tmp_path / "out").exists()


def test_model_json_may_change_its_line_endings_and_not_its_values(ward, tmp_path):
    ward.run(FEVER, NOTES)
    site = ward.folder / "site.yaml"
    path = ward.out / "model" / "model.json"
    written = path.read_bytes()
    path.write_bytes(written.replace(b"\n", b"\r\n"))
    recipe.predict(site, path.parent, tmp_path / "out")
    for old, new in ((b"fever", b"fewer"), (b'"checksum"', b'"checksun"'), (b'"file_hashes"', b'"file_hasher"')):
        path.write_bytes(written.replace(old, new))
        with pytest.raises(recipe.RecipeError, match="damaged"):
            recipe.predict(site, path.parent, tmp_path / "out")
    recipe.run(site, ward.out)
    assert path.read_bytes() == written


def test_predict_hashes_each_file_once(trained, clinic, tmp_path, monkeypatch):
    hashed = []
    sha256_of = model_folder.sha256_of
    monkeypatch.setattr(model_folder, "sha256_of", lambda path: hashed.append(path) or sha256_of(path))
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 5000)
    model = trained.run.folder / "model"
    recipe.predict(clinic.write(), model, tmp_path / "out")
    assert sorted(hashed) == [path for path in files_in(model) if path.name not in ("README.md", "model.json")]


@pytest.mark.parametrize("damage", [flip, delete])
def test_a_damaged_pack_is_refused(damage, clinic, tmp_path):
    packed = recipe.pack(clinic.write().with_name("recipe.yaml"), tmp_path / "pack", language="en")
    damage(packed.parent / "encoder" / "tiny" / "model.safetensors")
    clinic.site["recipe"] = str(packed)
    with pytest.raises(recipe.RecipeError, match=r"model\.safetensors is damaged or missing, by the pack's SHA256SUMS"):
        recipe.run(clinic.write(), tmp_path / "run")


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("task", [FEVER, GRADE], ids=["cohort", "variables"])
def test_only_a_damaged_shard_is_redone(task, damage, ward, monkeypatch):
    monkeypatch.setattr(todo, "SHARD_CHARACTERS", 200)
    site = ward.write(task, NOTES)
    assert run(site, ward.out)["Searching notes"] > 1
    expected = ward.rows("results")
    cache = ward.out / ".work" / "cache"
    for output in {path.suffixes[0] for path in cache.glob("found-*/*")}:
        damage(min(cache.glob(f"found-*/*{output}.parquet")))
        assert run(site, ward.out)["Searching notes"] == 1
        assert ward.rows("results") == expected
    assert "Searching notes" not in run(site, ward.out)


@pytest.mark.parametrize("damage", [zero, empty])
def test_a_run_with_its_whole_cache_damaged_gives_the_same(damage, clinic, tmp_path):
    clinic.recipe |= {"method": "o2u-ce", "noise": {"cycles": 1, "cycle_epochs": 1}}
    clinic.recipe["model"]["steps"] = 8
    site = clinic.write()
    out = recipe.run(site, tmp_path / "run").folder
    names = ("results.csv", "suspect_labels.csv", "model/model.json")
    expected = [(out / name).read_bytes() for name in names]
    for path in files_in(out / ".work" / "cache"):
        damage(path)
    recipe.run(site, out)
    assert [(out / name).read_bytes() for name in names] == expected
    assert not [label for label in run(site, out) if "Training" in label or "dates" in label]


@pytest.mark.parametrize(
    ("stage", "pattern"), [("student", "checkpoints-*/t*.safetensors"), ("Scoring dates", "model-*/h*")]
)
def test_a_damaged_checkpoint_or_cached_model_is_trained_again(stage, pattern, clinic, tmp_path):
    clinic.recipe["model"]["steps"] = 8
    site = clinic.write()
    whole = recipe.run(site, tmp_path / "whole").folder
    with pytest.raises(KeyboardInterrupt):
        recipe.run(site, tmp_path / "run", progress=stopping_at(stage, 1))
    (path,) = (tmp_path / "run" / ".work" / "cache").glob(pattern)
    zero(path)
    assert weights(recipe.run(site, tmp_path / "run").folder) == weights(whole)


def test_a_damaged_cell_of_an_experiment_is_run_again(clinic, tmp_path):
    clinic.recipe["model"]["steps"] = 2
    grid = tmp_path / "grid.yaml"
    one_cell = {"event_sets": [["biopsy"]], "negatives": ["random"], "methods": ["default"], "seeds": [0]}
    grid.write_text(yaml.safe_dump(one_cell | {"expert_documents": []}))
    arguments = clinic.write(), clinic.folder / "gold.csv", tmp_path / "out"
    recipe.experiment(*arguments, grid=grid)
    (cell,) = (tmp_path / "out" / ".work" / "cache").glob("cell-*.json")
    scores = json.loads(cell.read_text())["scores"]
    zero(cell)
    recipe.experiment(*arguments, grid=grid)
    assert json.loads(cell.read_text())["scores"] == scores


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("name", ["federation", "first.safetensors", "last.safetensors", "last.safetensors.sha256"])
def test_a_damaged_journal_starts_another_federation(name, damage, tmp_path):
    journal = Journal(tmp_path, "ours")
    journal.write("first", np.arange(1, 100))
    journal.write("last", np.arange(1, 100))
    assert list(Journal(tmp_path, "ours").sums) == ["first", "last"]
    damage(tmp_path / name)
    again = Journal(tmp_path, "ours")
    assert not again.sums
    assert again.federation != "ours"
    assert Journal(tmp_path, "ours").federation == again.federation


def test_a_sum_that_a_stop_left_unfinished_is_no_damage(tmp_path):
    journal = Journal(tmp_path, "ours")
    journal.write("first", np.arange(9))
    journal.write("last", np.arange(9))
    (tmp_path / ".unfinished-1").mkdir()
    (tmp_path / "last.safetensors").rename(tmp_path / ".unfinished-1" / "last.safetensors")
    assert list(Journal(tmp_path).sums) == ["first"]


def test_a_simulation_with_a_damaged_sum_and_model_ends_with_the_same_weights(make_clinics, tmp_path):
    clinics = make_clinics(tmp_path, 30, 30, 30)
    for clinic in clinics:
        clinic.recipe["model"]["steps"] = 2
    sites = [clinic.write() for clinic in clinics]
    out = recipe.federate_simulate(sites, tmp_path / "out", compare=False).folder
    expected = weights(out)
    zero(next(out.glob(".work/cache/journal-*/student, round 1.safetensors")))
    zero(out / "sites" / "site1" / "model" / "head.safetensors")
    recipe.federate_simulate(sites, out, compare=False)
    assert weights(out) == weights(out / "sites" / "site1") == expected

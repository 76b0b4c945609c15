import json

import pytest
import torch
from safetensors.torch import load_file

import recipe


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def f1(clinic, run):
    return recipe.evaluate(run, clinic.folder / "gold.csv").scores["all"].f1.value


@pytest.fixture(scope="module")
def federation(tmp_path_factory, make_clinics):
    """Two full sites, one with no surgery table, and one with no table at all."""
    folder = tmp_path_factory.mktemp("federation")
    clinics = make_clinics(folder, 700, 500, 300, 60)
    clinics[2].events = [row for row in clinics[2].events if row[1] == "biopsy"]
    del clinics[3].site["events"]
    done = recipe.federate_simulate([clinic.write() for clinic in clinics], folder / "out")
    return clinics, done


def test_every_site_ends_with_the_same_model_and_it_has_learned(federation):
    clinics, done = federation
    for clinic in clinics:
        run = done.folder / "sites" / clinic.folder.name
        assert files_of(run / "model") == files_of(done.model)
        assert f1(clinic, run) > 0.9


def test_only_sites_with_examples_contribute(federation):
    _, done = federation
    assert {tuple(found["sites"]) for found in done.manifest["sums"].values()} == {(), ("site0", "site1", "site2")}
    sent = (done.folder / "sites/site3/audit.jsonl").read_text().splitlines()
    assert {json.loads(line)["kind"] for line in sent} == {"status"}


def test_the_parts_are_successive_phases_and_word_embeddings_stay_home(federation, encoder):
    _, done = federation
    rounds = [name for name in done.manifest["sums"] if name[-7:-2] == "round"]
    assert rounds == [f"{part}, round {n}" for part in ("transformer", "student", "second stage") for n in (1, 2)]
    before, after = load_file(encoder / "model.safetensors"), load_file(done.model / "encoder/model.safetensors")
    changed = {name for name in after if not torch.equal(before[name], after[name])}
    assert changed == {name for name in after if not name.startswith("embeddings.")}
    trained = sum(after[name].numel() for name in changed)
    trained += sum(weight.numel() for weight in load_file(done.model / "head.safetensors").values())
    (journal,) = (done.folder / ".work/cache").glob("journal-*")
    assert load_file(journal / "transformer, round 1.safetensors")["values"].numel() == trained + 1


def test_the_reports_show_rounds_and_what_each_site_gained(federation):
    _, done = federation
    sites = done.manifest["sites"]
    assert set(sites["site0"]["gain"]["surgery"]) == {"table_dates", "local", "federated"}
    assert set(sites["site2"]["gain"]["biopsy"]) == {"table_dates", "federated"}  # it cannot train alone
    assert sites["site3"]["gain"] == {}
    assert "student, round 2" in done.report.read_text()
    assert "What the federation added" in (done.folder / "sites/site0/report.html").read_text()


def test_no_note_text_is_in_any_file(federation):
    clinics, done = federation
    assert not [path for path, content in files_of(done.folder).items() if clinics[0].marker.encode() in content]


def test_the_model_predicts_and_is_fine_tuned_like_any_other(federation, tmp_path):
    clinics, done = federation
    site = clinics[1].folder / "site.yaml"
    recipe.predict(site, done.model, tmp_path / "predicted")
    assert recipe.evaluate(tmp_path / "predicted", clinics[1].folder / "gold.csv").patients == 250
    with pytest.raises(recipe.RecipeError, match="learned from every patient"):
        recipe.evaluate(tmp_path / "predicted", clinics[1].folder / "events.csv")
    tuned = recipe.run(site, tmp_path / "tuned", start=done.model)
    assert f1(clinics[1], tuned.folder) > 0.9
    before, after = (load_file(folder / "head.safetensors") for folder in (done.model, tuned.folder / "model"))
    assert 0 < (after["head.0.weight"] - before["head.0.weight"]).abs().max() < 0.02


def test_a_site_without_events_is_valid_only_in_a_federation(clinic):
    del clinic.site["events"]
    assert not recipe.validate(clinic.write()).ok
    clinic.site["federation"] = {"coordinator": "localhost:9443"}
    assert recipe.validate(clinic.write()).ok


@pytest.mark.parametrize("method", ["o2u-ce", "lrt"])
def test_the_papers_methods_and_fedprox_with_two_sites_that_allow_plain_averaging(tmp_path, make_clinics, method):
    clinics = make_clinics(tmp_path, 60, 80)
    for clinic in clinics:
        clinic.site["federation"] = {"fewest_sites": 2, "plain_averaging": True}
        clinic.recipe |= {"method": method, "noise": {"cycles": 1, "cycle_epochs": 2, "epochs": 4}}
        clinic.recipe["model"]["steps"] = 4
        clinic.recipe["federation"]["proximal"] = 0.01
    done = recipe.federate_simulate([clinic.write() for clinic in clinics], tmp_path / "out")
    assert files_of(done.folder / "sites/site1/model") == files_of(done.model)
    sent = [json.loads(line) for line in (done.folder / "sites/site0/audit.jsonl").read_text().splitlines()]
    plain = {entry["about"] for entry in sent if entry["kind"] == "plain weights"}
    assert plain and all(name[-7:-2] == "round" for name in plain)  # counts and losses stay masked


def test_few_held_out_positives_keep_the_default_threshold_and_a_second_run_resumes(tmp_path, make_clinics):
    sites = [clinic.write() for clinic in make_clinics(tmp_path, 30, 30, 30)]
    done = recipe.federate_simulate(sites, tmp_path / "out", compare=False)
    assert done.manifest["model"]["calibration"]["biopsy"]["threshold"] == 0.5
    assert "keeps the default threshold" in done.report.read_text()
    labels = []
    recipe.federate_simulate(sites, tmp_path / "out", compare=False, progress=lambda label, *_: labels.append(label))
    assert not [label for label in labels if "Training" in label]


def test_two_sites_need_the_consent_of_both(tmp_path, make_clinics):
    clinics = make_clinics(tmp_path, 60, 60)
    clinics[0].site["federation"] = {"fewest_sites": 2}
    with pytest.raises(recipe.RecipeError, match="needs 3 sites with examples, and this one has 2"):
        recipe.federate_simulate([clinic.write() for clinic in clinics], tmp_path / "out")


def test_a_changed_recipe_is_refused(tmp_path, make_clinics, cli):
    clinics = make_clinics(tmp_path, 60, 60, 60)
    clinics[2].recipe["seed"] = 1
    done = cli("federate", "simulate", *(clinic.write() for clinic in clinics), "--out", tmp_path / "out")
    assert done.returncode == 1
    assert "Site site2: This site refused" in done.stderr and "other-recipe" in done.stderr
    assert not (tmp_path / "out/model").exists()


def test_a_class_that_no_site_has_is_refused(tmp_path, make_clinics):
    clinics = make_clinics(tmp_path, 60, 60, 60)
    for clinic in clinics:
        clinic.events = [row for row in clinic.events if row[1] == "biopsy"]
    with pytest.raises(recipe.RecipeError, match="class surgery is empty"):
        recipe.federate_simulate([clinic.write() for clinic in clinics], tmp_path / "out")


@pytest.mark.slow
def test_sites_with_no_table_train_together_from_seeds(tmp_path, make_clinics):
    clinics = make_clinics(tmp_path, 120, 120, 120)
    for clinic in clinics:
        clinic.recipe["events"] = {"biopsy": {"keep": "best", "seeds": {"terms": ["biopsy"]}}}
        clinic.recipe["model"]["steps"] = 40
        del clinic.site["events"]
    done = recipe.federate_simulate([clinic.write() for clinic in clinics], tmp_path / "out")
    assert f1(clinics[0], done.folder / "sites/site0") > 0.8
    assert done.manifest["model"]["training"]["self_trained"] == {"biopsy": {"known_dates": 0, "f1": None}}
    assert "recipe review" in (done.folder / "report.html").read_text()

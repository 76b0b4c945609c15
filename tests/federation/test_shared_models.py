"""Variables and criteria, learned across simulated sites."""

import json
import random

import numpy as np
import pytest
from safetensors.numpy import load_file

import recipe
from recipe.api import demo
from recipe.kinds.variables.learning.scorer import VariablesScorer
from recipe.learn.team import Team
from recipe.scorers.tokens import Tokens
from recipe_federation.roster_team import RosterTeam

PLANTED = "Wolfeschlegel"
RECIPE = """
    task: variables
    accuracy: 0.9
    variables:
      organ: {type: category}
      risk: {type: category, values: {low: [], high: []}}
    """


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def federation(tmp_path_factory, make_registries):
    """No site has 30 labels. One knows no risk, one knows nothing, and one has a rare word and a rare value."""
    folder = tmp_path_factory.mktemp("registries")
    sites = make_registries(folder, RECIPE, 36, 36, 36, 36)
    for values in sites[2].known.values():
        del values["risk"]
    sites[3].known = {}
    sites[0].notes["patient-002"] += f" Seen by {PLANTED}."
    sites[0].known["patient-002"]["organ"] = PLANTED
    for person in list(sites[1].known)[:6]:
        sites[1].notes[person] += " Signed Featherstone."
        sites[1].known[person]["organ"] = "Featherstone"
    return sites, recipe.federate_simulate([site.site() for site in sites], folder / "out")


def test_sites_too_small_alone_get_one_model_that_is_right(federation):
    sites, done = federation
    for site in sites:
        run = recipe.Run.open(done.folder / "sites" / site.folder.name)
        assert files_of(run.folder / "model") == files_of(done.model)
        given = {(row["person_id"], row["variable"]): row["value"] for row in run.table().to_pylist()}
        wanted = {(person, name): site.truth[person][name] for person in site.unknown for name in ("organ", "risk")}
        assert np.mean([given.get(key) == value for key, value in wanted.items()]) > 0.85
    assert done.manifest["learned"]["risk"]["labels"] == 2 * 27


def test_a_sites_report_has_its_gain_and_its_own_membership_test(federation):
    _, done = federation
    run = recipe.Run.open(done.folder / "sites/site0")
    assert run.manifest["federation"]["gain"]["risk"] == {"patients": 27, "federated": 1}
    assert run.manifest["federation"]["membership"]["inside"] == 27
    assert "What the federation added" in run.report.read_text() and "has an AUC of" in run.report.read_text()
    assert "membership" not in json.dumps(done.manifest)


@pytest.mark.parametrize("word", [PLANTED, "Featherstone"])
def test_a_word_of_one_site_is_in_no_sum_and_no_model(federation, word):
    _, done = federation
    [bucket] = Tokens([word]).counts().indices
    [common] = Tokens(["capsule"]).counts().indices
    vocabulary = load_file(done.model / "variables.safetensors")["phrases/buckets"]
    assert common in vocabulary and bucket not in vocabulary
    sums = [load_file(path)["values"] for path in done.folder.glob(".work/cache/journal-*/*.safetensors")]
    by_bucket = [values for values in sums if len(values) == 2**22]
    assert any(values[common] for values in by_bucket) and not any(values[bucket] for values in by_bucket)
    assert {number for values in by_bucket for number in np.unique(values)} == {0, 1, 4}  # no, yes, and yes from all
    shared = [*files_of(done.model).values(), done.report.read_bytes(), json.dumps(done.manifest).encode()]
    shared += [path.read_bytes() for path in done.folder.glob("sites/*/audit.jsonl")]
    shared += [(values // 2).astype(np.uint8).tobytes() for values in sums]
    assert not any(word.encode() in content for content in shared)


def test_the_model_predicts_at_another_site(federation, make_registries, tmp_path):
    _, done = federation
    [other] = make_registries(tmp_path, RECIPE, 20)
    other.known = {}
    rows = recipe.predict(other.site(), done.model, tmp_path / "out").table().to_pylist()
    assert sum(row["value"] == other.truth[row["person_id"]][row["variable"]] for row in rows) >= 36


def test_with_no_label_anywhere_there_is_nothing_to_learn(make_registries, tmp_path):
    sites = make_registries(tmp_path, RECIPE, 5, 5, 5)
    for site in sites:
        site.known = {}
    with pytest.raises(recipe.RecipeError, match="nothing to learn together"):
        recipe.federate_simulate([site.site() for site in sites], tmp_path / "out")


@pytest.mark.parametrize("has_codes", [True, False], ids=["codes", "seeds"])
def test_a_criterion_is_learned_together_and_counted(make_registries, tmp_path, has_codes):
    learn = "event: alcohol, coded: visit" if has_codes else "positive: {terms: [alcoholic]}"
    cohort = f"task: cohort\ncriteria:\n  drinks: {{learn: {{{learn}}}}}"
    wards, sites = make_registries(tmp_path, cohort, 2, 2, 2), []
    for number, ward in enumerate(wards):
        draw = random.Random(number)
        texts = ["Alcoholic. Whisky each morning.", "Whisky each morning.", "Tea at five.", "Walks the dog."]
        notes = {f"p{n}": f"{texts[n % 4]} {draw.choice(['Calm.', 'Tired.'])}" for n in range(80)}
        coded = [(f"p{n}", "visit" if n % 4 > 1 else "alcohol", "2023-01-01") for n in range(24)]
        sites.append(ward.write(cohort, notes, events=coded if has_codes else ()))
    done = recipe.federate_simulate(sites, tmp_path / "out")
    run = recipe.Run.open(done.folder / "sites/site1")
    assert files_of(run.folder / "model") == files_of(done.model)
    met = {row["person_id"] for row in run.table().to_pylist() if row["status"] == "met"}
    assert met == {f"p{n}" for n in range(80) if n % 4 < 2}
    assert done.manifest["feasibility"][0] == {"criterion": "drinks", "status": "met", "at_least": 120, "at_most": 147}
    assert run.manifest["federation"]["gain"]["drinks"]["patients"] > 0


@pytest.mark.slow
def test_the_demo_federates_variables_and_a_study(tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "_PATIENTS", 80)
    done = recipe.demo(tmp_path, federated=True)
    assert done.evaluation.scores["site"].right >= 15
    assert done.run.manifest["federation"]["gain"]["site"]["patients"] > 30
    assert done.federated_study.manifest["attrition"][0]["patients"] == "240"


def test_a_model_that_is_shared_weighs_fewer_phrases_than_one_that_stays(tmp_path, make_registries, monkeypatch):
    [registry] = make_registries(tmp_path, RECIPE, 120)

    def phrases_of(out):
        scorer = VariablesScorer.load(recipe.run(registry.site(), tmp_path / out).folder / "model")
        return sum(len(fold.words.weights) for model in scorer.weights.variables for fold in model.readers)

    at_home = phrases_of("home")
    monkeypatch.setattr(Team, "shares_model", RosterTeam.shares_model)
    assert 0 < phrases_of("shared") < at_home / 2

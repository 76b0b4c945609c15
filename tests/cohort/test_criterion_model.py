from dataclasses import asdict, fields, replace

import numpy as np
import pytest

from recipe.kinds.cohort.learning.examples import FOLDS, PatientExamples
from recipe.kinds.cohort.learning.last_layer import Judged, fit_last_layer
from recipe.kinds.cohort.learning.phrases import Phrases
from recipe.kinds.cohort.learning.reading import Batch, Excerpt
from recipe.kinds.cohort.learning.scorer import CriterionScorer
from recipe.kinds.cohort.learning.silver import RULE_INPUTS
from recipe.learn.calibration import sigmoid
from recipe.learn.team import Team
from recipe.scorers import word_model
from recipe_adapters.errors import RecipeError

FILLER = ["Knee is better.", "Walks daily.", "Sleeps well.", "Lungs clear.", "Works in a shop.", "Came by bus."]
SIGNS = ["Whisky each morning.", "Tremor of the hands.", "Liver is large."]
SEED = "Alcoholism"


def make_examples(standard, size=600):
    """Drinkers have more of the signs, and the seed finds most of them."""
    random = np.random.default_rng(0)
    drinks = random.random(size) < 0.3
    seeded = drinks & (random.random(size) < 0.7)
    texts = []
    for is_drinker, is_seeded in zip(drinks, seeded, strict=True):
        signs = [sign for sign in SIGNS if random.random() < (0.8 if is_drinker else 0.05)]
        texts.append(" ".join([f"{SEED}."] * int(is_seeded) + signs + list(random.choice(FILLER, 3))))
    phrases = Phrases(texts)
    is_known = np.full(size, standard == "known")
    rule_inputs = np.zeros((size, RULE_INPUTS))
    rule_inputs[:, 0] = seeded
    examples = PatientExamples(
        standard,
        met=np.where(is_known, drinks, seeded),
        is_labelled=is_known | seeded,
        is_known=is_known,
        is_noisy=np.zeros(size, bool),
        trust=np.ones(size),
        is_picked=np.zeros(size, bool),
        seeded=seeded,
        seeds_spoke=seeded,
        rule_inputs=rule_inputs,
        weights=random.choice([1.0, 3.0], size),
        folds=np.arange(size) % FOLDS,
        lots=random.random(size),
        whole=phrases.counts,
        hidden=phrases.counts_without([Excerpt(note, 0, len(SEED)) for note in np.flatnonzero(seeded)]),
    )
    return examples, Batch(texts, np.arange(size), size)


def share_of(examples, rows):
    by_patient = [field.name for field in fields(examples) if field.name != "standard"]
    return replace(examples, **{name: getattr(examples, name)[rows] for name in by_patient})


def fitted(examples, team, recall=None):
    scorer = CriterionScorer("drinks", recall)
    scorer.fit(examples, team)
    return scorer


@pytest.mark.parametrize("recall", [None, 0.9])
@pytest.mark.parametrize("standard", ["known", "seeds"])
def test_a_team_learns_the_model_of_its_pooled_patients(in_team, monkeypatch, tmp_path, standard, recall):
    monkeypatch.setattr(word_model, "_STEPS", 300)  # stopped early, the two differ by the rounding of their sums
    examples, batch = make_examples(standard)
    pooled = fitted(examples, Team(), recall)
    # The first member has too few positives to learn alone, and the last has no patient, like a coordinator.
    is_first = ~examples.met & (examples.lots < 0.5)
    is_first[np.flatnonzero(examples.met)[:5]] = True
    shares = [share_of(examples, rows) for rows in (is_first, ~is_first, np.zeros_like(is_first))]
    assert fitted(shares[0], Team()).figures["labels"] is None

    members = in_team(lambda share, team: fitted(share, team, recall), shares)

    for number, member in enumerate(members):
        member.save(tmp_path / str(number))
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1
    member = members[0]
    assert member.figures == pooled.figures
    assert member.figures["out_of_fold"]["f1"] > (0.8 if standard == "known" else 0.5)  # the seeds miss some
    assert member.model.buckets.tolist() == pooled.model.buckets.tolist()
    assert sigmoid(member.score(batch).scores) == pytest.approx(sigmoid(pooled.score(batch).scores), abs=0.03)
    for name, values in asdict(pooled.model.layer).items():
        assert getattr(member.model.layer, name) == pytest.approx(values, abs=0.05), name


def test_a_saved_model_reads_as_before_and_a_damaged_one_is_refused(tmp_path):
    examples, batch = make_examples("known")
    scorer = fitted(examples, Team())
    path = tmp_path / "criterion.safetensors"
    scorer.save(path)
    loaded = CriterionScorer.load(path)
    assert loaded.score(batch).scores.tolist() == scorer.score(batch).scores.tolist()
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(RecipeError, match="damaged"):
        CriterionScorer.load(path)


def test_the_passage_is_in_a_note_that_is_read():
    scorer = fitted(make_examples("known")[0], Team())
    texts = ["Alcoholism.", "Nothing  new.\r\n" * 9 + "E\u0301te\u0301 😀 tremor of the hands.", "", "Alcoholism."]
    reading = scorer.score(Batch(texts, np.array([0, 0, 1, 2]), 3).without([True, False, False, True]))
    (note, start, end), *others = reading.passages.values()
    assert (note, others) == (1, [])
    assert "tremor of the hands" in texts[note][start:end]
    assert reading.scores[0] > reading.scores[1] == reading.scores[2]


def test_a_hidden_match_leaves_no_trace():
    text = "E\u0301tat     stable 😀.\r\n  Fièvre haute. Toux sèche"
    start = text.index("Fièvre")
    hidden = Phrases(["", text]).counts_without([Excerpt(1, start, start + len("Fièvre haute"))])
    assert (hidden != Phrases(["", "État stable. Toux sèche"]).counts).nnz == 0
    assert hidden.sum() == 6


def test_words_that_mislead_by_chance_get_no_weight():
    met = np.arange(100) < 40
    judged = Judged(
        np.where(met, -1.0, 1.0)[:, None], np.arange(100) % 2 == 0, np.zeros((100, RULE_INPUTS)), met, np.ones(100)
    )
    layer = fit_last_layer(judged, "known", None, Team(), "drinks")
    assert not layer.of_text.any()
    assert layer.bias == pytest.approx(np.log(40 / 60), abs=1e-3)


def test_words_weigh_only_on_the_side_of_the_seeds_where_they_tell():
    random = np.random.default_rng(0)
    met, seeded = random.random((2, 4000)) < 0.5
    log_odds = random.normal(np.where(met, 1, -1) * ~seeded)[:, None]
    judged = Judged(log_odds, seeded, np.zeros((4000, RULE_INPUTS)), met, np.ones(4000))
    assert fit_last_layer(judged, "known", None, Team(), "drinks").of_text.ravel() == pytest.approx([2, 0], abs=0.2)


@pytest.mark.parametrize(("standard", "size", "models"), [("known", 600, 2), ("known", 50, 1), ("seeds", 600, 1)])
def test_the_patients_whom_the_seeds_miss_have_a_word_model_if_enough_are_known(standard, size, models):
    assert len(fitted(make_examples(standard, size)[0], Team()).model.words) == models


@pytest.mark.parametrize("recall", [0.5, 0.9, 0.999])
@pytest.mark.parametrize("standard", ["known", "seeds"])
def test_the_threshold_reaches_the_recall_and_little_more(standard, recall):
    random = np.random.default_rng(0)
    met = random.random(5000) < 0.2
    log_odds = random.normal(met * 1.5)[:, None]
    judged = Judged(log_odds, np.zeros(5000, bool), np.zeros((5000, RULE_INPUTS)), met, random.choice([1.0, 4.0], 5000))
    says_met = fit_last_layer(judged, standard, recall, Team(), "drinks").says_met(judged)
    assert recall <= np.average(says_met[met], weights=judged.weights[met]) < recall + 0.05

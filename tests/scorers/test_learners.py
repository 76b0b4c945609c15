"""Each learner finds a planted signal, and a team comes to the model of its pooled patients."""

import numpy as np
import pytest
from scipy import sparse

from recipe.learn.team import Team
from recipe.scorers.fitting import minimise
from recipe.scorers.mention_model import Bags, MentionModel, shared_features
from recipe.scorers.network import Choices, Network, Size
from recipe.scorers.relevance import LONGEST_PHRASE, Hints, Notes, Relevance, choose_notes
from recipe.scorers.tokens import Tokens
from recipe.scorers.word_model import Tuning, WordModel, damped

PATIENTS = 300
EVERYONE = np.arange(PATIENTS)
SHARES = [EVERYONE[:40], EVERYONE[40:], EVERYONE[:0]]  # the last member has no patient, like a coordinator
SIZE = Size(hidden=8, penalty=0.1, steps=60)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def one_hot(classes, size):
    return np.eye(size, dtype=np.float32)[classes]


def rows_of(patients, each):
    """Where every patient has `each` rows: those of these patients, and their owners counted from 0."""
    return (patients[:, None] * each + np.arange(each)).ravel(), np.repeat(np.arange(len(patients)), each)


def test_minimise_finds_the_ridge_regression(random, in_team):
    inputs = random.normal(size=(PATIENTS, 4))
    wanted = inputs @ [1, -2, 0, 3]

    def fit(patients, team):
        def loss(weights):
            errors = inputs[patients] @ weights - wanted[patients]
            return errors @ errors / 2, errors @ inputs[patients]

        return minimise(loss, np.zeros(4), 50.0, 50, team, "ridge")

    exact = np.linalg.solve(inputs.T @ inputs + 50 * np.eye(4), inputs.T @ wanted)
    for weights in [fit(EVERYONE, Team()), *in_team(fit, SHARES)]:
        assert weights == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("tuning", [Tuning(), Tuning(favours_rare=True), Tuning(by_chance=3)])
def test_a_word_model_finds_the_word_of_each_class(random, in_team, tuning):
    classes = EVERYONE % 3
    counts = random.poisson(0.3, (PATIENTS, 50)).astype(np.float32)
    counts[:, :3] = one_hot(classes, 3)
    rows = damped(sparse.csr_array(counts), counts.sum(axis=1))

    def fit(patients, team):
        return WordModel.fit(rows[patients], one_hot(classes[patients], 3), team, "side", tuning)

    pooled = fit(EVERYONE, Team())
    assert pooled.probabilities(rows).argmax(axis=1).tolist() == classes.tolist()
    assert pooled.pulls(rows, classes).toarray().argmax(axis=1).tolist() == classes.tolist()
    for member in in_team(fit, SHARES):
        assert member.probabilities(rows) == pytest.approx(pooled.probabilities(rows), abs=0.01)

    other = fit(EVERYONE[:100], Team())
    mean = (pooled.scores(rows) + other.scores(rows)) / 2
    assert WordModel.mean([pooled, other]).scores(rows) == pytest.approx(mean, abs=1e-4)


def test_a_mention_model_finds_the_right_mention_among_those_that_agree_by_chance(random, in_team):
    is_right = np.tile([False, True, False], PATIENTS)
    agrees = is_right | (random.random(len(is_right)) < 0.3)
    features = random.integers(10, 30, (len(is_right), 4), dtype=np.int32)
    features[is_right, 0] = 1

    def fit(patients, team):
        rows, owners = rows_of(patients, 3)
        bags = Bags(features[rows], owners, agrees[rows], np.full(len(patients), 0.3), np.ones(len(patients)))
        return MentionModel.fit(bags, shared_features(bags.features, owners, team, "side"), team, "side", 2.0)

    def chances_of_right(model):
        odds = model.odds(features)
        return odds[is_right] / (odds.reshape(PATIENTS, 3).sum(axis=1) + 1)

    pooled = chances_of_right(fit(EVERYONE, Team()))
    assert pooled.min() > 0.9
    for member in in_team(fit, SHARES):
        assert chances_of_right(member) == pytest.approx(pooled, abs=0.01)


def test_a_network_learns_what_no_line_separates(random, in_team):
    inputs = random.choice([-1, 1], (PATIENTS, 2)).astype(np.float32)
    classes = (inputs[:, 0] == inputs[:, 1]).astype(int)

    def fit(patients, team):
        return Network.fit_classes(inputs[patients], one_hot(classes[patients], 2), SIZE, team, "side")

    for network in [fit(EVERYONE, Team()), *in_team(fit, SHARES)]:
        assert network.classify(inputs) == pytest.approx(one_hot(classes, 2), abs=0.05)


def test_a_network_chooses_by_the_usual_weights_until_patients_teach_others(random, in_team):
    inputs = random.normal(size=(PATIENTS * 3, 2)).astype(np.float32)
    by_first, by_second = inputs.reshape(PATIENTS, 3, 2).argmax(axis=1).T
    is_right = one_hot(by_second, 3).ravel() > 0

    def chosen(patients, team):
        rows, owners = rows_of(patients, 3)
        choices = Choices(inputs[rows], owners, is_right[rows], np.ones(len(patients)))
        network = Network.fit_choice(choices, np.array([1.0, 0.0]), SIZE, team, "side")
        probabilities = network.choose(inputs, rows_of(EVERYONE, 3)[1]).reshape(PATIENTS, 3)
        assert probabilities.sum(axis=1) == pytest.approx(1)
        return probabilities.argmax(axis=1)

    assert chosen(EVERYONE[:0], Team()).tolist() == by_first.tolist()
    for choice in [chosen(EVERYONE, Team()), *in_team(chosen, SHARES)]:
        assert np.mean(choice == by_second) > 0.95


def test_relevance_finds_the_one_note_that_matters_even_without_a_mention(random, in_team):
    classes = EVERYONE % 2
    matters = one_hot(random.integers(5, size=PATIENTS), 5).ravel() > 0
    filler = ["walks", "sleeps", "eats", "well", "poorly", "daily", "knee", "cough"]
    texts = [" ".join(random.choice(filler, 8)) for _ in matters]
    for note, side in zip(np.flatnonzero(matters), classes, strict=True):
        texts[note] += " pathology report " + ["left", "right"][side]
    tokens = Tokens(texts)
    counts = tokens.counts(LONGEST_PHRASE)

    def chosen(patients, team):
        rows, owners = rows_of(patients, 5)
        no_mention = np.zeros(len(rows), bool)
        hints = Hints(one_hot(classes[patients], 2), no_mention, no_mention)
        relevance = Relevance.fit(Notes(counts[rows], tokens.sizes[rows], owners), [hints], team)
        return choose_notes(
            relevance.standings(Notes(counts, tokens.sizes, rows_of(EVERYONE, 5)[1]))[:, 0], rows_of(EVERYONE, 5)[1]
        )

    for is_chosen in [chosen(EVERYONE, Team()), *in_team(chosen, SHARES)]:
        assert is_chosen.tolist() == matters.tolist()

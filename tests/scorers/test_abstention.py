import numpy as np
import pytest

from recipe.learn.team import Team
from recipe.scorers.abstention import NEVER, tradeoff


def calibrated_answers(size, seed=0):
    random = np.random.default_rng(seed)
    probabilities = random.beta(4, 1, size)
    return probabilities, random.random(size) < probabilities


def test_the_threshold_keeps_its_accuracy_on_new_answers_about_four_times_in_five():
    thresholds = [tradeoff(*calibrated_answers(1000, seed), Team(), "side").threshold(0.9) for seed in range(1, 201)]
    probabilities, _ = calibrated_answers(100_000)
    accuracies = np.array([probabilities[probabilities >= threshold].mean() for threshold in thresholds])
    assert 0.7 < np.mean(accuracies >= 0.9) < 0.95


def test_a_few_right_answers_promise_nothing():
    def threshold(size):
        return tradeoff(np.full(size, 0.99), np.ones(size, bool), Team(), "side").threshold(0.95)

    assert [threshold(0), threshold(5), threshold(50)] == [NEVER, NEVER, pytest.approx(0.95, abs=0.005)]


def test_the_threshold_is_no_lower_than_the_right_answers_go():
    probabilities = np.array([0.6, 0.8, *[0.99] * 200])
    assert tradeoff(probabilities, probabilities > 0.7, Team(), "side").threshold(0.95) == pytest.approx(0.79, abs=0.01)


def test_the_curve_runs_from_the_surest_answers_to_all():
    probabilities, is_right = calibrated_answers(1000)
    curve = tradeoff(probabilities, is_right, Team(), "side").curve(asked=2000)
    coverages = [point["coverage"] for point in curve]
    assert coverages == sorted(set(coverages))
    assert curve[-1] == {"coverage": 0.5, "accuracy": is_right.mean()}
    assert curve[0]["accuracy"] > 0.95


def test_a_team_has_the_tradeoff_of_its_pooled_answers(in_team):
    probabilities, is_right = calibrated_answers(1000)
    shares = [slice(100), slice(100, None), slice(0)]
    members = in_team(lambda rows, team: tradeoff(probabilities[rows], is_right[rows], team, "side"), shares)
    for member in members:
        assert np.array_equal(member, tradeoff(probabilities, is_right, Team(), "side"))

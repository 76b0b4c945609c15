"""The logistic regression over the word models' scores and the seeds' inputs, with its threshold."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from recipe.kinds.cohort.learning.criterion import Standard
from recipe.learn.calibration import EDGES, Histogram, sigmoid
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats
from recipe.scorers.fitting import minimise

_HIGHEST_LOG_ODDS = 30.0
_PENALTY = 1.0
_STEPS = 100


class Judged(NamedTuple):
    """The patients who set the probabilities and the threshold."""

    log_odds: Floats  # out of fold, with a column for each word model
    seeded: Flags
    rule_inputs: Floats
    met: Flags
    weights: Floats

    @property
    def text_inputs(self) -> Floats:
        """Words weigh differently once the seeds have found a patient, so each side has its own columns."""
        seeded = self.seeded[:, None]
        return np.hstack([self.log_odds * ~seeded, self.log_odds * seeded])


@dataclass(frozen=True)
class LastLayer:
    """Its score is log-odds, or with seeds alone the log of a probability. `predict.py` applies it in SQL."""

    of_text: Floats  # a column for each word model; a row for the patients whom the seeds miss, then for the others
    of_rules: Floats
    bias: Floats  # these three hold one number
    ceiling: Floats  # the score is cut at it
    threshold: Floats  # the score is met from it

    def scores(self, judged: Judged) -> Floats:
        total = judged.text_inputs @ self.of_text.ravel() + judged.rule_inputs @ self.of_rules + self.bias
        return np.minimum(total, self.ceiling)

    def says_met(self, judged: Judged) -> Flags:
        return self.scores(judged) >= self.threshold


def fit_last_layer(judged: Judged, standard: Standard, recall: float | None, team: Team, name: str) -> LastLayer:
    weight, patients = team.add(f"{name}/weights", [judged.weights.sum(), len(judged.weights)])
    scaled = judged._replace(weights=judged.weights * patients / weight)
    is_used = np.ones(judged.text_inputs.shape[1], bool)
    while True:
        layer = _regress(scaled, is_used, team, f"{name}/last layer of {is_used.sum()}")
        if layer.of_text.min() >= 0:
            break
        # A word model gets a negative weight only by chance, and it would fail on an unusual note.
        is_used[layer.of_text.argmin()] = False

    if standard == "seeds":
        shift = _unlabelled_shift(layer.scores(judged), judged, team, name)
        layer = replace(layer, bias=layer.bias + shift, threshold=np.log([0.5]))
        ceiling = _unlabelled_ceiling(layer.says_met(judged), judged.met, judged.weights, team, name)
        layer = replace(layer, ceiling=np.array([ceiling]))
    if recall:
        histogram = _histogram(layer.scores(judged), judged.met, judged.weights, team, f"{name}/recall")
        layer = replace(layer, threshold=np.array([_threshold_for(recall, histogram)]))
    return layer


def _regress(judged: Judged, is_used: Flags, team: Team, name: str) -> LastLayer:
    """A text input that is not used gets a weight of 0."""
    inputs = np.column_stack([np.ones(len(judged.met)), judged.text_inputs * is_used, judged.rule_inputs])

    def loss(parameters: Floats) -> tuple[float, Floats]:
        scores = inputs @ parameters
        value = judged.weights @ (np.logaddexp(0, scores) - scores * judged.met)
        errors = judged.weights * (sigmoid(scores) - judged.met)
        return float(value), errors @ inputs

    penalty = np.full(inputs.shape[1], _PENALTY)
    penalty[0] = 0
    parameters = minimise(loss, np.zeros(len(penalty)), penalty, _STEPS, team, name).astype(np.float64)
    bias, of_text, of_rules = np.split(parameters, [1, 1 + len(is_used)])
    ceiling = np.array([_HIGHEST_LOG_ODDS])
    return LastLayer(of_text.reshape(2, -1), of_rules, bias, ceiling, threshold=np.zeros(1))


def _histogram(scores: Floats, met: Flags, weights: Floats, team: Team, name: str) -> Histogram:
    """Of the whole team. `right` are the patients who meet the criterion."""
    of_member = Histogram.of(scores, met, weights)
    return Histogram(*team.add(name, [of_member.right, of_member.wrong]))


def _threshold_for(recall: float, histogram: Histogram) -> float:
    """The highest edge of a bin that has this share of the positives above it."""
    share_above = np.cumsum(histogram.right[::-1])[::-1] / histogram.right.sum()
    last_bin = np.count_nonzero(share_above >= recall) - 1
    if last_bin <= 0:  # the first bin also holds all lower scores
        return float(np.finfo(np.float32).min)
    return float(EDGES[last_bin])


def _unlabelled_shift(odds: Floats, judged: Judged, team: Team, name: str) -> float:
    """What turns the log-odds of having a label into the log of the probability that a patient without one is positive.

    After Elkan and Noto, that probability is the odds times the missed positives for each labelled one. The missed ones
    are the unlabelled among the highest scores, down to where the labelled share is surely greatest. Dividing by all
    the labelled, and not only by those up there, keeps the model from adding patients when it cannot tell them apart.
    """
    weighted = _histogram(odds, judged.met, judged.weights, team, f"{name}/shift")
    counted = _histogram(odds, judged.met, np.ones(len(odds)), team, f"{name}/shift patients")
    in_bin = counted.right + counted.wrong
    highest_first = np.flatnonzero(in_bin)[::-1]
    labelled = np.cumsum(weighted.right[highest_first])
    unlabelled = np.cumsum(weighted.wrong[highest_first])
    margin = 2 / np.sqrt(np.cumsum(in_bin[highest_first]))
    top = np.argmax(labelled / (labelled + unlabelled) - margin)
    missed_for_each = (unlabelled[top] + 1) / labelled[-1]
    return float(np.log(min(missed_for_each, 1)))  # seeds are taken to find half at least


def _unlabelled_ceiling(predicted: Flags, met: Flags, weights: Floats, team: Team, name: str) -> float:
    """The log of the highest probability that the model may give.

    To add anyone, it must pick out a share of the seeds' patients that is a quarter above that of the others.

    >>> met = np.array([True] * 4 + [False] * 4)
    >>> one_more_in_four = np.array([True, True, False, False, True, False, False, False])
    >>> round(float(np.exp(_unlabelled_ceiling(one_more_in_four, met, np.ones(8), Team(), "fever"))), 2)
    0.5
    """
    sides = np.array([met, ~met])
    picked, in_all = team.add(f"{name}/ceiling", [(sides & predicted) @ weights, sides @ weights])
    share_of_seeded, share_of_others = picked / in_all
    return float(np.log(np.clip(2 * (share_of_seeded - share_of_others), 0.05, 0.99)))

"""A logistic regression in which the dates of one contest compete with each other, and with "none of them"."""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from recipe.learn.team import Team
from recipe.scorers.arrays import Floats, Integers, sums_by
from recipe.scorers.fitting import minimise

_STEPS = 25
_SUREST = 30.0

Inputs: TypeAlias = Floats | sparse.csr_array


class Lesson(NamedTuple):
    """For one event, by candidate. Those with no weight teach nothing."""

    contests: Integers
    beliefs: Floats
    weights: Floats


def chances(logits: Floats, contests: Integers) -> Floats:
    """A date that is alone in its contest gets the sigmoid.

    >>> chances(np.zeros(4), np.array([0, 0, 0, 1])).tolist()
    [0.25, 0.25, 0.25, 0.5]
    """
    odds = np.exp(logits.clip(-_SUREST, _SUREST))
    return np.asarray(odds / (1 + sums_by(contests, odds, 0)[contests]))


def corrected(logits: Floats, inputs: Inputs, lesson: Lesson, penalty: float, team: Team, name: str) -> Floats:
    """The logits, plus the weighted sum of the inputs that brings them nearest to the lesson's beliefs."""
    rows = np.flatnonzero(lesson.weights)
    first, taught, beliefs = logits[rows], inputs[rows], lesson.beliefs[rows]
    _, contests, sizes = np.unique(lesson.contests[rows], return_inverse=True, return_counts=True)
    contest_weights = sums_by(contests, lesson.weights[rows], 0) / sizes
    weights = contest_weights[contests]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        scores = (first + taught @ parameters).clip(-_SUREST, _SUREST)
        odds = np.exp(scores)
        totals = 1 + sums_by(contests, odds, 0)
        errors = (odds / totals[contests] - beliefs) * weights
        return contest_weights @ np.log(totals) - (weights * beliefs) @ scores, errors.astype(np.float32) @ taught

    return np.asarray(logits + inputs @ minimise(loss, np.zeros(inputs.shape[1]), penalty, _STEPS, team, name))

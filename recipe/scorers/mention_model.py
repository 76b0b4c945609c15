"""Which of a patient's mentions gives the value, from the words around each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers, sums_by
from recipe.scorers.fitting import minimise, surprise

_FEWEST_RIGHT = 3  # a feature needs this many mentions that agree, or else many mentions
_FEWEST_MENTIONS = 30
_PENALTY = 2.0
_STEPS = 40
_START = -3.0  # the score of a mention before anything is learned
_HIGHEST = 30.0


class Bags(NamedTuple):
    """A patient's known value labels a bag of mentions: one that agrees is right, unless the value is not written."""

    features: Integers  # a row of columns for each mention. Column 0 is no feature
    owners: Integers
    agrees: Flags
    chances: Floats  # by patient: of having their value, if it is not written
    weights: Floats  # by patient


@dataclass(frozen=True)
class MentionModel:
    """Gives each mention's odds against `none of this patient's mentions`."""

    columns: Integers
    weights: Floats
    bias: Floats

    @classmethod
    def fit(cls, bags: Bags, width: int, team: Team, name: str) -> Self:
        columns = _usable(bags, width, team, name)
        size, each = bags.features.shape
        entries = np.ones(size * each, np.float32), bags.features.ravel(), np.arange(size + 1) * each
        rows = sparse.csr_array(entries, (size, width))[:, columns]
        patients = len(bags.weights)
        mention_weights = bags.weights[bags.owners]

        def loss(parameters: Floats) -> tuple[float, Floats]:
            odds = _odds(rows @ parameters[1:] + parameters[0])
            of_all = sums_by(bags.owners, odds, patients) + 1
            of_right = sums_by(bags.owners, odds * bags.agrees, patients) + bags.chances
            errors = mention_weights * odds * (1 / of_all[bags.owners] - bags.agrees / of_right[bags.owners])
            gradient = np.append(errors.sum(), rows.T @ errors.astype(np.float32))
            return surprise(of_right / of_all, bags.weights), gradient

        penalty = np.append(0.01, np.full(len(columns), _PENALTY))
        parameters = minimise(loss, np.zeros(len(penalty)), penalty, _STEPS, team, name)
        return cls(columns.astype(np.int32), parameters[1:], parameters[:1])

    @classmethod
    def mean(cls, models: Sequence[Self]) -> Self:
        return cls(
            columns=np.concatenate([model.columns for model in models]),
            weights=np.concatenate([model.weights for model in models]) / len(models),
            bias=np.mean([model.bias for model in models], axis=0),
        )

    def odds(self, features: Integers) -> Floats:
        return _odds(self._by_column.take(features, mode="clip").sum(axis=1) + self.bias)

    @cached_property
    def _by_column(self) -> Floats:
        """It ends with a zero, for all later columns."""
        return sums_by(self.columns, self.weights, self.columns.max(initial=0) + 2).astype(np.float32)


def _odds(scores: Floats) -> Floats:
    return np.exp(np.minimum(scores.astype(np.float64) + _START, _HIGHEST))


def _usable(bags: Bags, width: int, team: Team, name: str) -> Integers:
    counts = [np.bincount(rows.ravel(), minlength=width) for rows in (bags.features[bags.agrees], bags.features)]
    agreeing, in_all = team.add(f"{name}/features", counts)
    is_usable = (agreeing >= _FEWEST_RIGHT) | (in_all >= _FEWEST_MENTIONS)
    is_usable[0] = False
    return np.flatnonzero(is_usable)

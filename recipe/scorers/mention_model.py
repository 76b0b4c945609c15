"""Which of a patient's mentions gives the value, from the words around each."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import scipy

from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers, sums_by
from recipe.scorers.fitting import minimise, surprise
from recipe.scorers.vocabulary import FEWEST_PATIENTS, patients_by_bucket

COLUMN_BITS = 20
_COLUMNS = 2**COLUMN_BITS
_MANY_PATIENTS = 15  # a feature that is seldom in a mention that agrees needs so many
_STEPS = 40
_START = -3.0  # the score of a mention before anything is learned
_HIGHEST = 30.0


class Bags(NamedTuple):
    """A patient's known value labels a bag of mentions: one that agrees is right, unless the value is not written."""

    features: Integers  # a row of hashed columns for each mention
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
    def fit(cls, bags: Bags, shared: Integers, team: Team, name: str, penalty: float) -> Self:
        """It weighs only features of `shared_features`."""
        rows = _as_rows(bags.features)[:, shared]
        columns = _usable(rows, bags, team, name)
        rows = rows[:, columns]
        patients = len(bags.weights)
        mention_weights = bags.weights[bags.owners]

        def loss(parameters: Floats) -> tuple[float, Floats]:
            odds = _odds(rows @ parameters[1:] + parameters[0])
            of_all = sums_by(bags.owners, odds, patients) + 1
            of_right = sums_by(bags.owners, odds * bags.agrees, patients) + bags.chances
            errors = mention_weights * odds * (1 / of_all[bags.owners] - bags.agrees / of_right[bags.owners])
            gradient = np.append(errors.sum(), rows.T @ errors.astype(np.float32))
            return surprise(of_right / of_all, bags.weights), gradient

        penalties = np.append(0.01, np.full(len(columns), penalty))
        parameters = minimise(loss, np.zeros(len(penalties)), penalties, _STEPS, team, name)
        return cls(shared[columns].astype(np.int32), parameters[1:], parameters[:1])

    @classmethod
    def mean(cls, models: Sequence[Self]) -> Self:
        return cls(
            columns=np.concatenate([model.columns for model in models]),
            weights=np.concatenate([model.weights for model in models]) / len(models),
            bias=np.mean([model.bias for model in models], axis=0),
        )

    def odds(self, features: Integers) -> Floats:
        by_column = np.zeros(_COLUMNS, np.float32)
        np.add.at(by_column, self.columns, self.weights)
        return _odds(by_column.take(features) @ np.ones(features.shape[1], np.float32) + self.bias)


def shared_features(features: Integers, owners: Integers, team: Team, name: str) -> Integers:
    """Those that enough of the team's patients have to be worth counting."""
    patients = patients_by_bucket(_as_rows(features), owners)
    shared = np.flatnonzero(team.shared(f"{name}/shared", patients))
    return shared[team.add_roughly(f"{name}/patients", patients[shared]) >= FEWEST_PATIENTS]


def _as_rows(features: Integers) -> scipy.sparse.csr_array:
    size, each = features.shape
    entries = np.ones(size * each, np.float32), features.ravel(), np.arange(size + 1, dtype=np.int32) * each
    return scipy.sparse.csr_array(entries, (size, _COLUMNS))


def _odds(scores: Floats) -> Floats:
    return np.exp(np.minimum(scores.astype(np.float64) + _START, _HIGHEST))


def _usable(rows: scipy.sparse.csr_array, bags: Bags, team: Team, name: str) -> Integers:
    """The features that enough patients have."""
    groups = np.where(bags.agrees, bags.owners, -1), bags.owners
    agreeing, in_all = team.add_roughly(f"{name}/features", [patients_by_bucket(rows, owners) for owners in groups])
    return np.flatnonzero((agreeing >= FEWEST_PATIENTS) | (in_all >= _MANY_PATIENTS))

"""A patient's class from the phrases of their notes, wherever they stand."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import scipy

from recipe.learn.team import Team
from recipe.scorers.arrays import Floats, Integers, softmax
from recipe.scorers.fitting import minimise, surprise
from recipe.scorers.vocabulary import presence

_PHRASES_A_CLASS = 1500
_PHRASES_A_PATIENT = 20  # a small class gets fewer
_USUAL_CONTRAST = 5
_PENALTY = 25.0
_BIAS_PENALTY = 0.1
_STEPS = 30
_USUAL_SIZE = 800  # tokens


class Tuning(NamedTuple):
    phrases_a_class: int = _PHRASES_A_CLASS
    penalty: float = _PENALTY
    favours_rare: bool = False  # scale phrases by their `log_ratios` too, which suits a class with many wordings
    by_chance: float = 0  # so much of each phrase's contrast is taken off, and a phrase with less has no weight


_USUAL_TUNING = Tuning()


def damped(counts: scipy.sparse.csr_array, sizes: Floats) -> scipy.sparse.csr_array:
    """Counts as the model reads them: repeating a phrase adds little, and a long text counts for a little less."""
    scales = (np.maximum(sizes, 1) / _USUAL_SIZE) ** -0.25
    values = (1 + np.log(counts.data) / 2) * np.repeat(scales.astype(np.float32), np.diff(counts.indptr))
    return scipy.sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def contrasts(rows: scipy.sparse.csr_array, shares: Floats, team: Team, name: str) -> tuple[Floats, Floats]:
    """By how many standard deviations each class has more of each phrase than chance gives it, and the classes' sizes.

    `shares` has each row's weight in the column of its class.
    """
    sums = team.add_roughly(f"{name}/contrasts", np.vstack([presence(rows).T @ shares, shares.sum(axis=0)]))
    having = sums[:-1].astype(np.float32)
    sizes = sums[-1].astype(np.float32)
    total = max(sizes.sum(), 1)
    in_any = having.sum(axis=1, keepdims=True)
    expected = in_any * (sizes / total)
    variance = expected * (1 - sizes / total) * (1 - in_any / total)
    return (having - expected) / np.sqrt(variance + 0.5), sizes


def log_ratios(rows: scipy.sparse.csr_array, shares: Floats, team: Team, name: str) -> Floats:
    """The log of how many times commoner each phrase is in each class than in the others, as in naive Bayes."""
    having = team.add_roughly(f"{name}/ratios", presence(rows).T @ shares)
    in_class = having + 1
    in_others = having.sum(axis=1, keepdims=True) - having + 1
    ratios = (in_class / in_class.sum(axis=0)) / (in_others / in_others.sum(axis=0))
    return np.asarray(np.log(ratios), np.float32)


@dataclass(frozen=True)
class WordModel:
    """A logistic regression in which a class has weights only for the phrases that tell it best from the others."""

    columns: Integers  # these three have a row for each weight
    classes: Integers
    weights: Floats
    biases: Floats

    @classmethod
    def fit(
        cls, rows: scipy.sparse.csr_array, shares: Floats, team: Team, name: str, tuning: Tuning = _USUAL_TUNING
    ) -> Self:
        """`rows` are `damped`. `shares` has each row's weight in the column of its class."""
        contrast, sizes = contrasts(rows, shares, team, name)
        contrast = (np.abs(contrast) - tuning.by_chance).clip(0)
        columns, classes = _most_telling(contrast, sizes, tuning.phrases_a_class)
        # A telling phrase is scaled up, so that it escapes the penalty that holds the others down.
        scales = contrast[columns, classes] / _USUAL_CONTRAST
        del contrast  # it is large, and many fits may be under way
        if tuning.favours_rare:
            scales = np.sqrt(scales) * np.abs(log_ratios(rows, shares, team, name)[columns, classes])
        used, places = np.unique(columns, return_inverse=True)
        rows = rows[:, used]
        row_weights = shares.sum(axis=1, keepdims=True)
        is_right = shares > 0

        def loss(parameters: Floats) -> tuple[float, Floats]:
            biases, weights = np.split(parameters, [len(sizes)])
            matrix = np.zeros((len(used), len(sizes)), np.float32)
            matrix[places, classes] = weights * scales
            probabilities = softmax(rows @ matrix + biases)
            errors = probabilities * row_weights - shares
            gradient = np.concatenate([errors.sum(axis=0), (rows.T @ errors)[places, classes] * scales])
            return surprise(probabilities[is_right], shares[is_right]), gradient

        penalty = np.repeat([_BIAS_PENALTY, tuning.penalty], [len(sizes), len(columns)])
        biases, weights = np.split(minimise(loss, np.zeros(len(penalty)), penalty, _STEPS, team, name), [len(sizes)])
        return cls(columns.astype(np.int32), classes.astype(np.int32), weights * scales, biases)

    @classmethod
    def mean(cls, models: Sequence[Self]) -> Self:
        return cls(
            columns=np.concatenate([model.columns for model in models]),
            classes=np.concatenate([model.classes for model in models]),
            weights=np.concatenate([model.weights for model in models]) / len(models),
            biases=np.mean([model.biases for model in models], axis=0),
        )

    def scores(self, rows: scipy.sparse.sparray) -> Floats:
        """A column for each class. It is fastest on rows that are stored by column."""
        used, matrix = self._matrix
        return np.asarray(rows[:, used] @ matrix + self.biases)

    def probabilities(self, rows: scipy.sparse.sparray) -> Floats:
        return softmax(self.scores(rows))

    def pulls(self, rows: scipy.sparse.sparray, classes: Integers) -> scipy.sparse.coo_array:
        """How much each phrase of each row speaks for that row's class."""
        used, matrix = self._matrix
        present = rows[:, used].tocoo()
        row, place = present.coords
        above_others = matrix - matrix.mean(axis=1, keepdims=True)
        return scipy.sparse.coo_array(
            (present.data * above_others[place, classes[row]], (row, used[place])), rows.shape
        )

    @cached_property
    def _matrix(self) -> tuple[Integers, Floats]:
        used, places = np.unique(self.columns, return_inverse=True)
        matrix = np.zeros((len(used), len(self.biases)), np.float32)
        np.add.at(matrix, (places, self.classes), self.weights)
        return used, matrix


def _most_telling(strengths: Floats, sizes: Floats, most: int) -> tuple[Integers, Integers]:
    """The column and the class of each weight."""
    by_class = []
    for strength, size in zip(strengths.T, sizes, strict=True):
        wanted = int(min(most, _PHRASES_A_PATIENT * size, np.count_nonzero(strength)))
        least = np.partition(strength, -wanted)[-wanted] if wanted else np.inf
        by_class.append(np.flatnonzero(strength >= least)[: 2 * wanted])
    return np.concatenate(by_class), np.repeat(np.arange(len(sizes)), list(map(len, by_class)))

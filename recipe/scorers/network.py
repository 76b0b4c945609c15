"""A small network over a few dense inputs: to tell a class, or to choose among a patient's candidates."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers, softmax, sums_by
from recipe.scorers.fitting import minimise, surprise

_HIGHEST = 50.0

Judge = Callable[[Floats], tuple[float, Floats]]
"""From the outputs to the loss, and its gradient by output."""


class Size(NamedTuple):
    hidden: int
    penalty: float
    steps: int
    sparsity: float = 0  # a penalty on the length of each input's weights, which silences the inputs that add little


class Choices(NamedTuple):
    """Each patient has several candidates, of which one is right."""

    inputs: Floats  # these three have a row for each candidate
    owners: Integers
    is_right: Flags
    weights: Floats  # by patient


@dataclass(frozen=True)
class Network:
    """One hidden layer, beside a direct path from the inputs to the outputs."""

    to_hidden: Floats
    hidden_biases: Floats
    from_hidden: Floats
    direct: Floats
    biases: Floats

    @classmethod
    def fit_classes(cls, inputs: Floats, shares: Floats, size: Size, team: Team, name: str) -> "Network":
        """`shares` has each row's weight in the column of its class."""
        weights = shares.sum(axis=1, keepdims=True)
        is_right = shares > 0

        def judge(outputs: Floats) -> tuple[float, Floats]:
            probabilities = softmax(outputs)
            return surprise(probabilities[is_right], shares[is_right]), probabilities * weights - shares

        return cls._fit(inputs, judge, np.zeros((inputs.shape[1], shares.shape[1])), size, team, name)

    @classmethod
    def fit_choice(cls, choices: Choices, usual: Floats, size: Size, team: Team, name: str) -> "Network":
        """With few patients, the inputs keep their `usual` weights."""
        weights = choices.weights[choices.owners]

        def judge(outputs: Floats) -> tuple[float, Floats]:
            probabilities = _shares(outputs[:, 0], choices.owners)
            errors = (probabilities - choices.is_right) * weights
            loss = surprise(probabilities[choices.is_right], weights[choices.is_right])
            return loss, errors.astype(np.float32)[:, None]

        return cls._fit(choices.inputs, judge, usual[:, None], size, team, name)

    def only_from(self, is_heard: Flags) -> "Network":
        """Deaf to the other inputs."""
        return replace(self, to_hidden=self.to_hidden * is_heard[:, None], direct=self.direct * is_heard[:, None])

    def classify(self, inputs: Floats) -> Floats:
        return softmax(self._run(inputs)[1])

    def choose(self, inputs: Floats, owners: Integers) -> Floats:
        """Each candidate's probability among those of its owner."""
        return _shares(self._run(inputs)[1][:, 0], owners)

    def _run(self, inputs: Floats) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ self.to_hidden + self.hidden_biases, 0)
        return hidden, hidden @ self.from_hidden + inputs @ self.direct + self.biases

    @classmethod
    def _fit(cls, inputs: Floats, judge: Judge, usual: Floats, size: Size, team: Team, name: str) -> "Network":
        width, outputs = usual.shape
        shapes = [(width, size.hidden), (size.hidden,), (size.hidden, outputs), (width, outputs), (outputs,)]
        ends = np.cumsum([math.prod(shape) for shape in shapes])
        numbered = np.split(np.arange(ends[-1]), ends[:-1])
        places = np.hstack([numbered[0].reshape(shapes[0]), numbered[3].reshape(shapes[3])])  # of each input's weights

        def network_of(parameters: Floats) -> "Network":
            parts = [part.reshape(shape) for part, shape in zip(np.split(parameters, ends[:-1]), shapes, strict=True)]
            parts[3] = parts[3] + usual.astype(np.float32)
            return cls(*parts)

        def loss(parameters: Floats) -> tuple[float, Floats]:
            network = network_of(parameters)
            hidden, scores = network._run(inputs)
            value, errors = judge(scores)
            hidden_errors = np.dot(errors, network.from_hidden.T) * (hidden > 0)
            parts = inputs.T @ hidden_errors, hidden_errors.sum(0), hidden.T @ errors, inputs.T @ errors, errors.sum(0)
            return value, np.concatenate([part.ravel() for part in parts])

        def lengths(parameters: Floats) -> tuple[float, Floats]:
            by_input = np.sqrt((parameters[places] ** 2).sum(axis=1, keepdims=True) + 1e-3)
            gradient = np.zeros_like(parameters)
            gradient[places] = parameters[places] / by_input
            return size.sparsity * float(by_input.sum()), size.sparsity * gradient

        start = np.random.default_rng(list(name.encode())).normal(0, 0.1, ends[-1])
        start[ends[2] :] = 0
        return network_of(minimise(loss, start, size.penalty, size.steps, team, name, lengths))


def _shares(scores: Floats, owners: Integers) -> Floats:
    odds = np.exp(scores.astype(np.float64).clip(-_HIGHEST, _HIGHEST))
    return np.asarray(odds / sums_by(owners, odds, 0)[owners])

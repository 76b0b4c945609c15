"""Calibration and thresholds, read from fixed-bin histograms so that several sites' counts can be added."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict

Array = NDArray[np.float64]

EDGES = np.linspace(-10, 10, 201)  # of logits
_CENTRES = (EDGES[:-1] + EDGES[1:]) / 2
_PULL_TO_IDENTITY = 2.0
_LOWEST_THRESHOLD = 0.2


def sigmoid(logits: NDArray[np.floating]) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits.astype(np.float64) / 2))


def _rounded(value: float) -> float:
    """Machines differ in the last bits, and sites that add their histograms must come to the same model."""
    return round(float(value), 6)


class ReliabilityBin(TypedDict):
    given: float  # the mean probability
    right: float  # the share that was right
    weight: float


@dataclass(frozen=True)
class Histogram:
    """The weight of right and of wrong answers in each bin of logits."""

    right: Array
    wrong: Array

    @classmethod
    def of(cls, logits: NDArray[np.floating], labels: NDArray[np.bool_], weights: NDArray[np.floating]) -> "Histogram":
        clipped = logits.clip(_CENTRES[0], _CENTRES[-1])
        right, wrong = (
            np.histogram(clipped[side], EDGES, weights=weights[side].astype(np.float64))[0]
            for side in (labels, ~labels)
        )
        return cls(right, wrong)

    def platt(self) -> tuple[float, float]:
        """The slope and intercept that turn logits into probabilities. Few examples leave them near 1 and 0."""
        inputs = np.column_stack([_CENTRES, np.ones_like(_CENTRES)])
        totals = self.right + self.wrong
        identity = np.array([1.0, 0.0])
        # A fixed bound on the curvature in place of Newton's: slower, but it cannot overshoot.
        step = np.linalg.inv(inputs.T * totals @ inputs / 4 + _PULL_TO_IDENTITY * np.eye(2))
        line = identity.copy()
        for _ in range(3000):
            errors = totals * sigmoid(inputs @ line) - self.right
            line -= step @ (inputs.T @ errors + _PULL_TO_IDENTITY * (line - identity))
        return max(_rounded(line[0]), 0.05), _rounded(line[1])

    def best_f1(self, wanted: float) -> float:
        """The best F1 that any threshold gives, when at least `wanted` right answers exist in all."""
        right, wrong = (np.cumsum(counts[::-1]) for counts in (self.right, self.wrong))
        return float(np.max(2 * right / np.maximum(right + wrong + max(wanted, right[-1]), 1e-9)))

    def f1(self, threshold: float, wanted: float) -> float:
        """The F1 of saying yes from this logit on."""
        right, wrong = (counts[threshold <= _CENTRES].sum() for counts in (self.right, self.wrong))
        return float(2 * right / max(right + wrong + max(wanted, self.right.sum()), 1e-9))

    def reliability(self, slope: float, intercept: float) -> list[ReliabilityBin]:
        """A bin for each tenth of probability that has any weight."""
        probabilities = sigmoid(_CENTRES * slope + intercept)
        tenths = np.minimum(probabilities * 10, 9).astype(int)
        totals = self.right + self.wrong
        given, right, weight = (np.bincount(tenths, w, 10) for w in (probabilities * totals, self.right, totals))
        return [
            {"given": _rounded(g / w), "right": float(r / w), "weight": float(w)}
            for g, r, w in zip(given, right, weight, strict=True)
            if w > 0
        ]


@dataclass(frozen=True)
class Calibration:
    """From one class's logit to a probability, and the probability from which the answer is yes."""

    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.5

    @classmethod
    def fit(cls, histogram: Histogram, wanted: float) -> "Calibration":
        # On calibrated probabilities F1 peaks at half its own best value (Lipton et al., 2014). On few examples that
        # is much steadier than the bin where it happened to peak.
        return cls(*histogram.platt(), threshold=max(histogram.best_f1(wanted) / 2, _LOWEST_THRESHOLD))

    @property
    def threshold_logit(self) -> float:
        return (math.log(self.threshold / (1 - self.threshold)) - self.intercept) / self.slope

    def probability(self, logits: NDArray[np.floating]) -> Array:
        return sigmoid(logits * self.slope + self.intercept)

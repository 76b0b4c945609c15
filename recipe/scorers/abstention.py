"""From which probability an answer may be given, so that a stated share of the answers is right."""

from typing import NamedTuple

import numpy as np
from typing_extensions import TypedDict

from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats

NEVER = 2.0
_MARGIN = 0.84  # standard errors: the share is then met four times in five
_STEPS = np.round(1 / (1 + np.exp(-np.linspace(-4, 8, 121))), 6)  # the thresholds that are tried
_POINTS = 25


class CoveragePoint(TypedDict):
    coverage: float
    accuracy: float


class Tradeoff(NamedTuple):
    """For each threshold, from the lowest: how many held-out answers reach it, and how many of those are right."""

    given: Floats
    right: Floats

    def threshold(self, accuracy: float) -> float:
        """The lowest at which `accuracy` is met with a margin for the number of answers.

        Unless less is asked for, an answer must also be likelier right than wrong. And under `accuracy`, it stops at
        the least sure of the right answers, since nothing vouches for those below.
        """
        is_met = (share_bound(self.right, self.given, -_MARGIN) >= accuracy) & (min(accuracy, 0.5) <= _STEPS)
        if not is_met.any():
            return NEVER
        lowest = is_met.argmax()
        loses_nothing = is_met & (self.right == self.right[lowest]) & (accuracy >= _STEPS)
        return float(_STEPS[loses_nothing].max(initial=_STEPS[lowest]))

    def curve(self, asked: float) -> list[CoveragePoint]:
        """From the surest answers to all of them, out of `asked`."""
        wanted = np.linspace(0, self.given[0], _POINTS + 1)[1:]
        steps = np.unique(np.searchsorted(-self.given, -wanted, "right") - 1)[::-1]
        return [
            {"coverage": round(given / asked, 4), "accuracy": round(right / given, 4)}
            for given, right in zip(self.given[steps].tolist(), self.right[steps].tolist(), strict=True)
            if given
        ]


def tradeoff(probabilities: Floats, is_right: Flags, team: Team, name: str) -> Tradeoff:
    steps = (np.searchsorted(_STEPS, probabilities, "right") - 1).clip(0)
    counts = [np.bincount(steps, minlength=len(_STEPS)), np.bincount(steps[is_right], minlength=len(_STEPS))]
    given, right = np.cumsum(team.add(f"{name}/tradeoff", counts)[:, ::-1], axis=1)[:, ::-1]
    return Tradeoff(given, right)


def share_bound(right: Floats, given: Floats, errors: float) -> Floats:
    """Wilson's bound on the share that is right, this many standard errors above it, or below if negative.

    >>> share_bound(np.array([19.0, 950.0]), np.array([20.0, 1000.0]), -0.84).round(3).tolist()
    [0.892, 0.944]
    """
    spread = np.sqrt(right * (given - right) / np.maximum(given, 1e-9) + errors**2 / 4)
    return np.asarray((right + errors**2 / 2 + errors * spread) / (given + errors**2))

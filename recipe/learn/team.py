"""Who trains a model. Training asks its team for every figure that it decides on, so it reads the same for many."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, NotRequired

import numpy as np
from numpy.typing import ArrayLike
from typing_extensions import TypedDict

from recipe.learn.calibration import Array

if TYPE_CHECKING:  # it loads torch, which a team that only adds does not need
    from recipe.learn.loop import Trainer

_CHECKS = 8


class CurvePoint(TypedDict):
    """The losses at the end of a round."""

    step: int
    training: float
    held_out: NotRequired[float]
    checked: NotRequired[float]  # what the held-out loss is a mean over


class Averaging(NamedTuple):
    """How a team of several sites trains each part."""

    rounds: int = 1
    mu: float = 0.0  # FedProx's: the weight of the distance from the last average, in a site's loss


class Team:
    """A site alone. In a larger team, all members make the same calls, under names that are used once."""

    def add(self, name: str, values: ArrayLike) -> Array:
        """The sum of every member's values."""
        return np.asarray(values, dtype=np.float64)

    def rounds(self, steps: int) -> int:
        return min(_CHECKS, steps)

    def start(self, name: str, trainer: "Trainer") -> None:
        """Give every member's part the same untrained weights."""

    def learn(self, name: str, trainer: "Trainer", until: int, after_step: Callable[[], None]) -> CurvePoint:
        """One round, which ends at step `until` with the same weights for all. Gives a point of the curve."""
        loss = trainer.run(until - trainer.step, after_step)
        return {"step": trainer.step, "training": loss}

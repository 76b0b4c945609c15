"""Which of a quick part's decisions go on to a slow one, and how their answers are mixed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]  # as in `passages`, which loads torch

EVERYTHING = 1000.0  # a margin that no logit is outside of


@dataclass(frozen=True)
class Cascade:
    """A decision is doubtful when, in some class, its logit is within that class's margin of its threshold."""

    thresholds: list[float]
    margins: list[float]
    slow_share: float

    @classmethod
    def everything(cls, classes: int, slow_share: float = 0.5) -> "Cascade":
        return cls([0.0] * classes, [EVERYTHING] * classes, slow_share)

    @classmethod
    def nothing(cls, classes: int) -> "Cascade":
        """For a slow part that was not trained."""
        return cls([0.0] * classes, [0.0] * classes, slow_share=0)

    @property
    def sends_everything(self) -> bool:
        return EVERYTHING in self.margins

    def doubtful(self, logits: Floats) -> NDArray[np.bool_]:
        return np.asarray((np.abs(logits - self.thresholds) < self.margins).any(axis=1))

    def blend(self, quick: Floats, slow: Floats) -> Floats:
        """`slow` is NaN where a slot was not sent."""
        return np.where(np.isnan(slow), quick, quick + self.slow_share * (slow - quick)).astype(np.float32)

"""Which passages a quick part passes on to a slow one, and how their answers are mixed."""

from dataclasses import dataclass

import numpy as np

from recipe.learn.calibration import sigmoid
from recipe.learn.passages import Floats, Indices, Passages


@dataclass(frozen=True)
class Cascade:
    """Doubt is a probability's distance from 0 or 1. A passage is sent when a class's doubt is over its level."""

    levels: list[float]
    slow_share: float

    @classmethod
    def everything(cls, classes: int, slow_share: float = 0.5) -> "Cascade":
        return cls([-1.0] * classes, slow_share)

    def doubtful(self, passages: Passages, logits: Floats) -> Indices:
        return np.unique(passages.owners[(sigmoid(-np.abs(logits)) > self.levels).any(axis=1)])

    def blend(self, quick: Floats, slow: Floats) -> Floats:
        """`slow` is NaN where a slot was not sent."""
        return np.where(np.isnan(slow), quick, quick + self.slow_share * (slow - quick)).astype(np.float32)

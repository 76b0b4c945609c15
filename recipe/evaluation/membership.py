"""What a model tells of who it learned from, by the loss-threshold test of Yeom and others (2018)."""

from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

_FEWEST = 10  # patients on each side


class Membership(TypedDict):
    """`auc` is how often a patient that the model learned from has a lower loss than one that it did not."""

    auc: float
    inside: int
    outside: int


def membership(losses_inside: ArrayLike, losses_outside: ArrayLike) -> Membership | None:
    """
    >>> membership(np.arange(10), np.arange(10) + 5)["auc"]
    0.875
    """
    inside, outside = np.sort(losses_inside), np.asarray(losses_outside)
    if min(len(inside), len(outside)) < _FEWEST:
        return None
    lower = np.searchsorted(inside, outside, "left") + np.searchsorted(inside, outside, "right")
    auc = lower.mean() / 2 / len(inside)
    return Membership(auc=round(float(auc), 3), inside=len(inside), outside=len(outside))

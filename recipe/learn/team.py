"""Who trains a model. Training asks its team for every figure that it decides on, so it reads the same for many."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, NotRequired, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import TypedDict

from recipe.core.small_counts import rounded
from recipe.learn.calibration import Array

if TYPE_CHECKING:  # it loads torch, which a team that only adds does not need
    from recipe.learn.loop import Trainer

T = TypeVar("T")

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

    shares_model = False  # whether what it trains leaves a site

    def add(self, name: str, values: ArrayLike) -> Array:
        """The sum of every member's values."""
        return np.asarray(values, dtype=np.float64)

    def add_roughly(self, name: str, values: ArrayLike) -> Array:
        """To a five-hundredth, in half the bytes. The sum must stay under four million."""
        return self.add(name, values)

    def add_rounded(self, name: str, counts: NDArray[np.integer]) -> NDArray[np.int64]:
        """To the nearest five. No member learns the sums themselves."""
        return np.asarray(rounded(self.add(name, counts)), np.int64)

    def together(self, fits: Sequence[Callable[["Team"], T]]) -> list[T]:
        """Runs fits that only add, and that owe nothing to each other. Several sites then send their sums as one."""
        return [fit(self) for fit in fits]

    def shared(self, name: str, patients: NDArray[np.integer]) -> NDArray[np.bool_]:
        """Which hashes the team may speak of, from how many of a member's patients have each.

        For several sites, those that are common at more than one, agreed on without showing the others.
        """
        return self.add(name, patients) > 0

    def shared_words(self, name: str, patients: Mapping[str, int]) -> list[str]:
        """The same for words, which members need not all know."""
        return sorted(patients)

    def rounds(self, steps: int) -> int:
        return min(_CHECKS, steps)

    def start(self, name: str, trainer: "Trainer") -> None:
        """Give every member's part the same untrained weights."""

    def learn(self, name: str, trainer: "Trainer", until: int, after_step: Callable[[], None]) -> CurvePoint:
        """One round, which ends at step `until` with the same weights for all. Gives a point of the curve."""
        loss = trainer.run(until - trainer.step, after_step)
        return {"step": trainer.step, "training": loss}

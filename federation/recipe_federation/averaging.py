"""FedAvg and exact sums, over a channel that can only add whole numbers."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from recipe.learn.calibration import Array
from recipe.learn.loop import Trainer
from recipe.learn.team import Averaging, CurvePoint, Team
from recipe_adapters.errors import RecipeError

_UNIT = 2**20  # figures travel in fixed point: counts stay exact, and the rest is kept to a millionth
_LARGEST_FIGURE = 2**30
_FULL_SCALE = {np.int16: 32_000, np.int32: 2_000_000_000}  # under the word's limit, to leave room for rounding
_WORST_ERROR = 2.5e-5  # in any weight of the mean


class NotFinite(RecipeError):
    def __init__(self) -> None:
        super().__init__("Training diverged, so nothing was sent. Lower model.learning_rate in the recipe.")


class Channel(Protocol):
    """One party's end of the sums. Calls block until the other parties have made theirs."""

    def total(self, name: str, values: NDArray[Any], among: str = "") -> NDArray[Any]:
        """The sum of the sites' integers. With `among`, only of sites that were in that sum: zeros if too few are."""

    def agree(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        """The coordinator's values."""

    def is_settled(self, name: str) -> bool:
        """Whether that sum is already made, so that there is no use in computing a share of it."""


class FederatedTeam(Team):
    """The coordinator is a member too, with no examples, so every party takes the same decisions from the same sums."""

    def __init__(self, channel: Channel, averaging: Averaging) -> None:
        self._channel = channel
        self._averaging = averaging

    def add(self, name: str, values: ArrayLike) -> Array:
        figures = np.asarray(values, dtype=np.float64)
        if not (np.abs(figures) < _LARGEST_FIGURE).all():
            raise NotFinite
        total = self._channel.total(name, np.rint(figures.ravel() * _UNIT).astype(np.int64))
        return np.asarray(total.reshape(figures.shape) / _UNIT)

    def rounds(self, steps: int) -> int:
        return self._averaging.rounds

    def start(self, name: str, trainer: Trainer) -> None:
        # The encoder's weights are checked by their hash. The others are random, and machines draw them differently.
        new = [weight for key, weight in trainer.weights.items() if not key.startswith("encoder.")]
        _assign(new, self._channel.agree(f"{name}, start", _flat(new)))

    def learn(self, name: str, trainer: Trainer, until: int, after_step: Callable[[], None]) -> CurvePoint:
        weights = list(trainer.weights.values())
        examples = trainer.lesson.examples
        before = _flat(weights)
        loss = 0.0
        if examples and not self._channel.is_settled(name):
            loss = trainer.run(until - trainer.step, after_step, self._averaging.mu)
        trainer.step = until
        change, (thousands, mean_loss) = self.mean(name, _flat(weights) - before, examples, [until / 1000, loss])
        _assign(weights, before + change)
        return {"step": round(thousands * 1000), "training": float(mean_loss)}

    def mean(self, name: str, change: NDArray[np.float32], examples: int, figures: list[float]) -> tuple[Any, Array]:
        """The mean of the sites' changes, and of their figures, weighted by examples.

        A first sum gives the range of the mean, so the second needs no clipping and seldom more than 16 bits a weight.
        """
        sizing = f"{name}, range"
        reach = float(np.abs(change).max())
        total = self.add(sizing, [examples > 0, *(examples * np.array([1, reach, *figures]))])
        sites, everyone = total[:2]
        widest = (total[2] + sites / _UNIT) / everyone
        word = np.int16 if sites * widest / _FULL_SCALE[np.int16] / 2 <= _WORST_ERROR else np.int32
        # The last number is the site's share, in case a site is lost between the two sums.
        scaled = np.append(change / widest, 1) * (examples / everyone * _FULL_SCALE[word])
        # Only a site whose figures were not in the first sum can pass this, and it sends nothing.
        limit = _FULL_SCALE[word]
        summed = self._channel.total(name, np.rint(scaled).clip(-limit, limit).astype(word), among=sizing)
        return (summed[:-1] * (widest / max(int(summed[-1]), 1))).astype(np.float32), total[3:] / everyone


def _flat(weights: Sequence[Tensor]) -> NDArray[np.float32]:
    return np.concatenate([weight.detach().cpu().numpy().ravel() for weight in weights])


def _assign(weights: Sequence[Tensor], values: NDArray[np.float32]) -> None:
    if not np.isfinite(values).all():
        raise NotFinite
    with torch.no_grad():
        for weight, piece in zip(weights, torch.tensor(values).split([w.numel() for w in weights]), strict=True):
            weight.copy_(piece.view_as(weight))

"""A small network that corrects first-stage logits from a row of features."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from recipe.learn.hardware import device_of
from recipe.learn.loop import Lesson, ModelPart
from recipe.learn.losses import doubted_label_loss
from recipe.learn.passages import Floats, Indices

_WIDTH = 64
_BATCH_ROWS = 128


class SecondStage(ModelPart):
    """The first `outputs` features are the logits to correct. Untrained, it returns them unchanged."""

    is_small = True

    def __init__(self, features: int, outputs: int) -> None:
        super().__init__(outputs)
        last = nn.Linear(_WIDTH, outputs)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.correction = nn.Sequential(nn.Linear(features, _WIDTH), nn.GELU(), nn.Dropout(0.2), last)

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = features[:, : self.outputs] + self.correction(features)
        return logits

    def score(self, features: Floats) -> Floats:
        with torch.inference_mode():
            logits: Floats = self(torch.from_numpy(features).to(device_of(self))).cpu().numpy()
        return logits


class RowLesson(Lesson):
    def __init__(self, features: Floats, labels: NDArray[np.bool_], weights: Floats) -> None:
        super().__init__()
        self._rows = np.flatnonzero(weights.any(axis=1))
        self._arrays = features, labels, weights

    def batches(self, random: np.random.Generator) -> list[Indices]:
        rows = random.permutation(self._rows)
        return [rows[first : first + _BATCH_ROWS] for first in range(0, len(rows), _BATCH_ROWS)]

    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        features, labels, weights = (torch.from_numpy(array[rows]).to(device_of(part)) for array in self._arrays)
        return doubted_label_loss(part(features), labels, weights).sum(), len(rows)

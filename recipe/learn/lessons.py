"""Learning yes-or-no labels on the slots of passages, and scoring slots."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from recipe.learn.hardware import device_of, mixed_precision
from recipe.learn.loop import Lesson
from recipe.learn.losses import doubted_label_loss
from recipe.learn.passages import Floats, Indices, Passages

_TRAINING_TOKENS, _TRAINING_ROWS = 2048, 32
_SCORING_TOKENS, _SCORING_ROWS = 4096, 256


class SlotLesson(Lesson):
    """`labels` and `weights` are slots x classes; several classes can be true at once."""

    def __init__(self, passages: Passages, rows: Indices, labels: NDArray[np.bool_], weights: Floats) -> None:
        super().__init__()
        self.passages, self.labels, self.weights = passages, labels, weights
        self._batches = passages.by_length(rows, _TRAINING_TOKENS, _TRAINING_ROWS)
        # One divisor for all batches, or a slot would count for more in a batch that has few.
        self._slots_per_batch = len(passages.slots(rows)) / max(len(self._batches), 1)

    def batches(self, random: np.random.Generator) -> list[Indices]:
        return [self._batches[index] for index in random.permutation(len(self._batches))]

    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        device, slots = device_of(part), self.passages.slots(rows)
        with mixed_precision(device):
            logits = part(self.passages.batch(rows, device))
        labels, weights = (torch.from_numpy(array[slots]).to(device) for array in (self.labels, self.weights))
        return doubted_label_loss(logits, labels, weights).sum(), self._slots_per_batch


def score_slots(
    part: nn.Module,
    passages: Passages,
    rows: Indices,
    logits: Floats,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Write the part's answers for these passages into `logits`. Identical passages are scored once."""
    device = device_of(part)
    originals = passages.first_copies()[rows]
    batches = passages.by_length(np.unique(originals), _SCORING_TOKENS, _SCORING_ROWS)
    scored = np.empty_like(logits)
    with torch.inference_mode():
        for done, batch in enumerate(batches, 1):
            scored[passages.slots(batch)] = part(passages.batch(batch, device)).cpu().numpy()
            progress(done, len(batches))
    logits[passages.slots(rows)] = scored[passages.slots(originals)]

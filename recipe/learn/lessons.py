"""Learning yes-or-no labels on the slots of passages, and scoring slots."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from recipe.learn.hardware import device_of, mixed_precision, threads_for
from recipe.learn.loop import Lesson, ModelPart
from recipe.learn.losses import doubted_label_loss
from recipe.learn.passages import Floats, Indices, Passages

_SCORING_TOKENS, _SCORING_ROWS = 4096, 256


class SlotLesson(Lesson):
    """`labels` and `weights` are slots x classes; several classes can be true at once."""

    tokens_per_batch = 2048
    rows_per_batch = 32

    def __init__(self, passages: Passages, rows: Indices, labels: NDArray[np.bool_], weights: Floats) -> None:
        super().__init__()
        self.passages = passages
        self.rows = rows
        self.labels = labels
        self.weights = weights
        # One divisor for all batches, or a slot would count for more in a batch that has few.
        self._slots_per_batch = len(passages.slots(rows)) / max(self.steps_per_epoch, 1)

    def batches(self, random: np.random.Generator) -> list[Indices]:
        return self.passages.shuffled(self.rows, self.tokens_per_batch, self.rows_per_batch, random)

    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        device = device_of(part)
        with mixed_precision(device):
            logits = part(self.passages.batch(rows, device))
        labels, weights = self._of_slots(rows, device, self.labels, self.weights)
        return doubted_label_loss(logits, labels, weights).sum(), self._slots_per_batch

    def _of_slots(self, rows: Indices, device: torch.device, *arrays: NDArray[np.generic]) -> list[Tensor]:
        slots = self.passages.slots(rows)
        return [torch.from_numpy(array[slots]).to(device) for array in arrays]


class StudentLesson(SlotLesson):
    """Hides some words of each passage, so that no answer rests on one of them."""

    tokens_per_batch = 4096
    rows_per_batch = 64
    hidden_share = 0.1

    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        device = device_of(part)
        special = self.passages.special
        batch = self.passages.batch(rows, device)
        hidden = (torch.rand(batch.tokens.shape).to(device) < self.hidden_share) & (batch.tokens != special.mask)
        with mixed_precision(device):
            logits = part(batch._replace(tokens=batch.tokens.masked_fill(hidden, special.pad)))
        return self._losses(logits, rows).sum(), self._slots_per_batch

    def _losses(self, logits: Tensor, rows: Indices) -> Tensor:
        return doubted_label_loss(logits, *self._of_slots(rows, logits.device, self.labels, self.weights))


class Distillation(StudentLesson):
    """Learns a teacher's logits, and in equal part the label where there is one. The teacher's may be NaN, for none."""

    hidden_share = 0.2

    def __init__(
        self, passages: Passages, rows: Indices, labels: NDArray[np.bool_], weights: Floats, teacher: Floats
    ) -> None:
        super().__init__(passages, rows, labels, weights)
        self.teacher = teacher

    def _losses(self, logits: Tensor, rows: Indices) -> Tensor:
        labels, weights, teacher = self._of_slots(rows, logits.device, self.labels, self.weights, self.teacher)
        is_taught = ~teacher.isnan()
        targets = teacher.nan_to_num().sigmoid()
        imitation = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * is_taught
        both = imitation + doubted_label_loss(logits, labels, weights)
        return torch.where(is_taught & (weights > 0), both / 2, both)


def score_slots(
    part: ModelPart,
    passages: Passages,
    rows: Indices,
    progress: Callable[[int, int], None] = lambda done, total: None,
    known: Floats | None = None,
) -> Floats:
    """Logits for every slot, NaN outside these passages. Identical passages are scored once.

    `known` has the logits of some passages already, and NaN for the others.
    """
    device = device_of(part)
    logits = np.full((len(passages.hints), part.outputs), np.nan, np.float32) if known is None else known.copy()
    is_new = np.isnan(logits[passages.slot_bounds[:-1], 0])
    rows = rows[np.argsort(is_new[rows], kind="stable")]  # so that a known passage is the first of its copies
    originals = passages.first_copies(rows)
    batches = passages.by_width(np.unique(originals[is_new[originals]]), _SCORING_TOKENS, _SCORING_ROWS)
    with torch.inference_mode(), threads_for(part):
        for done, batch in enumerate(batches, 1):
            logits[passages.slots(batch)] = part(passages.batch(batch, device)).cpu().numpy()
            progress(done, len(batches))
    logits[passages.slots(rows)] = logits[passages.slots(originals)]
    return logits

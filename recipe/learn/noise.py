"""Single-label training on noisy labels: two losses, sample selection (O2U) and label correction (LRT)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from recipe.learn.hardware import device_of, mixed_precision
from recipe.learn.loop import Lesson, Schedule
from recipe.learn.passages import Indices, Passages

Loss = Callable[[Tensor, Tensor], Tensor]

_BATCH_ROWS = 64
_BATCH_TOKENS = 64 * 192  # bounds memory when windows are unusually long
_LOWEST_CYCLE_RATE = 1e-8
_RATIO_RISE = 0.02  # an epoch


class ClassLesson(Lesson):
    """Each passage has one slot and one class."""

    def __init__(self, passages: Passages, rows: Indices, labels: Indices, loss: Loss) -> None:
        super().__init__()
        self.passages, self.rows, self._loss = passages, rows, loss
        self.memory["labels"] = torch.tensor(labels)

    def batches(self, random: np.random.Generator) -> list[Indices]:
        return self.passages.shuffled(self.rows, _BATCH_TOKENS, _BATCH_ROWS, random)

    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        device = device_of(part)
        with mixed_precision(device):
            logits = part(self.passages.batch(rows, device))
        losses = self._loss(logits, self.memory["labels"][rows].to(device))
        self.observe(rows, logits.detach().cpu(), losses.detach().cpu())
        return losses.sum(), len(rows)

    def observe(self, rows: Indices, logits: Tensor, losses: Tensor) -> None:
        """A place to note how each example fared."""


class LossTracker(ClassLesson):
    """O2U (Huang et al., 2019): as the rate cycles, wrong labels keep the highest loss."""

    def __init__(self, passages: Passages, rows: Indices, labels: Indices, loss: Loss) -> None:
        super().__init__(passages, rows, labels, loss)
        self.memory["losses"] = torch.zeros(len(labels))

    def observe(self, rows: Indices, logits: Tensor, losses: Tensor) -> None:
        self.memory["losses"][rows] += losses

    def noisiest(self, share: float) -> Indices:
        order = np.argsort(-self.memory["losses"].numpy()[self.rows], kind="stable")
        return self.rows[order[: int(share * len(order))]]


@dataclass(frozen=True)
class Cycles(Schedule):
    """The rate falls in a straight line, then jumps back."""

    cycles: int = 1

    def factor(self, step: int, pretrained: bool) -> float:
        length = self.steps // self.cycles
        lowest = _LOWEST_CYCLE_RATE / self.encoder_rate
        return 1 - (1 - lowest) * (step % length) / max(length - 1, 1)


class LabelCorrector(ClassLesson):
    """LRT (Zheng et al., 2020): a label flips to the top class when that class is `ratio` times likelier."""

    def __init__(
        self,
        passages: Passages,
        rows: Indices,
        labels: Indices,
        loss: Loss,
        classes: int,
        first_flip: int,
        ratio: float,
    ) -> None:
        super().__init__(passages, rows, labels, loss)
        self._first_flip, self._ratio = first_flip, ratio
        self.memory["latest"] = torch.zeros(len(labels), classes)
        self.memory["previous"] = torch.zeros(len(labels), classes)

    def observe(self, rows: Indices, logits: Tensor, losses: Tensor) -> None:
        self.memory["latest"][rows] = logits.softmax(dim=-1)

    def end_epoch(self, epoch: int) -> None:
        since_first = epoch + 1 - self._first_flip
        if since_first >= 0:
            labels, two_epochs = self.memory["labels"], self.memory["latest"] + self.memory["previous"]
            top, top_class = two_epochs.max(dim=-1)
            flips = top > (self._ratio + _RATIO_RISE * since_first) * two_epochs.gather(1, labels[:, None])[:, 0]
            labels[flips] = top_class[flips]
        self.memory["previous"] = self.memory["latest"].clone()

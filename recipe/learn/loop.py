"""The one training loop: state in, n steps, state out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from recipe.learn.hardware import device_of, threads_for
from recipe.learn.passages import Indices
from recipe_adapters.errors import RecipeError

State = dict[str, Tensor]


class ModelPart(nn.Module):
    """One trainable piece of a model, which gives `outputs` logits for each example."""

    is_small = False

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.outputs = outputs


class Lesson(ABC):
    """Examples, and the loss that a part learns from them."""

    def __init__(self) -> None:
        self.memory: State = {}  # what a lesson notes about its examples as it goes; saved with the trainer

    @abstractmethod
    def batches(self, random: np.random.Generator) -> list[Indices]:
        """One epoch. Every call gives the same number of batches."""

    @abstractmethod
    def loss(self, part: nn.Module, rows: Indices) -> tuple[Tensor, float]:
        """The sum of the losses in a batch, and what it is a sum over. Both add across batches and sites."""

    def end_epoch(self, epoch: int) -> None:  # noqa: B027 (optional)
        """Called after each whole epoch, counted from 0."""

    @property
    def steps_per_epoch(self) -> int:
        return len(self.batches(np.random.default_rng(0)))

    @property
    def examples(self) -> int:
        return sum(map(len, self.batches(np.random.default_rng(0))))

    def total_loss(self, part: nn.Module) -> tuple[float, float]:
        part.eval()
        with torch.no_grad():
            sums = [self.loss(part, rows) for rows in self.batches(np.random.default_rng(0))]
        return sum(float(loss) for loss, _ in sums), sum(count for _, count in sums)


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float
    encoder_rate: float = 0.0  # for the pretrained weights, under a part's `encoder`
    warm_up: float = 0.1
    dropout: bool = False
    weight_decay: float = 0.01

    def factor(self, step: int, pretrained: bool) -> float:
        """Linear warm-up for the pretrained weights, then linear decay for all."""
        rising = (step + 1) / max(self.warm_up * self.steps, 1) if pretrained else 1.0
        return min(rising, 1.0, (self.steps - step) / (self.steps * (1 - self.warm_up)))


class Trainer:
    """A step depends only on the seed, its number and the state, so stopping and resuming changes nothing."""

    def __init__(self, part: nn.Module, lesson: Lesson, schedule: Schedule, seed: int) -> None:
        self.part = part
        self.lesson = lesson
        self.schedule = schedule
        self.seed = seed
        self.step = 0
        self.weights = {name: weight for name, weight in part.named_parameters() if weight.requires_grad}
        groups = [
            {"params": [w for name, w in self.weights.items() if name.startswith("encoder.") == pretrained]}
            for pretrained in (False, True)
        ]
        self._optimizer = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)

    def run(self, steps: int, after_step: Callable[[], None] = lambda: None, mu: float = 0) -> float:
        """Take up to `steps` steps and return their mean loss. FedProx's `mu` holds the weights near their start."""
        self.part.train(self.schedule.dropout)
        anchors = {name: weight.detach().clone() for name, weight in self.weights.items() if mu}
        per_epoch = self.lesson.steps_per_epoch
        batches: list[Indices] = []
        total = count = 0.0
        for _ in range(min(steps, self.schedule.steps - self.step)):
            epoch, place = divmod(self.step, per_epoch)
            if not batches or place == 0:
                batches = self.lesson.batches(np.random.default_rng([self.seed, epoch]))
            with threads_for(self.part):
                loss, size = self._learn(batches[place], anchors, mu)
            total += loss
            count += size
            self.step += 1
            if place == per_epoch - 1:
                self.lesson.end_epoch(epoch)
            after_step()
        return total / max(count, 1e-9)

    def _learn(self, rows: Indices, anchors: State, mu: float) -> tuple[float, float]:
        torch.manual_seed(self.seed * 1_000_003 + self.step)
        new, pretrained = self._optimizer.param_groups
        new["lr"] = self.schedule.rate * self.schedule.factor(self.step, pretrained=False)
        pretrained["lr"] = self.schedule.encoder_rate * self.schedule.factor(self.step, pretrained=True)
        loss, size = self.lesson.loss(self.part, rows)
        if not loss.isfinite():
            raise RecipeError("Training diverged. Lower model.learning_rate in the recipe.")
        self._optimizer.zero_grad()
        drift = sum((self.weights[name] - anchor).square().sum() for name, anchor in anchors.items())
        (loss / max(size, 1.0) + mu / 2 * drift).backward()
        nn.utils.clip_grad_norm_(self.weights.values(), 1.0, foreach=True)
        self._optimizer.step()
        return loss.item(), size

    def state(self) -> State:
        state = {"step": torch.tensor(self.step)}
        state |= {f"memory/{name}": value for name, value in self.lesson.memory.items()}
        for name, weight in self.weights.items():
            state[f"weight/{name}"] = weight.detach()
            state |= {f"adam/{name}/{key}": value for key, value in self._optimizer.state.get(weight, {}).items()}
        return state

    def restore(self, state: State) -> None:
        self.step = int(state["step"])
        self.lesson.memory.update(under("memory/", state))
        self.part.load_state_dict(under("weight/", state), strict=False)
        for name, weight in self.weights.items():
            moments = under(f"adam/{name}/", state)
            self._optimizer.state[weight] = {key: value.to(device_of(self.part)) for key, value in moments.items()}


def under(prefix: str, state: State) -> State:
    return {name.removeprefix(prefix): value for name, value in state.items() if name.startswith(prefix)}

"""Running the loop to its end: checkpoints, a learning curve and early stopping."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import save_file
from torch import nn

from recipe.core.checksums import is_intact, writing_with_checksum
from recipe.learn.loop import Lesson, Schedule, State, Trainer, under
from recipe.learn.team import CurvePoint, Team

Curve = list[CurvePoint]

_PATIENCE = 3  # checks in a row that are clearly worse than the best, before stopping
_CLEARLY_WORSE = 1.1  # held-out labels are few and noisy: a smaller rise says nothing


@dataclass
class Fitter:
    """Trains parts one after the other, and keeps each one's curve."""

    seed: int
    checkpoints: Path | None  # a folder, to resume from
    progress: Callable[[str, int, int], None]
    team: Team = field(default_factory=Team)
    rate_factor: float = 1
    curves: dict[str, Curve] = field(default_factory=dict)

    def fit(
        self, name: str, part: nn.Module, lesson: Lesson, schedule: Schedule, held_out: Lesson | None = None
    ) -> None:
        """With held-out examples, a part that has started to overfit goes back to its best weights."""
        schedule = replace(
            schedule, rate=schedule.rate * self.rate_factor, encoder_rate=schedule.encoder_rate * self.rate_factor
        )
        trainer = Trainer(part, lesson, schedule, self.seed)
        self.team.start(name, trainer)
        checkpoint = self.checkpoints and self.checkpoints / f"{name}.safetensors"
        curve, best = _resume(trainer, checkpoint)
        label = f"Training the {name}"

        def show_step() -> None:
            self.progress(label, trainer.step, schedule.steps)

        rounds = self.team.rounds(schedule.steps)
        while len(curve) < rounds and _worse_checks(curve) < _PATIENCE:
            number = len(curve) + 1
            title = f"{name}, round {number}"
            last_step = math.ceil(schedule.steps * number / rounds)
            curve.append(self.team.learn(title, trainer, last_step, show_step))
            if held_out is not None:
                loss, size = self.team.add(f"{title}, check", held_out.total_loss(part))
                if _note_check(curve, loss, size):
                    best = {key: weight.detach().clone() for key, weight in trainer.weights.items()}
            if checkpoint:
                _save(trainer, checkpoint, curve, best)
        if _worse_checks(curve):
            part.load_state_dict(best, strict=False)
        part.eval().zero_grad()
        self.progress(label, schedule.steps, schedule.steps)
        self.curves[name] = curve


def _note_check(curve: Curve, loss: float, size: float) -> bool:
    """Adds a held-out loss to the last point, and tells whether it is the best so far."""
    # A check that lacks one site's patients cannot be compared with the others.
    if not size or any(point.get("checked", size) != size for point in curve):
        return False
    curve[-1]["held_out"] = loss / size
    curve[-1]["checked"] = size
    return loss / size == min(point.get("held_out", math.inf) for point in curve)


def _save(trainer: Trainer, path: Path, curve: Curve, best: State) -> None:
    state = trainer.state() | {f"best/{key}": weight for key, weight in best.items()}
    with writing_with_checksum(path) as draft:
        save_file(state, draft, {"curve": json.dumps(curve)})


def _resume(trainer: Trainer, path: Path | None) -> tuple[Curve, State]:
    """A damaged checkpoint counts as none. It is read and not mapped, since the next one replaces it."""
    if path is None or not is_intact(path):
        return [], {}
    with safe_open(path, "pt", backend="pread") as file:
        state = file.get_tensors()
        curve = json.loads(file.metadata()["curve"])
    trainer.restore(state)
    return curve, under("best/", state)


def _worse_checks(curve: Curve) -> int:
    """How many of the latest checks are clearly worse than the best one."""
    losses = [point["held_out"] for point in curve if "held_out" in point and "held_out" in curve[-1]]
    return next((back for back, loss in enumerate(reversed(losses)) if loss <= min(losses) * _CLEARLY_WORSE), 0)

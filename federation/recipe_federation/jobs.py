"""What a federation is for. Every party runs the same job over its end of the sums, the coordinator with no data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from recipe.core.checksums import fingerprint
from recipe.core.small_counts import SMALLEST_SHARED
from recipe.core.version import code_version
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import MET, UNKNOWN, CohortRecipe
from recipe.kinds.event_dates.examples import TrainingSet
from recipe.kinds.event_dates.training import Training
from recipe.learn.encoder import Encoder
from recipe_federation.averaging import Channel, FederatedTeam
from recipe_federation.protocol import Identity


@dataclass(frozen=True)
class TrainingJob:
    """Trains a date model."""

    training: Training
    encoder: Encoder
    earlier: Path
    data: Callable[[], TrainingSet] | None = None

    def identity(self) -> Identity:
        vocabulary = self.encoder.tokenizer.pieces.vocabulary()
        encoder = fingerprint(self.encoder.weights_hash, vocabulary)
        return _identity(self.training.recipe_hash, self.training.language, encoder)

    def without_data(self, work: Workspace, earlier: Path) -> "TrainingJob":
        return TrainingJob(replace(self.training, work=work, device="cpu"), self.encoder, earlier)

    def run(self, channel: Channel, federation: str) -> Path:
        """The model's folder."""
        recipe = self.training.recipe
        team = FederatedTeam(channel, recipe.federation.rounds, recipe.federation.proximal)
        data = self.data or (lambda: TrainingSet.empty(recipe))
        return self.training.model(federation, data, self.encoder.copy(), team, self.earlier)


@dataclass(frozen=True)
class CountingJob:
    """Counts the patients who meet each criterion. `summary` is that of a site's own run."""

    recipe: CohortRecipe
    language: str
    summary: dict[str, Any] | None = None

    def identity(self) -> Identity:
        return _identity(self.recipe.content_hash(), self.language, encoder="")

    def without_data(self, work: Workspace, earlier: Path) -> "CountingJob":
        return CountingJob(self.recipe, self.language)

    def run(self, channel: Channel, federation: str) -> list[dict[str, Any]]:
        """A range for each count. Sites round down to tens first, so no subtraction gives a small count back."""
        cells = [(name, status) for name in self.recipe.shown for status in (MET, UNKNOWN)]
        counts = np.zeros(len(cells) + 3, np.int64)
        if self.summary:
            criteria, left = self.summary["criteria"], self.summary["attrition"][-1]
            patients = sum(criteria[cells[0][0]][status] for status in (MET, "not met", UNKNOWN))
            counts[:] = [*(criteria[name][status] for name, status in cells), left["sure"], left["possible"], patients]
        *totals, sites = channel.total("counts", np.append(counts - counts % SMALLEST_SHARED, 1)).tolist()
        cells += [("all", "eligible"), ("all", "possible"), ("all", "with a note")]
        return [
            {"criterion": name, "status": status, "at_least": total, "at_most": total + sites * (SMALLEST_SHARED - 1)}
            for (name, status), total in zip(cells, totals, strict=True)
        ]


Job = TrainingJob | CountingJob


def _identity(recipe_hash: str, language: str, encoder: str) -> Identity:
    code = code_version(__name__)[:12]
    release = f"{version('siterecipe')} {code}, Flower {version('flwr')}"
    return Identity(version=release, encoder=encoder, recipe=fingerprint(recipe_hash, language))

"""Finding a recipe's model, and training it when there is none yet. Only training loads torch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from recipe.core.checksums import fingerprint, is_intact
from recipe.core.model_folder import find_model
from recipe.core.version import code_version
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.align import align
from recipe.kinds.event_dates.examples import TrainingSet
from recipe.kinds.event_dates.mentions import mention_finder
from recipe.kinds.event_dates.settings import EventDatesRecipe

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder
    from recipe.learn.team import Team


@dataclass(frozen=True)
class Training:
    """`source` names what a model learns from: a hash of a site's examples, or a federation."""

    work: Workspace
    recipe: EventDatesRecipe
    language: str
    recipe_hash: str
    device: str

    def finished(self, source: str, earlier: Path | None = None) -> Path | None:
        key = self._key(source)
        # A paper's method also leaves the labels that it rejected, which name patients and so stay out of the model.
        if self.recipe.method != "default" and not is_intact(self.work.cached("rejected", key)):
            return None
        return find_model(key, self.recipe.task, earlier, self.work.cached("model", key, suffix=""))

    def model(
        self,
        source: str,
        data: Callable[[], TrainingSet],
        start: "Encoder | Path",
        team: "Team",
        earlier: Path | None = None,
    ) -> Path:
        from recipe.kinds.event_dates.fit_stage import fit_model

        if folder := self.finished(source, earlier):
            return folder
        key = self._key(source)
        folder = self.work.cached("model", key, suffix="")
        identity = {"language": self.language, "recipe_hash": self.recipe_hash, "training_key": key}
        with self.work.timed("train"):
            fit_model(self.work, self.recipe, data(), start, self.device, identity, folder, team)
        return folder

    def _key(self, source: str) -> str:
        return fingerprint(self.recipe_hash, self.language, source, self.code_version())

    def code_version(self) -> str:
        """Of what finds the dates, labels them and learns from them."""
        return code_version(mention_finder, align, Training, languages=[self.language])

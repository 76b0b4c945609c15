"""Finding a recipe's model, and training it when there is none yet. Only training loads torch."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow.parquet as pq

from recipe.core.checksums import fingerprint, is_intact, writing_with_checksum
from recipe.core.model_folder import find_model
from recipe.core.version import code_version
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.align import align
from recipe.kinds.event_dates.examples import TrainingSet
from recipe.kinds.event_dates.label_plan import SelfTraining
from recipe.kinds.event_dates.mentions import mention_finder
from recipe.kinds.event_dates.model_file import ModelFile, read_model_file
from recipe.kinds.event_dates.seeds import seed_finder
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.learn.team import Team
from recipe.learn.words import WordTokenizer

if TYPE_CHECKING:
    from recipe.kinds.event_dates.date_model import DateModel
    from recipe.learn.encoder import Encoder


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
        cached = self.work.cached("model", key, suffix="")
        # A paper's method also leaves the labels that it rejected, which name patients and so stay out of the model.
        if self.recipe.method != "default" and not is_intact(self.work.cached("rejected", key)):
            return None
        return find_model(key, self.recipe.task, earlier, cached)

    def model(
        self,
        source: str,
        data: Callable[[], TrainingSet],
        start: "Encoder | Path",
        team: Team,
        earlier: Path | None = None,
    ) -> Path:
        """The model's folder. `start` is an encoder, or the folder of a model to fine-tune."""
        if folder := self.finished(source, earlier):
            return folder
        key = self._key(source)
        folder = self.work.cached("model", key, suffix="")
        with self.work.timed("train"):
            examples = data()
            checkpoints = self.work.cached("checkpoints", key, examples.content_hash, suffix="")
            checkpoints.mkdir(exist_ok=True)
            model = self._first_model(start, key)
            model.fit(examples, team, checkpoints, self.work.progress)
            if model.rejected is not None:
                with writing_with_checksum(self.work.cached("rejected", key)) as draft:
                    pq.write_table(model.rejected, draft)
            model.save(folder)
            shutil.rmtree(checkpoints)
        return folder

    def examples(self, self_training: SelfTraining) -> TrainingSet:
        """Of the patients in `roles`."""
        from recipe.kinds.event_dates.self_training.relabel import relabel

        examples = TrainingSet.load(self.work, self.recipe)
        return relabel(self.work, self.recipe, examples, self_training) if self_training.events else examples

    def code_version(self) -> str:
        """Of what finds the dates, labels them and learns from them."""
        return code_version(mention_finder, seed_finder, align, Training, languages=[self.language])

    def _key(self, source: str) -> str:
        return fingerprint(self.recipe_hash, self.language, source, self.code_version())

    def _first_model(self, start: "Encoder | Path", key: str) -> "DateModel":
        import torch

        from recipe.kinds.event_dates.load import load_model, model_class
        from recipe.kinds.event_dates.rehearsal import rehearse
        from recipe.learn.hardware import choose_device

        torch.set_num_threads(self.work.workers)
        if isinstance(start, Path):
            read_model_file(start)  # refuses damaged weights
            model = load_model(start, self.device, fast=False)
            model.file = self._blank_file(model.tokenizer, key)
            return model
        device = choose_device(self.device)
        rehearse(self.recipe, start, device, self.work.scratch)
        torch.manual_seed(self.recipe.seed)
        return model_class(self.recipe).new(self._blank_file(start.tokenizer, key), start, device)

    def _blank_file(self, tokenizer: WordTokenizer, key: str) -> ModelFile:
        return ModelFile(
            recipe=self.recipe,
            recipe_hash=self.recipe_hash,
            training_key=key,
            language=self.language,
            special_tokens=tokenizer.special,
            longest_passage=tokenizer.longest,
            parts=[],
            calibration={},
            cascade=None,
            training={"patients": {}, "curves": {}, "held_out": {}},
        )

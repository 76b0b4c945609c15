"""What the default model and the paper's share: their folder, and the steps around training."""

from abc import abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pyarrow as pa
import torch

from recipe.core.model_folder import empty_folder, write_model
from recipe.core.progress import Progress, no_progress
from recipe.kinds.event_dates.candidates import Scores
from recipe.kinds.event_dates.card import model_card
from recipe.kinds.event_dates.examples import ROLES, CrossValidation, TrainingSet, WrittenDates
from recipe.kinds.event_dates.model_file import ModelFile, SelfTrained, read_model_file
from recipe.kinds.event_dates.weights import reading
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.learn.hardware import choose_device
from recipe.learn.scorer import Scorer
from recipe.learn.team import Team
from recipe.learn.word_pieces import load_word_pieces
from recipe.learn.words import WordTokenizer
from recipe_adapters.errors import RecipeError

_FINE_TUNING_RATE = 0.2  # of the usual rates, so that a small site does not wipe out what the model knows


@dataclass
class DateModel(Scorer[TrainingSet, WrittenDates, Scores]):
    """Says of each written date whether it is an event's. Fitting a model that was loaded fine-tunes it."""

    file: ModelFile  # fitting fills in its calibration and its figures
    tokenizer: WordTokenizer
    is_trained: bool = field(default=False, kw_only=True)
    rejected: pa.Table | None = field(default=None, kw_only=True)  # mentions whose label fitting dropped or changed

    @classmethod
    @abstractmethod
    def new(cls, file: ModelFile, encoder: Encoder, device: torch.device) -> Self:
        """An untrained model, which takes over the encoder."""

    def fit(
        self, examples: TrainingSet, team: Team, checkpoints: Path | None = None, progress: Progress = no_progress
    ) -> None:
        rate_factor = _FINE_TUNING_RATE if self.is_trained else 1
        fitter = Fitter(self.file.recipe.seed, checkpoints, progress, team, rate_factor)
        patients = self._count_patients(examples, team)
        self.file.training = {"patients": patients, "curves": fitter.curves, "held_out": {}}
        if self_trained := self._count_self_trained(examples, team):
            self.file.training["self_trained"] = self_trained
        self._learn(examples, fitter)
        self.is_trained = True

    def save(self, path: Path) -> None:
        """`path` is a folder, which is replaced."""
        empty_folder(path)
        self._save_weights(path)
        self.tokenizer.pieces.save(path)
        write_model(path, self.file, model_card(self.file))

    @classmethod
    def load(cls, path: Path, device: str = "cpu", fast: bool = True, mapped: bool = False) -> Self:
        """With `mapped`, processes share one copy of the encoder, and Windows cannot move its folder until they end."""
        file = read_model_file(path, check_hashes=False)
        with reading(path):
            tokenizer = WordTokenizer(load_word_pieces(path), file.special_tokens, file.longest_passage)
        model = cls._load_weights(path, file, tokenizer, choose_device(device), fast, mapped)
        model.is_trained = True
        return model

    @abstractmethod
    def _learn(self, examples: TrainingSet, fitter: Fitter) -> None: ...

    @abstractmethod
    def _save_weights(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def _load_weights(
        cls, folder: Path, file: ModelFile, tokenizer: WordTokenizer, device: torch.device, fast: bool, mapped: bool
    ) -> Self: ...

    def _count_patients(self, examples: TrainingSet, team: Team) -> dict[str, int]:
        """By role, over the whole team. Refuses a class that no member has."""
        counts = team.add("examples", [*examples.patients, *examples.training.labels.sum(axis=0)])
        for name, positives in zip(self.file.recipe.events, counts[len(ROLES) :], strict=True):
            if not positives:
                raise RecipeError(f"The class {name} is empty: no date in a training patient's notes has that label.")
        return {role: int(count) for role, count in zip(ROLES, counts, strict=False) if count}

    def _count_self_trained(self, examples: TrainingSet, team: Team) -> dict[str, SelfTrained]:
        """The events that any member labelled by self-training."""
        names = self.file.recipe.events
        own = [(name in examples.self_trained, *examples.self_trained.get(name, CrossValidation())) for name in names]
        return {
            name: SelfTrained(known_dates=round(known), f1=round(float(weighted / known), 3) if known else None)
            for name, (members, known, weighted) in zip(names, team.add("self-trained", own), strict=True)
            if members
        }

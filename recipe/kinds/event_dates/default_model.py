"""The default method: three networks, a fast path between them, and thresholds set on held-out patients."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import torch

from recipe.kinds.event_dates.calibrate import calibrate
from recipe.kinds.event_dates.candidates import Scores
from recipe.kinds.event_dates.date_model import DateModel
from recipe.kinds.event_dates.examples import Examples, TrainingSet, WrittenDates
from recipe.kinds.event_dates.fast_path import choose_cascade
from recipe.kinds.event_dates.model_file import ModelFile
from recipe.kinds.event_dates.networks import Networks
from recipe.kinds.event_dates.train import train_networks, train_without_transformer
from recipe.learn.cascade import Cascade
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.learn.words import WordTokenizer


@dataclass
class DefaultModel(DateModel):
    networks: Networks

    @classmethod
    def new(cls, file: ModelFile, encoder: Encoder, device: torch.device) -> Self:
        return cls(file, encoder.tokenizer, Networks.new(file.recipe, encoder, device))

    def score(self, inputs: WrittenDates) -> Scores:
        return self.networks.score(*inputs)

    def _learn(self, examples: TrainingSet, fitter: Fitter) -> None:
        if examples.is_mostly_guessed:
            self._learn_without_transformer(examples, fitter)
        else:
            self._learn_all_parts(examples, fitter)
        self.file.parts = list(fitter.curves)
        self._calibrate_on_gold(examples.gold_held_out)

    def _learn_without_transformer(self, examples: TrainingSet, fitter: Fitter) -> None:
        file = self.file
        held_out = examples.held_out
        train_without_transformer(self.networks, file.recipe, examples.training, held_out, fitter)
        file.cascade = self.networks.cascade = Cascade.nothing(len(file.recipe.events))
        scores = self.networks.score(held_out.notes, held_out.mentions)
        add = partial(fitter.team.add, "student")
        file.calibration, file.training["held_out"] = calibrate(file.recipe, scores, held_out, add)

    def _learn_all_parts(self, examples: TrainingSet, fitter: Fitter) -> None:
        file = self.file
        train_networks(self.networks, file.recipe, examples.training, examples.held_out, fitter)
        choice = choose_cascade(self.networks, file.recipe, examples.held_out, fitter)
        file.cascade = self.networks.cascade = choice.cascade
        file.calibration = choice.calibrations
        file.training["held_out"] = choice.held_out
        file.training["fast_path"] = choice.fast_path

    def _calibrate_on_gold(self, gold: Examples) -> None:
        """Gold has no gaps, so it wins as soon as there is enough of it."""
        calibrations, figures = calibrate(self.file.recipe, self.networks.score(gold.notes, gold.mentions), gold)
        for name, held_out in figures.items():
            if not held_out["default_threshold"]:
                held_out["from_gold"] = True
                self.file.calibration[name] = calibrations[name]
                self.file.training["held_out"][name] = held_out

    def _save_weights(self, folder: Path) -> None:
        self.networks.save(folder)

    @classmethod
    def _load_weights(
        cls, folder: Path, file: ModelFile, tokenizer: WordTokenizer, device: torch.device, fast: bool, mapped: bool
    ) -> Self:
        assert file.cascade
        cascade = file.cascade
        if not fast and cascade.slow_share:
            cascade = Cascade.everything(len(cascade.margins), cascade.slow_share)
        return cls(file, tokenizer, Networks.load(folder, file.recipe, tokenizer, device, cascade, mapped))

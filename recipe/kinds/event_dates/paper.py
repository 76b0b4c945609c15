"""The paper's five methods: one window of words for each date, one class for each window."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import torch

from recipe.kinds.event_dates.candidates import Candidates, Scores
from recipe.kinds.event_dates.date_model import DateModel
from recipe.kinds.event_dates.examples import TrainingSet, WrittenDates
from recipe.kinds.event_dates.inputs import word_windows
from recipe.kinds.event_dates.model_file import ModelFile
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.weights import load_transformer, new_transformer, save_transformer
from recipe.learn.calibration import Calibration
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.learn.hardware import device_of, mixed_precision
from recipe.learn.lessons import score_slots
from recipe.learn.loop import Schedule
from recipe.learn.losses import cross_entropy, nce_rce
from recipe.learn.noise import ClassLesson, Cycles, LabelCorrector, LossTracker
from recipe.learn.passages import Indices, Passages
from recipe.learn.transformer import MaskClassifier
from recipe.learn.words import WordTokenizer

_HEAD_RATE_FACTOR = 10
_NOT_CHOSEN = -20.0
_TOP_CLASS = Calibration(threshold=0.01)  # the paper's rule: the other classes are given no chance


@dataclass
class PaperModel(DateModel):
    transformer: MaskClassifier

    @classmethod
    def new(cls, file: ModelFile, encoder: Encoder, device: torch.device) -> Self:
        return cls(file, encoder.tokenizer, new_transformer(encoder.network, file.recipe).place(device))

    def score(self, inputs: WrittenDates) -> Scores:
        """Each date gets its top class, with that class's probability, and no chance of the others."""
        windows = word_windows(inputs.notes, inputs.mentions, self.tokenizer)
        with mixed_precision(device_of(self.transformer)):
            logits = score_slots(self.transformer, windows, np.arange(len(windows)))
        top = logits == logits.max(axis=1, keepdims=True)
        odds = torch.from_numpy(logits).softmax(dim=1).logit(eps=1e-6).numpy()
        events = np.where(top, odds, _NOT_CHOSEN).astype(np.float32)[:, :-1]  # the last class is "other"
        candidates = Candidates.of(inputs.mentions)
        return Scores(events, candidates, candidates.highest(events), share_sent=1)

    def _learn(self, examples: TrainingSet, fitter: Fitter) -> None:
        training = examples.training
        known = np.flatnonzero(training.weights.any(axis=1))
        mentions = training.mentions.take(known)
        windows = word_windows(training.notes, mentions, self.tokenizer)
        labels = np.column_stack([training.labels[known], np.ones(len(known))]).argmax(axis=1)
        rows = _once_per_patient(windows, mentions)
        with self.transformer.caching_frozen_layers():
            rejected = fit_method(self.file.recipe, self.transformer, windows, rows, labels, fitter)
        self.rejected = training.mentions.take(known[rejected])
        self.file.parts = ["transformer"]
        self.file.calibration = dict.fromkeys(self.file.recipe.events, _TOP_CLASS)

    def _save_weights(self, folder: Path) -> None:
        save_transformer(self.transformer, folder)

    @classmethod
    def _load_weights(
        cls, folder: Path, file: ModelFile, tokenizer: WordTokenizer, device: torch.device, fast: bool, mapped: bool
    ) -> Self:
        return cls(file, tokenizer, load_transformer(folder, file.recipe, device, mapped))


def _once_per_patient(windows: Passages, mentions: pa.Table) -> Indices:
    """The windows, without those that were pasted from the same patient's other notes."""
    patients = mentions["person_id"].combine_chunks().dictionary_encode().indices.to_numpy()
    originals = windows.first_copies(np.arange(len(windows)))
    _, firsts = np.unique(np.column_stack([patients, originals]), axis=0, return_index=True)
    return np.sort(firsts)


def fit_method(
    recipe: EventDatesRecipe, part: MaskClassifier, windows: Passages, rows: Indices, labels: Indices, fitter: Fitter
) -> Indices:
    """Trains by the recipe's method, and gives the rows whose label it dropped or changed."""
    noise = recipe.noise
    rate = recipe.model.learning_rate
    schedule = Schedule(recipe.model.steps, rate * _HEAD_RATE_FACTOR, rate, dropout=True)
    if recipe.method == "lrt":
        corrector = LabelCorrector(windows, rows, labels, nce_rce, part.outputs, noise.first_flip, noise.ratio)
        fitter.fit("transformer", part, corrector, replace(schedule, steps=noise.epochs * corrector.steps_per_epoch))
        return np.flatnonzero(corrector.memory["labels"].numpy() != labels)
    dropped = rows[:0]
    if recipe.method.startswith("o2u"):
        untrained = {name: weight.detach().clone() for name, weight in part.named_parameters() if weight.requires_grad}
        tracker = LossTracker(windows, rows, labels, cross_entropy)
        steps = noise.cycles * noise.cycle_epochs * tracker.steps_per_epoch
        fitter.fit("label filter", part, tracker, Cycles(steps, schedule.rate, rate, dropout=True, cycles=noise.cycles))
        dropped = tracker.noisiest(noise.forget_rate)
        part.load_state_dict(untrained, strict=False)
    loss = nce_rce if recipe.method.endswith("nce-rce") else cross_entropy
    fitter.fit("transformer", part, ClassLesson(windows, np.setdiff1d(rows, dropped), labels, loss), schedule)
    return dropped

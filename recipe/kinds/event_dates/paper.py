"""The paper's five methods: one window of words for each date, one class for each window."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch

from recipe.kinds.event_dates.candidates import Candidates, Scores
from recipe.kinds.event_dates.examples import Examples
from recipe.kinds.event_dates.inputs import word_windows
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.weights import new_transformer, save_transformer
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


@dataclass
class PaperModel:
    tokenizer: WordTokenizer
    transformer: MaskClassifier

    @classmethod
    def new(cls, recipe: EventDatesRecipe, encoder: Encoder, device: torch.device) -> "PaperModel":
        return cls(encoder.tokenizer, new_transformer(encoder.network, recipe).place(device))

    def score(self, notes: pa.Table, mentions: pa.Table) -> Scores:
        """Each date gets its top class, with that class's probability, and no chance of the others."""
        windows = word_windows(notes, mentions, self.tokenizer)
        with mixed_precision(device_of(self.transformer)):
            logits = score_slots(self.transformer, windows, np.arange(len(windows)))
        top = logits == logits.max(axis=1, keepdims=True)
        odds = torch.from_numpy(logits).softmax(dim=1).logit(eps=1e-6).numpy()
        events = np.where(top, odds, _NOT_CHOSEN).astype(np.float32)[:, :-1]  # the last class is "other"
        candidates = Candidates.of(mentions)
        return Scores(events, candidates, candidates.highest(events), share_sent=1)

    def save(self, folder: Path) -> None:
        save_transformer(self.transformer, folder)


def train_paper(model: PaperModel, recipe: EventDatesRecipe, training: Examples, fitter: Fitter) -> Indices:
    """Gives the mentions whose label the method dropped or changed."""
    known = np.flatnonzero(training.weights.any(axis=1))
    mentions = training.mentions.take(known)
    windows = word_windows(training.notes, mentions, model.tokenizer)
    patients = mentions["person_id"].combine_chunks().dictionary_encode().indices.to_numpy()
    distinct = np.unique(
        np.column_stack([patients, windows.first_copies(np.arange(len(windows)))]), axis=0, return_index=True
    )[1]
    labels = np.column_stack([training.labels[known], np.ones(len(known))]).argmax(axis=1)
    with model.transformer.caching_frozen_layers():
        return known[fit_method(recipe, model.transformer, windows, np.sort(distinct), labels, fitter)]


def fit_method(
    recipe: EventDatesRecipe, part: MaskClassifier, windows: Passages, rows: Indices, labels: Indices, fitter: Fitter
) -> Indices:
    noise, rate = recipe.noise, recipe.model.learning_rate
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

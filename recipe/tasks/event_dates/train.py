"""Training the default model on silver labels."""

import numpy as np
import torch

from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.learn.lessons import SlotLesson
from recipe.learn.loop import Schedule
from recipe.learn.passages import Indices, Passages
from recipe.tasks.event_dates.examples import Examples
from recipe.tasks.event_dates.inputs import masked_passages
from recipe.tasks.event_dates.model import DateModel, new_transformer
from recipe.tasks.event_dates.settings import EventDatesRecipe

_EPOCHS, _MOST_EPOCHS, _FEWEST_STEPS = 2, 10, 150
_HEAD_RATE = 1e-3
_CHECKED_PASSAGES = 200


def train_default(
    recipe: EventDatesRecipe,
    encoder: Encoder,
    device: torch.device,
    training: Examples,
    held_out: Examples,
    fitter: Fitter,
) -> DateModel:
    random = np.random.default_rng(recipe.seed)
    torch.manual_seed(recipe.seed)
    transformer = new_transformer(encoder.network, recipe).place(device)
    passages = masked_passages(training.notes, training.mentions, encoder.tokenizer)
    lesson = SlotLesson(passages, _informative(passages, training, random), training.labels, training.weights)
    checked = masked_passages(held_out.notes, held_out.mentions, encoder.tokenizer)
    check = SlotLesson(
        checked, _informative(checked, held_out, random)[:_CHECKED_PASSAGES], held_out.labels, held_out.weights
    )
    epoch = lesson.steps_per_epoch
    steps = min(recipe.model.steps, max(_EPOCHS * epoch, min(_FEWEST_STEPS, _MOST_EPOCHS * epoch)))
    fitter.fit("transformer", transformer, lesson, Schedule(steps, _HEAD_RATE, recipe.model.learning_rate), check)
    return DateModel(recipe, encoder.tokenizer, transformer)


def _informative(passages: Passages, examples: Examples, random: np.random.Generator) -> Indices:
    """Passages in random order: all that hold a positive, and at most as many that hold none."""
    owners = passages.owners
    rows = random.permutation(np.unique(owners[examples.weights.any(axis=1)]))
    positive = np.isin(rows, owners[examples.labels.any(axis=1)])
    return np.asarray(rows[positive | (np.cumsum(~positive) <= positive.sum())])

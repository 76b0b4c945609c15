"""Training the default model's three parts, in order."""

from functools import partial

import numpy as np

from recipe.kinds.event_dates.candidates import Candidates
from recipe.kinds.event_dates.context import context_features
from recipe.kinds.event_dates.examples import Examples
from recipe.kinds.event_dates.inputs import masked_passages
from recipe.kinds.event_dates.networks import Networks
from recipe.kinds.event_dates.settings import RARE_SHARE, STUDENT_STEPS, EventDatesRecipe
from recipe.learn.fit import Fitter
from recipe.learn.hardware import device_of, mixed_precision
from recipe.learn.lessons import Distillation, SlotLesson, StudentLesson, score_slots
from recipe.learn.loop import Lesson, Schedule
from recipe.learn.passages import Floats, Indices, Passages
from recipe.learn.second_stage import RowLesson
from recipe.learn.student import Student
from recipe.learn.transformer import MaskClassifier

_HEAD_RATE, _SMALL_PART_RATE = 1e-3, 3e-3
# These two are for each step that the recipe gives the transformer.
_STUDENT_TOKENS = 6000
_DISTILLED_TOKENS = 2200

_STUDENT_DECAY = 0.3
_SECOND_STAGE_STEPS = 3000
_HIDDEN_FROM_SECOND_STAGE = 0.45  # of the words
_CHECKED_PASSAGES = 200
_RARE_REPEATS = 3
_WANTED_SHARE, _MOST_REPEATS = 0.3, 10


def train_networks(
    networks: Networks, recipe: EventDatesRecipe, training: Examples, held_out: Examples, fitter: Fitter
) -> None:
    budget = recipe.model.steps
    random = np.random.default_rng(recipe.seed)
    transformer = networks.transformer()
    student = networks.student

    passages = masked_passages(training.notes, training.mentions, networks.tokenizer)
    checked = masked_passages(held_out.notes, held_out.mentions, networks.tokenizer)
    rows = _informative(passages, training, random)
    check_rows = np.unique(_informative(checked, held_out, random)[:_CHECKED_PASSAGES])
    check = SlotLesson(checked, check_rows, held_out.labels, held_out.weights)
    lesson = SlotLesson(passages, rows, training.labels, training.weights)
    schedule = Schedule(_steps(lesson, budget, epochs=2, fewest=150), _HEAD_RATE, recipe.model.learning_rate)
    with transformer.caching_frozen_layers():
        fitter.fit("transformer", transformer, lesson, schedule, check)

    rows = np.concatenate([rows, random.permutation(np.setdiff1d(np.arange(len(passages)), rows))])
    tokens_before = np.cumsum(passages.lengths[rows]) - passages.lengths[rows]
    distilled = rows[tokens_before < budget * _DISTILLED_TOKENS]
    taught = read_by_transformer(transformer, passages, distilled, fitter, "Labelling passages for the student")
    rows = rows[tokens_before < budget * _STUDENT_TOKENS]
    lesson = Distillation(passages, rows, training.labels, training.weights, taught)
    steps = _steps(lesson, budget * STUDENT_STEPS, epochs=8, fewest=800)
    fitter.fit("student", student, lesson, Schedule(steps, _SMALL_PART_RATE, dropout=True, weight_decay=_STUDENT_DECAY))

    # The student is too sure of the passages that it learned from, and the second stage would trust it too much.
    blurred = passages.with_words_hidden(_HIDDEN_FROM_SECOND_STAGE, random)
    _train_second_stage(
        networks, _date_lesson(student, blurred, training), _date_lesson(student, checked, held_out), fitter
    )


def train_without_transformer(
    networks: Networks, recipe: EventDatesRecipe, training: Examples, held_out: Examples, fitter: Fitter
) -> None:
    """Where every passage has labels, and most are guesses: a transformer would cost much and only copy them."""
    student = networks.student
    passages = masked_passages(training.notes, training.mentions, networks.tokenizer)
    checked = masked_passages(held_out.notes, held_out.mentions, networks.tokenizer)
    rows = _with_rare_repeated(passages, training)
    labels = training.labels[passages.slots(rows)]
    student.start_from(np.log((labels.sum(axis=0) + 1) / ((~labels).sum(axis=0) + 1)))
    lesson = StudentLesson(passages, rows, training.labels, training.weights)
    steps = _steps(lesson, recipe.model.steps * STUDENT_STEPS, epochs=3, fewest=800)
    fitter.fit("student", student, lesson, Schedule(steps, _SMALL_PART_RATE, dropout=True))
    _train_second_stage(
        networks, _date_lesson(student, passages, training), _date_lesson(student, checked, held_out), fitter
    )


def _train_second_stage(networks: Networks, dates: RowLesson, checked_dates: RowLesson, fitter: Fitter) -> None:
    schedule = Schedule(min(_SECOND_STAGE_STEPS, 12 * dates.steps_per_epoch), _SMALL_PART_RATE, dropout=True)
    fitter.fit("second stage", networks.second_stage, dates, schedule, checked_dates)


def read_by_transformer(part: MaskClassifier, passages: Passages, rows: Indices, fitter: Fitter, label: str) -> Floats:
    with mixed_precision(device_of(part)):
        return score_slots(part, passages, rows, partial(fitter.progress, label))


def _steps(lesson: Lesson, most: int, epochs: int, fewest: int) -> int:
    """A small site needs more epochs to get enough steps, up to five times as many."""
    steps = epochs * lesson.steps_per_epoch
    return min(most, max(steps, min(fewest, 5 * steps)))


def _informative(passages: Passages, examples: Examples, random: np.random.Generator) -> Indices:
    """In random order: the passages that hold a positive, repeated for a rare class, and as many that hold none."""
    owners = passages.owners
    rows = random.permutation(np.unique(owners[examples.weights.any(axis=1)]))
    positive = np.isin(rows, owners[examples.labels.any(axis=1)])
    sizes = examples.labels.sum(axis=0)
    rare = np.unique(owners[examples.labels[:, sizes < RARE_SHARE * sizes.max()].any(axis=1)])
    kept = rows[positive | (np.cumsum(~positive) <= positive.sum())]
    return random.permutation(np.concatenate([kept, np.tile(rare, _RARE_REPEATS - 1)]))


def _with_rare_repeated(passages: Passages, examples: Examples) -> Indices:
    """Every passage, and those of a rare class again until each batch is likely to hold a few."""
    rows = [np.arange(len(passages))]
    for labels in examples.labels.T:
        positive = np.unique(passages.owners[labels])
        repeats = min(int(_WANTED_SHARE * len(passages) / max(len(positive), 1)), _MOST_REPEATS)
        rows.append(np.tile(positive, repeats))
    return np.concatenate(rows)


def _date_lesson(student: Student, passages: Passages, examples: Examples) -> RowLesson:
    candidates = Candidates.of(examples.mentions)
    features = context_features(examples.mentions, candidates, score_slots(student, passages, np.arange(len(passages))))
    return RowLesson(features, candidates.highest(examples.labels), candidates.highest(examples.weights))

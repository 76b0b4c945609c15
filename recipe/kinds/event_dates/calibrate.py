"""Setting each event type's probabilities and threshold on held-out patients."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from recipe.kinds.event_dates.candidates import Scores
from recipe.kinds.event_dates.examples import Examples
from recipe.kinds.event_dates.model_file import HeldOut
from recipe.kinds.event_dates.settings import Event, EventDatesRecipe
from recipe.learn.calibration import Array, Calibration, Histogram, sigmoid
from recipe.learn.passages import Floats, Indices

Add = Callable[[ArrayLike], Array]
"""Sums a site's figures with those of the sites that it trains with."""

FEWEST_POSITIVES = 10


def calibrate(
    recipe: EventDatesRecipe, scores: Scores, held_out: Examples, add: Add = np.asarray
) -> tuple[dict[str, Calibration], dict[str, HeldOut]]:
    """Also gives the figures behind each. A type with too few held-out positives keeps the default, and is flagged."""
    at_site = zip(histograms(recipe, scores, held_out), held_out.table_events, strict=True)
    totals = add([[table_dates, *histogram.right, *histogram.wrong] for histogram, table_dates in at_site])
    calibrations = {}
    figures = {}
    for name, total in zip(recipe.events, totals, strict=True):
        table_dates = float(total[0])
        histogram = Histogram(*np.split(total[1:], 2))
        positives = int(histogram.right.sum())
        enough = positives >= FEWEST_POSITIVES
        calibration = Calibration.fit(histogram, table_dates) if enough else Calibration()
        calibrations[name] = calibration
        figures[name] = HeldOut(
            positives=positives,
            from_gold=False,
            default_threshold=not enough,
            silver_f1=round(histogram.best_f1(table_dates), 3),
            reliability=histogram.reliability(calibration.slope, calibration.intercept),
        )
    return calibrations, figures


def histograms(recipe: EventDatesRecipe, scores: Scores, examples: Examples) -> list[Histogram]:
    """For each event type, its competing days, right and wrong."""
    candidates = scores.candidates
    labels = candidates.highest(examples.labels)
    weights = candidates.highest(examples.weights)
    by_event = []
    for column, event in enumerate(recipe.events.values()):
        logits = scores.of_candidates[:, column]
        rows = competing(scores, column, event)
        doubted = _doubted(weights[rows, column], logits[rows])
        by_event.append(Histogram.of(logits[rows], labels[rows, column], doubted))
    return by_event


def competing(scores: Scores, column: int, event: Event) -> Indices:
    """The candidate days that reach a timeline if they pass the threshold."""
    if event.keep == "best":
        return scores.candidates.best_days(scores.of_candidates[:, column])
    return np.flatnonzero(scores.candidates.is_day)


def _doubted(weights: Floats, logits: Floats) -> Array:
    """As in training, a weak negative counts for less as the model gets sure of it: the table may well lack it."""
    sure = sigmoid(logits.clip(-10, 10))
    return weights * (1 - sure) / (1 - weights * sure)

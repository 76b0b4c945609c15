"""Setting each event type's probabilities and threshold on held-out patients."""

from typing import Any

import numpy as np

from recipe.learn.calibration import Calibration, Histogram
from recipe.tasks.event_dates.examples import Examples
from recipe.tasks.event_dates.model import Scores
from recipe.tasks.event_dates.settings import EventDatesRecipe

_FEWEST_POSITIVES = 10


def calibrate(
    recipe: EventDatesRecipe, scores: Scores, held_out: Examples
) -> tuple[dict[str, Calibration], dict[str, dict[str, Any]]]:
    """Also gives the figures behind each. A type with too few held-out positives keeps the default, and is flagged."""
    calibrations, figures = {}, {}
    for name, histogram, wanted in zip(
        recipe.events, histograms(recipe, scores, held_out), held_out.table_events, strict=True
    ):
        positives = int(histogram.right.sum())
        enough = positives >= _FEWEST_POSITIVES
        calibrations[name] = found = Calibration.fit(histogram, wanted) if enough else Calibration()
        figures[name] = {
            "positives": positives,
            "default_threshold": not enough,
            "silver_f1": round(histogram.best_f1(wanted), 3),
            "reliability": histogram.reliability(found.slope, found.intercept),
        }
    return calibrations, figures


def histograms(recipe: EventDatesRecipe, scores: Scores, examples: Examples) -> list[Histogram]:
    """For each event type, the days that compete for a place on a timeline, right and wrong."""
    candidates = scores.candidates
    labels, weights = candidates.highest(examples.labels), candidates.highest(examples.weights)
    found = []
    for column, event in enumerate(recipe.events.values()):
        logits = scores.of_candidates[:, column]
        rows = candidates.best_days(logits) if event.keep == "best" else np.flatnonzero(candidates.is_day)
        found.append(Histogram.of(logits[rows], labels[rows, column], weights[rows, column]))
    return found

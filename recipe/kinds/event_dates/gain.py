"""How models compare on a site's own held-out patients."""

from pathlib import Path

import numpy as np

from recipe.engine.workspace import Workspace
from recipe.evaluation.membership import Membership, membership
from recipe.kinds.event_dates.calibrate import histograms
from recipe.kinds.event_dates.examples import WrittenDates, load_examples
from recipe.kinds.event_dates.load import load_model


def compare_models(work: Workspace, folders: dict[str, Path], device: str) -> dict[str, dict[str, float]]:
    """For each event type that has held-out table dates: their number, and each model's F1 against them."""
    held_out = load_examples(work, "held_out")
    gain: dict[str, dict[str, float]] = {}
    for label, folder in folders.items():
        model = load_model(folder, device)
        recipe = model.file.recipe
        scores = model.score(WrittenDates(held_out.notes, held_out.mentions))
        classes = zip(recipe.events, histograms(recipe, scores, held_out), held_out.table_events, strict=True)
        for name, histogram, table_dates in classes:
            if table_dates:
                f1 = histogram.f1(model.file.calibration[name].threshold_logit, table_dates)
                gain.setdefault(name, {"table_dates": table_dates})[label] = round(f1, 3)
    return gain


def membership_among(work: Workspace, folder: Path, device: str) -> Membership | None:
    """Between the site's labelled patients that the model trained on, and those that were held out."""
    model = load_model(folder, device)
    losses = []
    for role in ("training", "held_out"):
        examples = load_examples(work, role)
        scores = model.score(WrittenDates(examples.notes, examples.mentions))
        candidates = scores.candidates
        weights = candidates.highest(examples.weights)
        signs = np.where(candidates.highest(examples.labels), -1, 1)
        by_date = (np.logaddexp(0, signs * scores.of_candidates) * weights).sum(axis=1)
        totals = np.bincount(candidates.patients, weights.sum(axis=1))
        losses.append(np.bincount(candidates.patients, by_date)[totals > 0] / totals[totals > 0])
    return membership(*losses)

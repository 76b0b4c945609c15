"""How much must go to the transformer for the fast path to do as well as the full model, on held-out patients."""

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from recipe.kinds.event_dates.calibrate import FEWEST_POSITIVES, calibrate, competing
from recipe.kinds.event_dates.candidates import Scores
from recipe.kinds.event_dates.examples import Examples
from recipe.kinds.event_dates.inputs import masked_passages
from recipe.kinds.event_dates.model_file import FastPath, FastPathCost, HeldOut
from recipe.kinds.event_dates.networks import Networks
from recipe.kinds.event_dates.settings import RARE_SHARE, EventDatesRecipe
from recipe.kinds.event_dates.train import read_by_transformer
from recipe.learn.calibration import Array, Calibration
from recipe.learn.cascade import EVERYTHING, Cascade
from recipe.learn.fit import Fitter
from recipe.learn.lessons import score_slots
from recipe.learn.losses import doubted_label_loss
from recipe.learn.passages import Floats, Indices

_F1_LOSS = 0.01
_MARGINS = (0, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1, 1.5, 2, 3, 4.5, 6, EVERYTHING)  # logits
_FEW_POSITIVES, _MARGIN_WHEN_FEW = 30, 1.5  # too few to measure agreement on, and so also cheap to send
_DATES_BY_CHANCE = 2  # by which two equally good models differ on a few labels
_TRANSFORMER_SHARES = (1.0, 0.75, 0.5)


class Route(NamedTuple):
    cascade: Cascade
    calibrations: dict[str, Calibration]  # under that cascade
    held_out: dict[str, HeldOut]
    fast_path: FastPath


def choose_cascade(networks: Networks, recipe: EventDatesRecipe, held_out: Examples, fitter: Fitter) -> Route:
    """Widens the margins, class by class, until the fast path loses no more F1 than is allowed."""
    add = fitter.team.add
    passages = masked_passages(held_out.notes, held_out.mentions, networks.tokenizer)
    everything = np.arange(len(passages))
    quick = score_slots(networks.student, passages, everything)
    slow = read_by_transformer(networks.transformer(), passages, everything, fitter, "Checking the fast path")
    blends = add("blends", [_loss(quick + share * (slow - quick), held_out) for share in _TRANSFORMER_SHARES])
    share = _TRANSFORMER_SHARES[np.argmin(blends)]

    def answers(rows: Indices) -> Floats:
        return np.where(np.isin(passages.owners, rows)[:, None], slow, np.nan)

    def scores(cascade: Cascade) -> Scores:
        return networks.decide(held_out.mentions, passages, quick, answers, cascade)

    full = scores(Cascade.everything(len(recipe.events), share))
    calibrations, full_figures = calibrate(recipe, full, held_out, partial(add, "full model"))
    thresholds = [calibration.threshold_logit for calibration in calibrations.values()]
    alone = scores(Cascade(thresholds, [0.0] * len(thresholds), share))
    calibrations_alone, figures_alone = calibrate(recipe, alone, held_out, partial(add, "student alone"))
    table_events = add("table events", held_out.table_events)
    is_trusted = trusts_student(figures_alone, full_figures, table_events)
    few = [figures["positives"] < _FEW_POSITIVES for figures in full_figures.values()]
    rungs = np.where(few & ~is_trusted, _MARGINS.index(EVERYTHING if all(few) else _MARGIN_WHEN_FEW), 0)
    allowed = np.maximum(_F1_LOSS, 1 / np.maximum(table_events, 10))  # in a small class, one date is more
    allowed[is_trusted] = np.inf
    while True:
        cascade = Cascade(thresholds, [_MARGINS[rung] for rung in rungs], share)
        fast = scores(cascade) if rungs.any() else alone
        counts = [_expected_counts(recipe, path, full, list(calibrations.values())) for path in (full, fast)]
        right, given, true = add(f"fast path {rungs.sum()}", counts).T
        f1 = 2 * right / (given + np.maximum(table_events, true[:, 0]).clip(1)[:, None])
        losses = f1[:, 0] - f1[:, 1]
        if (losses <= allowed).all():
            break
        rungs[np.argmax(losses - allowed)] += 1  # at the last rung all is sent, and nothing is lost
    sent, read = add("passages sent", [fast.share_sent * len(passages), len(passages)])
    # The same sum twice would expose a site that is in only one of them.
    if cascade.sends_everything:
        fast_figures = full_figures
    elif not sent:
        calibrations, fast_figures = calibrations_alone, figures_alone
    else:
        calibrations, fast_figures = calibrate(recipe, fast, held_out, partial(add, "fast model"))
    classes = {
        name: FastPathCost(
            expected_f1_loss=round(float(loss), 4),
            fast_silver_f1=fast_figures[name]["silver_f1"],
            full_silver_f1=full_figures[name]["silver_f1"],
        )
        for name, loss in zip(recipe.events, losses, strict=True)
    }
    fast_path = FastPath(share_sent=round(float(sent / max(read, 1)), 4), classes=classes)
    return Route(cascade, calibrations, fast_figures, fast_path)


def trusts_student(alone: dict[str, HeldOut], full: dict[str, HeldOut], table_events: Array) -> NDArray[np.bool_]:
    """By class: whether the labels show no gain from the transformer. A rare class gains most, and has too few to show.

    The two then still differ on some dates, but neither is more often right on those.
    """
    positives = np.array([figures["positives"] for figures in full.values()])
    is_common = positives >= max(FEWEST_POSITIVES, RARE_SHARE * positives.max())
    gains = np.array([full[name]["silver_f1"] - alone[name]["silver_f1"] for name in full])
    return np.asarray(is_common & (gains <= np.maximum(_F1_LOSS, _DATES_BY_CHANCE / table_events.clip(1))))


def _loss(logits: Floats, examples: Examples) -> float:
    return float(doubted_label_loss(*map(torch.from_numpy, (logits, examples.labels, examples.weights))).sum())


def _expected_counts(
    recipe: EventDatesRecipe, scores: Scores, full: Scores, calibrations: list[Calibration]
) -> list[tuple[float, int, float]]:
    """For each class, the dates that are right, given and there to find, if the full model's probabilities are right.

    Against the labels themselves, the fast path's loss would be mostly their noise.
    """
    counts = []
    for column, (event, calibration) in enumerate(zip(recipe.events.values(), calibrations, strict=True)):
        truth = calibration.probability(full.of_candidates[:, column])
        rows = competing(scores, column, event)
        given = rows[calibration.probability(scores.of_candidates[rows, column]) >= calibration.threshold]
        counts.append((truth[given].sum(), len(given), truth[rows].sum()))
    return counts

"""Precision, recall and F1 from a stratified sample, and agreement between reviewers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipe.core.question import Question
from recipe.evaluation.scoring import Estimate
from recipe.evaluation.statistics import kappa

RIGHT, SPURIOUS, WRONG_VALUE, MISSED, NEITHER = range(5)
# What each outcome adds to the numbers of right, given and true answers.
_ADDS = np.array([(1, 1, 1), (0, 1, 0), (0, 1, 1), (0, 0, 1), (0, 0, 0)])
_SIMULATIONS = 2000


class Cell(NamedTuple):
    """The questions of one stratum on which the model gives something, or those on which it does not."""

    size: int
    given: bool
    outcomes: tuple[int, ...]  # how many answers had each
    is_whole: bool = True  # false for the part of a stratum that a later model has moved to the other side


@dataclass(frozen=True)
class SampleScores:
    answers: int
    precision: Estimate | None
    recall: Estimate | None
    f1: Estimate | None


@dataclass(frozen=True)
class ReviewerAgreement:
    items: int
    share: float
    kappa: float | None


def outcome(question: Question, given: str, truth: str) -> int:
    """As against gold, a truth that is unknown is left out."""
    if truth == question.unknown:
        return NEITHER
    counted = question.counted(given, truth)
    if counted == question.nothing:
        return NEITHER if truth == question.nothing else MISSED
    if counted == truth:
        return RIGHT
    return SPURIOUS if truth == question.nothing else WRONG_VALUE


@lru_cache(maxsize=2048)
def estimate(cells: tuple[Cell, ...], mistake: int = SPURIOUS) -> SampleScores:
    """Each answer stands for its share of its cell. The intervals come from simulating the unanswered questions.

    `mistake` is the outcome to fear where the model gives something.
    """
    answers = sum(sum(cell.outcomes) for cell in cells)
    totals = np.zeros(3)
    for cell in cells:
        totals += np.array(cell.outcomes) @ _ADDS * cell.size / max(sum(cell.outcomes), 1)
    given, others = (tuple(cell for cell in cells if cell.given == side) for side in (True, False))
    simulated = _simulate(given, (RIGHT, mistake)) + _simulate(others, (MISSED, NEITHER))

    def ratio(of_given: int, of_true: int) -> Estimate | None:
        is_blind = any(c.is_whole and not any(c.outcomes) for c in cells if c.given or of_true)
        whole = np.array([0, of_given, of_true]) / (of_given + of_true)
        if is_blind or not totals @ whole:
            return None
        value = totals[0] / (totals @ whole)
        low, high = np.quantile(simulated[:, 0] / np.maximum(simulated @ whole, 0.5), [0.025, 0.975])
        return Estimate(*(round(float(x), 4) for x in (value, min(low, value), max(high, value))))

    return SampleScores(answers, ratio(1, 0), ratio(0, 1), ratio(1, 1))


@lru_cache(maxsize=256)
def _simulate(cells: tuple[Cell, ...], imagined: tuple[int, int]) -> NDArray[np.int64]:
    """Likely totals of one side's cells, by a Bayesian bootstrap.

    Each answer weighs the unanswered questions that it stands for. The cells are pooled, or one with a few answers that
    all agree would pass for certain. As in a mid-p interval, each simulation imagines one more answer, as heavy as the
    heaviest. A cell with no answer is taken to be all like that one.
    """
    random = np.random.default_rng(imagined)
    counts = np.array([cell.outcomes for cell in cells], np.int64).reshape(-1, len(_ADDS))
    answered = counts.sum(axis=1)
    unanswered = (np.array([cell.size for cell in cells], np.int64) - answered).clip(0)
    weights = unanswered * (answered > 0) / answered.clip(1)
    guesses = np.eye(len(_ADDS), dtype=np.int64)[random.choice(imagined, _SIMULATIONS)]
    shares = guesses * (weights.max(initial=0) or 1) * random.exponential(size=(_SIMULATIONS, 1))
    for cell, result in zip(*np.nonzero(counts), strict=True):
        shares[:, result] += weights[cell] * random.gamma(counts[cell, result], size=_SIMULATIONS)
    drawn = random.multinomial(unanswered[answered > 0].sum(), shares / shares.sum(axis=1, keepdims=True))
    outcomes = drawn + guesses * unanswered[answered == 0].sum() + counts.sum(axis=0)
    totals: NDArray[np.int64] = outcomes @ _ADDS
    return totals


def agreement(values: Iterable[Sequence[str]]) -> ReviewerAgreement | None:
    """Between the first two reviewers of each question. Cohen's kappa needs more than one value among them."""
    pairs = [own[:2] for own in values if len(own) > 1]
    if not pairs:
        return None
    first, second = zip(*pairs, strict=True)
    share = sum(one == other for one, other in pairs) / len(pairs)
    beyond_chance = kappa(first, second)
    return ReviewerAgreement(len(pairs), round(share, 4), beyond_chance and round(beyond_chance, 4))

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

    As in a mid-p interval, each simulation imagines one more answer, as often right as wrong. It goes only to the
    heaviest cell of each side, and to those with no answer: in every cell, it would outweigh the real ones.
    `mistake` is the outcome to fear where the model gives something.
    """
    answers = sum(sum(cell.outcomes) for cell in cells)
    totals, simulated = np.zeros(3), np.zeros((_SIMULATIONS, 3))
    for side, prior in ((True, (RIGHT, mistake)), (False, (MISSED, NEITHER))):
        own = [cell for cell in cells if cell.given == side]
        weights = [(cell.size - sum(cell.outcomes)) / (sum(cell.outcomes) or np.inf) for cell in own]
        for place, cell in enumerate(own):
            answered = sum(cell.outcomes)
            totals += np.array(cell.outcomes) @ _ADDS * cell.size / max(answered, 1)
            simulated += _simulate(cell, prior if not answered or place == np.argmax(weights) else (), place)

    def ratio(of_given: int, of_true: int) -> Estimate | None:
        is_blind = any(c.is_whole and not any(c.outcomes) for c in cells if c.given or of_true)
        whole = np.array([0, of_given, of_true]) / (of_given + of_true)
        if is_blind or not totals @ whole:
            return None
        value = totals[0] / (totals @ whole)
        low, high = np.quantile(simulated[:, 0] / np.maximum(simulated @ whole, 0.5), [0.025, 0.975])
        return Estimate(*(round(float(x), 4) for x in (value, min(low, value), max(high, value))))

    return SampleScores(answers, ratio(1, 0), ratio(0, 1), ratio(1, 1))


@lru_cache(maxsize=1024)
def _simulate(cell: Cell, prior: tuple[int, ...], place: int) -> NDArray[np.int64]:
    """Likely totals of the whole cell. An answer changes one cell, so the others come from the cache."""
    random, counts = np.random.default_rng([place, cell.given, cell.size]), np.array(cell.outcomes)
    weights = np.tile(counts, (_SIMULATIONS, 1))
    if prior:
        weights[np.arange(_SIMULATIONS), random.choice(prior, _SIMULATIONS)] += 1
    possible = weights.any(axis=0)
    shares = random.gamma(weights[:, possible])
    unanswered = random.multinomial(max(cell.size - counts.sum(), 0), shares / shares.sum(axis=1, keepdims=True))
    totals: NDArray[np.int64] = unanswered @ _ADDS[possible] + counts @ _ADDS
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

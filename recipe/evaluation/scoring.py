"""Scoring answers against a gold standard, with intervals from resampling patients."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

ALL = "all"
_RESAMPLES = 1000

Row = tuple[str, str, object]
"""A patient, a name such as an event type, and an answer such as a date; in gold, None means that there is none."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}-{self.high:.2f})"


@dataclass(frozen=True)
class Score:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    right: int
    given: int
    gold: int


def score_rows(gold: Iterable[Row], given: Iterable[Row]) -> dict[str, Score]:
    """A score for each event type, and for `all`. Only the patients and types that gold knows count."""
    truths, answers = _grouped(gold), _grouped(given)
    patients = {person: row for row, person in enumerate(sorted({person for person, _ in truths}))}
    names = sorted({name for _, name in truths})
    counts = np.zeros((len(patients), len(names), 3))
    for (person, name), truth in truths.items():
        answer = answers.get((person, name), set())
        counts[patients[person], names.index(name)] = len(truth & answer), len(answer), len(truth)
    by_name = {name: counts[:, column] for column, name in enumerate(names)} | {ALL: counts.sum(axis=1)}
    return {name: _score(rows) for name, rows in by_name.items()}


def score_value(value: str, gold: Iterable[Row], given: Iterable[Row]) -> dict[str, Score]:
    """The scores of one value, against all the others."""

    def only_it(rows: Iterable[Row]) -> list[Row]:
        return [(person_id, name, value if answer == value else None) for person_id, name, answer in rows]

    return score_rows(only_it(gold), only_it(given))


def with_interval(score: Score) -> list[str]:
    """Precision, recall and F1 as a table shows them. Without gold they mean nothing."""
    return [str(figure) if score.gold else "-" for figure in (score.precision, score.recall, score.f1)]


def _grouped(rows: Iterable[Row]) -> dict[tuple[str, str], set[object]]:
    groups: dict[tuple[str, str], set[object]] = defaultdict(set)
    for person, name, answer in rows:
        groups[person, name] |= {answer} - {None}
    return groups


def _score(counts: NDArray[np.float64]) -> Score:
    # Patients with the same counts are interchangeable, so resampling draws how many there are of each kind.
    kinds, patients = np.unique(counts, axis=0, return_counts=True)
    resampled = np.random.default_rng(0).multinomial(len(counts), patients / len(counts), _RESAMPLES)
    right, given, gold = (np.vstack([patients, resampled]) @ kinds).T

    def estimate(part: NDArray[np.float64], whole: NDArray[np.float64]) -> Estimate:
        ratios = part / np.maximum(whole, 1)
        return Estimate(*(round(float(x), 4) for x in (ratios[0], *np.quantile(ratios[1:], [0.025, 0.975]))))

    totals = int(right[0]), int(given[0]), int(gold[0])
    return Score(estimate(right, given), estimate(right, gold), estimate(2 * right, given + gold), *totals)

"""Every variable in the two groups: its figures, their difference and a test."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipe.evaluation import statistics
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.comparison.columns import Column

Figures = dict[str, Any]

SIDES = ("group", "other")
_OF_A_SIDE = ("known", "missing", "count", "share", "mean", "low", "high", "median", "q1", "q3")
REPORT = Path(__file__).with_name("report.html")
COLUMNS = (
    *("variable", "value", "unit"),
    *(f"{side}_{figure}" for side in SIDES for figure in _OF_A_SIDE),
    *("difference", "difference_low", "difference_high", "test", "p", "p_holm", "not_tested"),
)
TEXT_COLUMNS = ("variable", "value", "unit", "test", "not_tested")
COUNT_COLUMNS = tuple(f"{side}_{figure}" for side in SIDES for figure in _OF_A_SIDE[:3])


def side_by_side(
    columns: dict[str, Column], members: Sequence[NDArray[np.bool_]], defining: Collection[str], seed: int
) -> list[Figures]:
    """A row for each number, and for each value of a category. The rows of a variable share its test."""
    rows: list[Figures] = []
    tests: dict[str, tuple[str, float]] = {}
    for name, column in columns.items():
        samples = [column.values[inside & ~np.isnan(column.values)] for inside in members]
        common = dict.fromkeys(COLUMNS) | {"variable": name, "unit": column.unit or None}
        for side, inside, sample in zip(SIDES, members, samples, strict=True):
            common |= {f"{side}_known": len(sample), f"{side}_missing": int(inside.sum()) - len(sample)}
        found = np.unique(np.concatenate(samples))
        if column.categories is None:
            figures = [_of_number(samples)]
        else:
            figures = [{"value": column.categories[int(place)]} | _of_value(samples, place) for place in found]
        if name in defining:
            common["not_tested"] = "defines the groups"
        elif not all(map(len, samples)):
            common["not_tested"] = "no value in a group"
        elif len(found) == 1:
            common["not_tested"] = "only one value"
        elif column.categories is None:
            tests[name] = statistics.compare_numbers(*samples)
        else:
            counts = np.array([[(sample == place).sum() for place in found] for sample in samples])
            tests[name] = statistics.compare_counts(counts, seed)
        rows += [common | own for own in figures or [{}]]
    corrected = dict(zip(tests, statistics.holm([p for _, p in tests.values()]), strict=True))
    for row in rows:
        if (name := row["variable"]) in tests:
            row["test"], row["p"], row["p_holm"] = *tests[name], corrected[name]
    return rows


def _of_value(samples: Sequence[Numbers], place: float) -> Figures:
    figures: Figures = {}
    shares = []
    for side, sample in zip(SIDES, samples, strict=True):
        figures[f"{side}_count"] = count = int((sample == place).sum())
        if len(sample):
            shares.append(statistics.share(count, len(sample)))
            figures |= _named(side, ("share", "low", "high"), asdict(shares[-1]).values())
    if len(shares) == 2:
        found = statistics.share_difference(*shares)
        figures |= {"difference": found.value, "difference_low": found.low, "difference_high": found.high}
    return figures


def _of_number(samples: Sequence[Numbers]) -> Figures:
    figures: Figures = {}
    for side, sample in zip(SIDES, samples, strict=True):
        if len(sample):
            centres = sample.mean(), *np.quantile(sample, [0.25, 0.5, 0.75])
            figures |= _named(side, ("mean", "q1", "median", "q3"), centres)
            figures |= _named(side, ("low", "high"), statistics.mean_interval(sample) or ())
    if all(map(len, samples)):
        figures["difference"] = figures["group_mean"] - figures["other_mean"]
        figures |= _named("difference", ("low", "high"), statistics.mean_interval(*samples) or ())
    return figures


def _named(prefix: str, names: Sequence[str], values: Collection[float]) -> Figures:
    return {f"{prefix}_{name}": float(value) for name, value in zip(names, values, strict=False)}

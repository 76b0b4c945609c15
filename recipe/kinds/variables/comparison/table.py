"""Every variable in the two groups: its figures, their difference and a test."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipe.evaluation import statistics
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.comparison.columns import VariableColumn

ComparisonRow = dict[str, Any]
"""A row of comparison.csv, which has the COLUMNS."""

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
    columns: dict[str, VariableColumn], members: Sequence[NDArray[np.bool_]], defining: Collection[str], seed: int
) -> list[ComparisonRow]:
    """A row for each number, and for each value of a category. The rows of a variable share its test."""
    rows: list[ComparisonRow] = []
    p_values: dict[str, float] = {}
    for name, column in columns.items():
        samples = [column.values[inside & ~np.isnan(column.values)] for inside in members]
        common: ComparisonRow = dict.fromkeys(COLUMNS)
        common["variable"] = name
        common["unit"] = column.reader.unit or None
        for side, inside, sample in zip(SIDES, members, samples, strict=True):
            common[f"{side}_known"] = len(sample)
            common[f"{side}_missing"] = int(inside.sum()) - len(sample)
        values = np.unique(np.concatenate(samples))
        if name in defining:
            common["not_tested"] = "defines the groups"
        elif not all(map(len, samples)):
            common["not_tested"] = "no value in a group"
        elif len(values) == 1:
            common["not_tested"] = "only one value"
        else:
            common["test"], common["p"] = _test(column, samples, values, seed)
            p_values[name] = common["p"]
        if column.categories is None:
            rows.append(common | _of_number(samples))
        elif len(values):
            rows += [common | _of_value(samples, place) | {"value": column.categories[int(place)]} for place in values]
        else:
            rows.append(common)
    corrected = dict(zip(p_values, statistics.holm(list(p_values.values())), strict=True))
    return [row | {"p_holm": corrected.get(row["variable"])} for row in rows]


def _test(column: VariableColumn, samples: Sequence[Numbers], values: Numbers, seed: int) -> tuple[str, float]:
    if column.categories is None:
        return statistics.compare_numbers(*samples)
    counts = np.array([[(sample == place).sum() for place in values] for sample in samples])
    return statistics.compare_counts(counts, seed)


def _of_value(samples: Sequence[Numbers], place: float) -> ComparisonRow:
    row: ComparisonRow = {}
    shares = []
    for side, sample in zip(SIDES, samples, strict=True):
        count = int((sample == place).sum())
        row[f"{side}_count"] = count
        if len(sample):
            share = statistics.share(count, len(sample))
            row |= _of(side, share=share.value, low=share.low, high=share.high)
            shares.append(share)
    if len(shares) == 2:
        difference = statistics.share_difference(*shares)
        row["difference"] = difference.value
        row |= _of("difference", low=difference.low, high=difference.high)
    return row


def _of_number(samples: Sequence[Numbers]) -> ComparisonRow:
    row: ComparisonRow = {}
    for side, sample in zip(SIDES, samples, strict=True):
        if len(sample):
            q1, median, q3 = np.quantile(sample, [0.25, 0.5, 0.75])
            row |= _of(side, mean=sample.mean(), q1=q1, median=median, q3=q3)
            row |= _mean_interval(side, sample)
    if all(map(len, samples)):
        row["difference"] = row["group_mean"] - row["other_mean"]
        row |= _mean_interval("difference", *samples)
    return row


def _mean_interval(prefix: str, *samples: Numbers) -> ComparisonRow:
    interval = statistics.mean_interval(*samples)
    return _of(prefix, low=interval[0], high=interval[1]) if interval else {}


def _of(prefix: str, **figures: float) -> ComparisonRow:
    return {f"{prefix}_{name}": float(figure) for name, figure in figures.items()}

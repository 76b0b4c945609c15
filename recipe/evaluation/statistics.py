"""95% intervals and two-sided tests. SciPy is slow to load, so it is imported where it is used."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from recipe.evaluation.scoring import Estimate

Numbers = NDArray[np.float64]

_Z = NormalDist().inv_cdf(0.975)
_SMALLEST_EXPECTED = 5
_SIMULATED_TABLES = 99_999


def share(count: int, total: int) -> Estimate:
    """With Wilson's interval."""
    centre, reach = count + _Z**2 / 2, _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    low, high = ((centre + side * reach) / (total + _Z**2) for side in (-1, 1))
    return Estimate(count / total, low if count else 0.0, high if count < total else 1.0)


def share_difference(first: Estimate, second: Estimate) -> Estimate:
    """With Newcombe's interval, which is made of the two Wilson intervals."""
    value = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)


def mean_interval(*samples: Numbers) -> tuple[float, float] | None:
    """Student's interval for one mean, or Welch's for the first mean minus the second."""
    from scipy.stats import t

    if min(map(len, samples)) < 2:
        return None
    centre = samples[0].mean() - sum(sample.mean() for sample in samples[1:])
    variances = np.array([sample.var(ddof=1) / len(sample) for sample in samples])
    if not variances.any():
        return None
    freedom = variances.sum() ** 2 / (variances**2 / [len(sample) - 1 for sample in samples]).sum()
    reach = t.ppf(0.975, freedom) * math.sqrt(variances.sum())
    return float(centre - reach), float(centre + reach)


def compare_counts(table: NDArray[np.int64], seed: int) -> tuple[str, float]:
    """The test's name and its p-value, for a table with no empty row or column."""
    from scipy import stats

    if stats.contingency.expected_freq(table).min() >= _SMALLEST_EXPECTED:
        return "chi-square", float(stats.chi2_contingency(table, correction=False).pvalue)
    if table.shape == (2, 2):
        return "Fisher", float(stats.fisher_exact(table).pvalue)
    method = stats.MonteCarloMethod(n_resamples=_SIMULATED_TABLES, batch=10_000, rng=np.random.default_rng(seed))
    p_value = stats.fisher_exact(table, method=method).pvalue
    return "Fisher, simulated", float(np.squeeze(p_value))  # an array of one for the smallest tables


def compare_numbers(first: Numbers, second: Numbers) -> tuple[str, float]:
    from scipy.stats import mannwhitneyu

    return "Mann-Whitney", float(mannwhitneyu(first, second).pvalue)


def kappa(first: Sequence[object], second: Sequence[object]) -> float | None:
    """Cohen's, unweighted. There is none unless the two sides hold more than one value between them.

    >>> kappa(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.5
    """
    if len({*first, *second}) < 2:
        return None
    agreed = sum(one == other for one, other in zip(first, second, strict=True))
    counts = Counter(second)
    by_chance = sum(counts[value] for value in first) / len(first)
    return (agreed - by_chance) / (len(first) - by_chance)


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the risk of any false finding among them is at most the level that they are read at."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in corrected]

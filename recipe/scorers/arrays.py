"""The arrays that the scorers pass around, and sums over their groups of rows."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def softmax(scores: Floats) -> Floats:
    """Of each row."""
    by_class = np.ascontiguousarray(np.moveaxis(scores, -1, 0))  # numpy is slow along a short last axis
    odds = np.exp(by_class - by_class.max(axis=0))
    return np.moveaxis(np.asarray(odds / odds.sum(axis=0)), 0, -1)


def sums_by(groups: Integers, values: Floats | Flags, size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64)


def places_within(groups: Integers, scores: Floats) -> Integers:
    """Each row's place in its group, from 0 for the highest score. Of equal scores, the first row comes first.

    >>> places_within(np.array([0, 0, 1, 0]), np.array([0.2, 0.9, 0.1, 0.5])).tolist()
    [2, 0, 0, 1]
    """
    order = np.lexsort((-scores, groups))
    in_order = groups[order]
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.searchsorted(in_order, in_order)
    return places


def best_rows(groups: Integers, scores: Floats, size: int) -> Integers:
    """The first row with its group's highest score, or -1 for a group with no row.

    >>> best_rows(np.array([0, 0, 2]), np.array([0.2, 0.9, 0.1]), 3).tolist()
    [1, -1, 2]
    """
    highest = np.full(size, -np.inf, scores.dtype)
    np.maximum.at(highest, groups, scores)
    rows = np.flatnonzero(scores == highest[groups])[::-1]
    best = np.full(size, -1)
    best[groups[rows]] = rows
    return best


def positions(wanted: NDArray[np.generic], among: NDArray[np.generic]) -> Integers:
    """Where each value is in a sorted array, or -1.

    >>> positions(np.array([5, 6]), np.array([2, 5, 9])).tolist()
    [1, -1]
    """
    if not len(among):
        return np.full(len(wanted), -1)
    places = np.searchsorted(among, wanted).clip(max=len(among) - 1)
    return np.where(among[places] == wanted, places, -1)

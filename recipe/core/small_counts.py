"""Counts that may leave a hospital."""

from typing import Any

SMALLEST_SHARED = 10
ROUNDED_TO = 5


def masked(count: int) -> str:
    """Every count becomes a range of ten, so that no subtraction gives a small one back."""
    low = count - count % SMALLEST_SHARED
    return f"{low}-{low + SMALLEST_SHARED - 1}" if low else f"<{SMALLEST_SHARED}"


def rounded(counts: Any) -> Any:
    """To the nearest five, for a count or an array of them.

    >>> [rounded(count) for count in (2, 3, 12, 13)]
    [0, 5, 10, 15]
    """
    return (counts + ROUNDED_TO // 2) // ROUNDED_TO * ROUNDED_TO


def shown(rounded_count: int) -> str:
    return str(rounded_count) if rounded_count >= SMALLEST_SHARED else f"<{SMALLEST_SHARED}"

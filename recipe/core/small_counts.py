"""Counts that may leave a hospital."""

SMALLEST_SHARED = 10


def masked(count: int) -> str:
    """Every count becomes a range of ten, so that no subtraction gives a small one back."""
    low = count - count % SMALLEST_SHARED
    return f"{low}-{low + SMALLEST_SHARED - 1}" if low else f"<{SMALLEST_SHARED}"

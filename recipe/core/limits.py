"""Limits on a number, as a recipe writes them, and the signs that they stand for."""

import operator
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from recipe_adapters.yaml_files import Settings

T = TypeVar("T")

ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


class Limits(Settings, Generic[T]):
    min: T | None = None
    max: T | None = None
    above: T | None = None
    below: T | None = None

    def limits(self) -> dict[str, T]:
        """Those that are given, by their sign in ORDERS.

        >>> Limits[float](min=0, below=10).limits()
        {'>=': 0.0, '<': 10.0}
        """
        by_sign = {">=": self.min, "<=": self.max, ">": self.above, "<": self.below}
        return {sign: limit for sign, limit in by_sign.items() if limit is not None}

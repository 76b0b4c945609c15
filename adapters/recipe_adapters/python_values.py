"""Spells the values of a Python mapping as a YAML file would, so that both are checked in one way."""

import os
from collections.abc import Iterable, KeysView, Sequence, Set, ValuesView
from datetime import date, datetime, time, tzinfo
from enum import Enum
from numbers import Number
from typing import Any

from recipe_adapters.frames import list_method


def plain(value: Any) -> Any:
    """Text for a single value and a list for several. Anything else comes back as it is.

    >>> [plain(value) for value in (True, 2.5, datetime(2024, 6, 30), ("a", "b"))]
    ['true', '2.5', '2024-06-30', ['a', 'b']]
    """
    if isinstance(value, Enum):
        return plain(value.value)
    if type(value).__name__ == "datetime64":
        return plain(value.astype("datetime64[us]").tolist())  # a finer one would become a number
    if method := list_method(value):
        values = getattr(value, method)()
        return _cells(values) if isinstance(values, list) else plain(values)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, datetime) and value == value and value.time() == time.min:  # NaT differs from itself
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str | Number | tzinfo):
        return str(value)
    if isinstance(value, Sequence | KeysView | ValuesView) and not isinstance(value, bytes | bytearray):
        return list(value)
    if isinstance(value, Set):
        return sorted(value, key=str)
    return value


def _cells(column: Iterable[Any]) -> list[Any]:
    """A column's values. Its missing ones are left out, and they no longer make 123.0 of 123."""
    present = (cell for cell in column if str(cell) not in ("None", "nan", "NaT", "<NA>"))
    return [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in present]

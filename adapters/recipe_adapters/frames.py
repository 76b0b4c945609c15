"""A table in memory, from pandas, polars, DuckDB or anything else that gives an Arrow stream."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from recipe_adapters.errors import ConfigError


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class LazyFrame(Protocol):
    def collect_schema(self) -> object: ...


AnyTable: TypeAlias = str | PathLike[str] | ArrowStream | LazyFrame
"""What a caller may give for a table: the path of a file, or a DataFrame."""


class Frame:
    """Stands for a DataFrame in settings. Neither its text nor its pickle holds a cell."""

    def __init__(self, data: Any, name: str) -> None:
        self.data = data
        self.name = name

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        # Settings go to worker processes and to Spark, which read no frame.
        return Frame, (None, self.name)

    def __deepcopy__(self, memo: object) -> "Frame":
        return self


TableInput: TypeAlias = Path | Frame


def table_input(given: AnyTable, role: str) -> TableInput:
    """`role` is what messages call it, such as `gold`."""
    if isinstance(given, str | PathLike):
        return Path(given)
    if not is_frame(given):
        raise ConfigError(f"{role} must be the path of a file or a DataFrame, not {type_name(given)}.")
    return Frame(given, f"the {role} DataFrame")


def type_name(value: object) -> str:
    """With its library, since several have a DataFrame."""
    library = type(value).__module__.partition(".")[0]
    return f"{library}.{type(value).__name__}".removeprefix("builtins.")


def is_pandas(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # whoever holds such a frame has imported it
    return pandas is not None and isinstance(value, pandas.DataFrame)


def is_lazy(value: object) -> bool:
    return hasattr(type(value), "collect_schema") and hasattr(type(value), "collect")


def is_frame(value: object) -> bool:
    has_stream = hasattr(type(value), "__arrow_c_stream__")
    return is_pandas(value) or is_lazy(value) or (has_stream and list_method(value) is None)


def list_method(value: object) -> str | None:
    """How a single column or a NumPy value becomes plain Python."""
    if type(value).__name__ == "ChunkedArray":
        return "to_pylist"
    return next((name for name in ("tolist", "to_list") if hasattr(type(value), name)), None)

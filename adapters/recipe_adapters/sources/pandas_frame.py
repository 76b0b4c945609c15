"""A pandas DataFrame, column by column: its own Arrow stream fails whole for one column of mixed values."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BATCH_ROWS, BadRow, Rows
from recipe_adapters.sources.arrow_rows import slices_of
from recipe_adapters.sources.records import NOT_TEXT, column_of


def read_pandas(frame: Any, columns: Columns) -> Iterator[Rows | BadRow]:
    wanted = _wanted_series(frame, columns)
    typed = {field: cells for field, series in wanted.items() if (cells := _typed(series)) is not None}

    def between(start: int, stop: int) -> Iterator[Rows | BadRow]:
        try:
            cells = {
                field: typed[field][start:stop] if field in typed else _from_objects(series.iloc[start:stop], field)
                for field, series in wanted.items()
            }
        except ValueError:
            if stop - start == 1:
                yield BadRow("not-text", f"row {stop}", NOT_TEXT)
            else:  # halving finds the rows at fault
                yield from between(start, (start + stop) // 2)
                yield from between((start + stop) // 2, stop)
        else:
            yield from slices_of(cells, start + 1)

    for start in range(0, len(frame), BATCH_ROWS):  # Python objects are copied, so only some at a time
        yield from between(start, min(start + BATCH_ROWS, len(frame)))


def _wanted_series(frame: Any, columns: Columns) -> dict[str, Any]:
    """A named level of the index counts as a column, unless a column has its name."""
    header = list(map(_name, frame.columns))
    index_names = [None if name is None else _name(name) for name in frame.index.names]
    levels = [(level, name) for level, name in enumerate(index_names) if name and name not in header]
    positions = columns.require(header + [name for _, name in levels], in_file=False)

    def series_at(position: int) -> Any:
        if position < len(header):
            return frame.iloc[:, position]
        level, _ = levels[position - len(header)]
        return frame.index.get_level_values(level).to_series()

    return {field: series_at(position) for field, position in positions.items()}


def _name(label: object) -> str:
    """A header of several levels is joined: ("text", "first") is `text first`."""
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def _typed(series: Any) -> pa.ChunkedArray | None:
    """None for Python objects, and for what Arrow would hold as mere numbers, such as a period."""
    if series.dtype == object or getattr(series.dtype, "storage", None) == "python":
        return None
    try:
        cells = pa.chunked_array(pa.array(series, from_pandas=True))
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        return None
    held = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    return None if isinstance(held, pa.BaseExtensionType) else cells


def _from_objects(series: Any, field: str) -> pa.ChunkedArray:
    """pandas has several spellings of a missing value, and knows them all."""
    pairs = zip(series.tolist(), series.isna().tolist(), strict=True)
    return pa.chunked_array(column_of([None if is_missing else value for value, is_missing in pairs], field))

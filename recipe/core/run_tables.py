"""A run's output files, as Arrow tables."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq

from recipe_adapters.errors import RecipeError
from recipe_adapters.formulas import DEFUSED

_ALWAYS_TEXT = {"criterion", "variable", "event_type", "note_type", "to_check", "term", "stands_for", "used_by"}
_ALWAYS_TEXT |= {"value", "known_value", "text_value", "reported", "event_date"}  # as in the results
_WHEN_EMPTY = dict.fromkeys(("confidence", "probability"), pa.float64())
_WHEN_EMPTY |= dict.fromkeys(("rank", "start", "end"), pa.int64())
_WHEN_EMPTY |= dict.fromkeys(("note_date", "index_date"), pa.date32())
# No leading zero and at most 15 digits, so that a code stays a code and no digit is lost.
_WHOLE = r"-?(0|[1-9]\d{0,14})"
_TYPES = {
    _WHOLE: pa.int64(),
    _WHOLE + r"(\.\d+)?(e-\d+)?": pa.float64(),
    r"\d{4}-\d\d-\d\d": pa.date32(),
    "true|false": pa.bool_(),
}


def read_output(path: Path) -> pa.Table:
    try:
        return pq.ParquetFile(path).read() if path.suffix == ".parquet" else _read_sheet(path)
    except (pa.ArrowException, OSError):  # its text could quote a row
        raise RecipeError(f"{path} is not as the run wrote it. Run the command that made it again.") from None


def _read_sheet(path: Path) -> pa.Table:
    parsing = arrow_csv.ParseOptions(newlines_in_values=True)
    with arrow_csv.open_csv(path, parse_options=parsing) as start:
        names = start.schema.names
    as_text = arrow_csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
    )
    table = arrow_csv.read_csv(path, parse_options=parsing, convert_options=as_text)
    header = pc.replace_substring_regex(pa.array(names), DEFUSED, r"\1").to_pylist()
    return pa.table([_typed(name, cells) for name, cells in zip(header, table.columns, strict=True)], names=header)


def _typed(name: str, cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column has a type only if every cell is written as a run writes that type."""
    cells = pc.replace_substring_regex(cells, DEFUSED, r"\1")
    if name.endswith("_id") or name in _ALWAYS_TEXT:
        return cells
    if cells.null_count == len(cells):
        return cells.cast(_WHEN_EMPTY.get(name, pa.string()))
    for pattern, type_ in _TYPES.items():
        if pc.all(pc.match_substring_regex(cells, f"^(?:{pattern})$")).as_py():
            return cells.cast(type_)
    return cells

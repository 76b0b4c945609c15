"""Cuts Arrow columns in memory into batches, in the types that a Parquet file gives."""

from collections.abc import Iterator, Mapping

import pyarrow as pa

from recipe_adapters.rows import BATCH_BYTES, BATCH_ROWS, Rows
from recipe_adapters.sources.parquet import MOST_NOTES, checked_column

_PLAIN_TYPES = {
    pa.string_view(): pa.string(),
    pa.large_string(): pa.string(),
    pa.binary_view(): pa.binary(),
    pa.large_binary(): pa.binary(),
}


def slices_of(columns: Mapping[str, pa.ChunkedArray], first_number: int = 1) -> Iterator[Rows]:
    table = pa.table({field: _takeable(column) for field, column in columns.items()})
    size = BATCH_ROWS
    if "text" in columns and table.num_rows:
        width = table["text"].nbytes // table.num_rows
        size = min(BATCH_BYTES // (width + 1) + 1, MOST_NOTES)
    for start in range(0, table.num_rows, size):
        batch = table.slice(start, size)
        cells = {field: checked_column(_plain(batch[field]), in_utc=False) for field in columns}
        yield Rows(cells, range(first_number + start, first_number + start + batch.num_rows))


def _takeable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow cannot decode a dictionary of string views, which is what polars makes of a category."""
    if pa.types.is_dictionary(column.type) and column.type.value_type == pa.string_view():
        return column.cast(pa.dictionary(column.type.index_type, pa.large_string()))
    return column


def _plain(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = pa.chunked_array([chunk.dictionary_decode() for chunk in column.chunks], column.type.value_type)
    # Joined first: a cast looks at the whole buffer that a slice lies in.
    cells = pa.concat_arrays(column.chunks)
    return cells.cast(_PLAIN_TYPES.get(cells.type, cells.type))

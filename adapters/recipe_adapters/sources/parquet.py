"""Parquet."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BATCH_BYTES, BATCH_ROWS, Rows, SourceError, empty_file
from recipe_adapters.site import Source

MOST_NOTES = 2048  # repeated notes are stored once, so the stored size can be far below the size in memory


def read_parquet(path: Path, source: Source, columns: Columns) -> Iterator[Rows]:
    if not path.stat().st_size:
        raise empty_file()
    try:
        with pq.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us") as file:
            header = file.schema_arrow.names
            names = {field: header[i] for field, i in columns.require(header).items()}
            size = min(_rows_per_batch(file.metadata), MOST_NOTES if "text" in names else BATCH_ROWS)
            in_utc = _spark_times(file)
            number = 1
            for batch in file.iter_batches(size, columns=sorted(set(names.values())), use_threads=False):
                cells = {field: checked_column(batch[name], in_utc=name in in_utc) for field, name in names.items()}
                yield Rows(cells, range(number, number + len(batch)))
                number += len(batch)
    except PermissionError:
        raise
    except (pa.ArrowException, OSError):
        raise SourceError("cut-file", "this is not a whole Parquet file. Copy or export it again.") from None


def _spark_times(file: pq.ParquetFile) -> set[str]:
    """Spark stores its times in UTC, in an old type that has no place to say so."""
    by_spark = b"org.apache.spark.version" in (file.metadata.metadata or {})
    return {column.path for column in file.schema if by_spark and column.physical_type == "INT96"}


def checked_column(cells: pa.Array, *, in_utc: bool) -> pa.Array:
    try:
        cells.validate(full=True)
    except pa.ArrowInvalid:
        raise SourceError("wrong-encoding", "a text column is not UTF-8. Export it again as UTF-8.") from None
    return cells.cast(pa.timestamp("us", "UTC")) if in_utc else cells


def _rows_per_batch(metadata: pq.FileMetaData) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    widest = max((group.total_byte_size // group.num_rows for group in groups if group.num_rows), default=0)
    return int(BATCH_BYTES // (widest + 1) + 1)

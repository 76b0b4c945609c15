"""Streams batches into a scratch file, for the database to read."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.engine.workspace import Workspace


def stage(
    work: Workspace, name: str, columns: pa.Schema, batches: Iterable[pa.RecordBatch], file_row_number: bool = False
) -> None:
    """Leaves a view of that name, with a column of row numbers if asked."""
    path = work.scratch / f"{name}.parquet"
    with (
        pq.ParquetWriter(path, columns, compression="lz4", use_dictionary=False, write_statistics=False) as writer,
        ThreadPoolExecutor(1) as beside,
    ):
        # Each batch is written while the next is read.
        writing = beside.submit(lambda: None)
        for batch in batches:
            writing.result()
            writing = beside.submit(writer.write_batch, batch)
        writing.result()
    work.view(name, [path], file_row_number=file_row_number)

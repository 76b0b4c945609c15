"""A DataFrame. Its cells go on as those of a Parquet file do."""

import hashlib
import os
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import pyarrow as pa

from recipe_adapters.columns import ColumnError, Columns
from recipe_adapters.frames import Frame, is_lazy, is_pandas
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.sources.arrow_rows import slices_of
from recipe_adapters.sources.pandas_frame import read_pandas

# A reader gives its rows once, and may be named by several sources, or by a dry run and then a run.
_DRAINED: WeakKeyDictionary[pa.RecordBatchReader, pa.Table | None] = WeakKeyDictionary()


def read_frame(frame: Frame, columns: Columns) -> Iterator[Rows | BadRow]:
    if is_pandas(frame.data):
        yield from read_pandas(frame.data, columns)
        return
    table = frame.data = _as_table(frame.data)  # sources are read several times
    positions = columns.require(table.column_names, in_file=False)
    yield from slices_of({field: table.column(position) for field, position in positions.items()})


def content_hash(frame: Frame, columns: Columns) -> bytes:
    """Of the cells in these columns. A frame that cannot be read has a new one each time."""
    digest = hashlib.sha256()
    try:
        for rows in read_frame(frame, columns):
            if isinstance(rows, Rows):
                batch = pa.record_batch(rows.cells)
                digest.update(batch.schema.serialize())
                digest.update(batch.serialize())
    except (ColumnError, SourceError, pa.ArrowException):  # whoever reads it next says why
        return os.urandom(digest.digest_size)
    return digest.digest()


def _as_table(data: object) -> pa.Table:
    if isinstance(data, pa.Table):
        return data
    if isinstance(data, pa.RecordBatchReader):
        if data not in _DRAINED:
            _DRAINED[data] = None  # what is left after a failure is not the whole
            _DRAINED[data] = _drain(data)
        if (table := _DRAINED[data]) is None:
            raise SourceError("unreadable-frame", "this stream broke off at an earlier reading. Make it again.")
        return table
    return _drain(data)


def _drain(data: object) -> pa.Table:
    try:
        eager = data.collect() if is_lazy(data) else data  # type: ignore[attr-defined]
        return pa.RecordBatchReader.from_stream(eager).read_all()
    except MemoryError:
        raise SourceError("unreadable-frame", "it does not fit in memory. Save it as Parquet, and name that.") from None
    except Exception as error:  # its text could quote a cell
        message = (
            f"reading it raised {type(error).__name__}, whose text is hidden. "
            "To see it, give the frame to pyarrow.table(), after collect() if it is lazy."
        )
        raise SourceError("unreadable-frame", message) from None

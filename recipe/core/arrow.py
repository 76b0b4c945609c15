"""Arrow tables: making one from rows, and questions about its rows."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def table_of(rows: Sequence[Sequence[object]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema) if rows else schema.empty_table()


def is_value(table: pa.Table, column: str, value: str) -> NDArray[np.bool_]:
    return np.asarray(pc.equal(table[column], value))


def run_starts(table: pa.Table, *columns: str) -> NDArray[np.int64]:
    """The rows of a sorted table at which any of these columns changes, the first row included."""
    changes = np.arange(len(table)) == 0
    for name in columns if len(table) > 1 else ():
        changes[1:] |= pc.not_equal(table[name][1:], table[name][:-1]).to_numpy()
    return np.flatnonzero(changes)

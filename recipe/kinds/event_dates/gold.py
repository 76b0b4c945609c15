"""A site's gold labels, in the database."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from recipe_adapters.gold import GoldRow

_GOLD = pa.schema({name: pa.int32() if name in ("start", "end") else pa.string() for name in GoldRow._fields})


def register_gold(db: DuckDBPyConnection, rows: Sequence[GoldRow], name: str) -> None:
    db.register(name, pa.Table.from_pylist([row._asdict() for row in rows], _GOLD))

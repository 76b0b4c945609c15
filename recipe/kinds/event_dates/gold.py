"""A site's gold labels, in the database."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from recipe.core.arrow import table_of
from recipe_adapters.gold import Answer

_GOLD = pa.schema(
    dict.fromkeys(("person_id", "event_type", "event_date", "note_id"), pa.string())
    | dict.fromkeys(("start", "end"), pa.int32())
)


def register_gold(db: DuckDBPyConnection, rows: Sequence[Answer], name: str) -> None:
    db.register(name, table_of(rows, _GOLD))

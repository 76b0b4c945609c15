"""Reviewers' answers, as a task gets them."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection


class Reviewed(NamedTuple):
    person_id: str
    name: str
    date: str  # empty for criteria and variables
    value: str  # yes or no for a date
    teaches: bool  # false for the patients that are kept for scoring
    from_notes: bool  # given in a queue, where the reviewer does not see the site's tables


_SCHEMA = pa.schema(
    {name: pa.bool_() if kind is bool else pa.string() for name, kind in Reviewed.__annotations__.items()}
)


def register_reviewed(db: DuckDBPyConnection, rows: Iterable[Reviewed]) -> None:
    """Creates `reviewed`."""
    db.register("reviewed", pa.Table.from_pylist([row._asdict() for row in rows], _SCHEMA))

"""Matching the patients of a gold file to the site's."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from recipe_adapters.errors import RecipeError


def of_known_patients(db: DuckDBPyConnection, rows: Sequence[Any], patients: str) -> tuple[list[Any], int]:
    """The rows of the patients in that table, under its spelling of their ids, and how many patients it lacks.

    Gold often passes through a spreadsheet, which turns 00123 into 123.
    """
    db.register("given_gold", pa.table({"person_id": pa.array([row.person_id for row in rows], pa.string())}))
    spellings = dict(db.execute(_SPELLINGS.format(patients=patients)).fetchall())
    if not spellings:
        raise RecipeError("No patient of the gold file has a note. Check that person_id is the same id in both.")
    if ambiguous := list(spellings.values()).count(None):
        raise RecipeError(
            f"{ambiguous:,} ids of the gold file each fit several patients, who differ only by leading zeros or "
            "letter case. Write them as the notes do."
        )
    known = [row._replace(person_id=spellings[row.person_id]) for row in rows if row.person_id in spellings]
    return known, len({row.person_id for row in rows}) - len(spellings)


_SPELLINGS = """
SELECT g.person_id,
    CASE WHEN bool_or(g.person_id = p.person_id) THEN g.person_id
        WHEN count(DISTINCT p.person_id) = 1 THEN min(p.person_id) END
FROM (SELECT DISTINCT person_id FROM given_gold) g JOIN {patients} p ON plain_id(g.person_id) = plain_id(p.person_id)
GROUP BY g.person_id"""

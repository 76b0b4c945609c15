"""A site's gold labels, in the database."""

from collections.abc import Sequence

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe_adapters.errors import RecipeError
from recipe_adapters.gold import GoldRow

_GOLD = pa.schema(
    {name: pa.int32() if name in ("start", "end") else pa.string() for name in GoldRow._fields},
)


def register_gold(work: Workspace, rows: Sequence[GoldRow], name: str) -> None:
    work.db.register(name, pa.Table.from_pylist([row._asdict() for row in rows], _GOLD))


def require_known_patients(work: Workspace, rows: Sequence[GoldRow]) -> None:
    register_gold(work, rows, "given_gold")
    if not work.rows("FROM given_gold SEMI JOIN note_index USING (person_id) LIMIT 1"):
        raise RecipeError("No patient of the gold file has a note. Check that person_id is the same id in both.")

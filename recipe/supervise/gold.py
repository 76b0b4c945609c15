"""The answers of a gold file, as a source of labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyRelation

from recipe.core.tables import VOTES
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank
from recipe_adapters.gold import Answer


@dataclass
class GoldLabels(LabelSource):
    name = "gold"
    rank = Rank.GOLD
    lists_all = True

    answers: Sequence[Answer]

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        rows = [answer._asdict() | {"question": answer.name} for answer in self.answers]
        return work.db.from_arrow(pa.Table.from_pylist(rows, VOTES))

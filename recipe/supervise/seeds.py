"""The recipe's seed rules, as a source of labels."""

from abc import abstractmethod

from duckdb import DuckDBPyRelation

from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


class SeedLabels(LabelSource):
    """Precise rules for a value and against it. They vote where one side speaks and the other does not."""

    name = "seeds"
    rank = Rank.SEEDS

    @abstractmethod
    def verdicts(self, work: Workspace) -> str:
        """A query with the columns of VOTES, but `speaks_for` and `speaks_against` in place of `label`."""

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        return work.db.sql(_ONE_SIDED.format(verdicts=self.verdicts(work)))

    def key(self, work: Workspace) -> str:
        return ""  # they come from the recipe and the notes alone


_ONE_SIDED = """
SELECT *, speaks_for IS true AS label FROM ({verdicts})
WHERE (speaks_for IS true) != (speaks_against IS true)"""

"""The rules' values, as a source of labels."""

from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


@dataclass
class RuleLabels(LabelSource):
    """They check the noisy sources. Alone they make no label, since the model that chooses has them as inputs."""

    name = "rules"
    rank = Rank.SEEDS

    variables: list[str]

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        """Needs `merged`."""
        work.db.execute(_VOTES, [self.variables])
        return work.db.table("rule_votes")


_VOTES = """
CREATE OR REPLACE TABLE rule_votes AS
SELECT person_id, variable AS question, value FROM merged
WHERE confidence IS NOT NULL AND list_contains($1::TEXT[], variable)"""

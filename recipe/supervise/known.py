"""The site file's `known`, as sources of labels."""

from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from recipe.core.sql import quoted
from recipe.corpus.known import KNOWN
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


@dataclass
class KnownLabels(LabelSource):
    """Votes on patients: those of `known_values`, or those of one noisy source."""

    name: str = KNOWN
    rank: Rank = Rank.TABLE

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        if self.name == KNOWN:
            return work.db.table("known_values")
        return work.db.sql(f"SELECT person_id, question, value FROM noisy_values WHERE source = {quoted(self.name)}")


def known_labels(work: Workspace) -> list[LabelSource]:
    """The sources that have an answer about a patient with notes, in the order of the site file."""
    sources: list[LabelSource] = []
    for row in work.rows("SELECT DISTINCT source FROM all_known_values ORDER BY length(source), source"):
        rank = Rank.TABLE if row["source"] == KNOWN else Rank.NOISY
        sources.append(KnownLabels(row["source"], rank))
    return sources

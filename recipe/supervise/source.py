"""What every source of labels is."""

from abc import ABC, abstractmethod
from enum import IntEnum

from duckdb import DuckDBPyRelation

from recipe.core.tables import VOTES
from recipe.engine.workspace import Workspace


class Rank(IntEnum):
    """How far a source is trusted. A higher rank overrules a lower one."""

    SEEDS = 1
    NOISY = 2
    TABLE = 3
    REVIEW = 4
    GOLD = 5


class LabelSource(ABC):
    """Something that knows answers, and so can teach a model. A subclass needs `name`, `rank` and `votes`."""

    name: str
    rank: Rank
    lists_all: bool = False
    """Where a question has many values, those that it does not give for a patient are wrong."""

    @abstractmethod
    def votes(self, work: Workspace) -> DuckDBPyRelation:
        """Rows of VOTES. The columns that may be null may be missing."""

    def key(self, work: Workspace) -> str:
        """Changes whenever the votes would, for the same recipe and notes.

        It is asked for before the notes are searched. A source whose votes are costly, or need the mentions, hashes
        what they are made from.
        """
        self.cast(work, "votes_to_hash")
        return work.table_hash("votes_to_hash")

    def cast(self, work: Workspace, view: str) -> None:
        """Creates a view of the votes, with every column of VOTES."""
        self.votes(work).create_view(f"{view}_as_given")
        work.declare(f"{view}_declared", VOTES, f"FROM {view}_as_given")
        work.db.execute(_WITH_DEFAULTS.format(view=view))


_WITH_DEFAULTS = """
CREATE OR REPLACE VIEW {view} AS
SELECT person_id, question, value, note_id, start, "end",
    coalesce(label, true) AS label,
    coalesce(weight, 1) AS weight
FROM {view}_declared"""

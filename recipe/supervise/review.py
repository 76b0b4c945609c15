"""Reviewers' answers: the table `reviewed`, which overrules results, and those of them that teach."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from recipe.core.question import YES, Question
from recipe.core.tables import REVIEWED
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


def create_reviewed(work: Workspace) -> None:
    """Creates `reviewed`, empty, unless it is there."""
    work.db.register("no_review", REVIEWED.empty_table())
    work.db.execute("CREATE TABLE IF NOT EXISTS reviewed AS FROM no_review")


@dataclass
class ReviewLabels(LabelSource):
    """The answers about training patients. One that says "unknown" teaches nothing."""

    name = "review"
    rank = Rank.REVIEW

    questions: Sequence[Question]  # those that learn

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        taught = {
            "names": [question.name for question in self.questions],
            "unknowns": [question.unknown for question in self.questions],
        }
        work.db.execute(_VOTES, taught)
        return work.db.table("review_votes")


_VOTES = f"""
CREATE OR REPLACE TABLE review_votes AS
SELECT person_id, name AS question,
    if(date = '', value, date) AS value,
    date = '' OR reviewed.value = '{YES}' AS label
FROM reviewed JOIN (SELECT unnest($names::TEXT[]) AS name, unnest($unknowns::TEXT[]) AS unknown) USING (name)
WHERE teaches AND reviewed.value IS DISTINCT FROM unknown"""

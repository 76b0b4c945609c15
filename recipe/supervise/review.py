"""Reviewers' answers: the table `reviewed`, which overrules results, and those of them that teach."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyRelation

from recipe.core.question import NOT_STATED, YES, Question
from recipe.core.sql import identifier
from recipe.core.tables import REVIEWED
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


def create_reviewed(work: Workspace) -> None:
    """Creates `reviewed`, empty, unless it is there."""
    work.db.register("no_review", REVIEWED.empty_table())
    work.db.execute("CREATE TABLE IF NOT EXISTS reviewed AS FROM no_review")


def overrule(work: Workspace, question_column: str, value_column: str) -> None:
    """Puts the answers of `reviewed` in `results`, whose columns have these names."""
    columns = {"question": identifier(question_column), "value": identifier(value_column)}
    work.replace("text_results", "FROM text_results")  # which may be a view of the results
    work.replace("results", _OVERRULED.format(**columns))


@dataclass
class ReviewLabels(LabelSource):
    """The answers about training patients. One that says "unknown" teaches nothing."""

    name = "review"
    rank = Rank.REVIEW

    answers: pa.Table  # rows of REVIEWED
    questions: Sequence[Question]  # those that learn

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        taught = {
            "names": [question.name for question in self.questions],
            "unknowns": [question.unknown for question in self.questions],
        }
        work.db.register("teaching_answers", self.answers)
        work.db.execute(_VOTES, taught)
        return work.db.table("review_votes")


_VOTES = f"""
CREATE OR REPLACE TABLE review_votes AS
SELECT person_id, name AS question,
    if(date = '', value, date) AS value,
    date = '' OR answer.value = '{YES}' AS label
FROM teaching_answers answer
JOIN (SELECT unnest($names::TEXT[]) AS name, unnest($unknowns::TEXT[]) AS unknown) USING (name)
WHERE answer.value IS DISTINCT FROM unknown"""

_OVERRULED = f"""
SELECT r.* FROM results r
ANTI JOIN reviewed a ON (a.person_id, a.name) = (r.person_id, r.{{question}}) AND a.date IN ('', r.{{value}})
UNION ALL BY NAME
SELECT person_id, name AS {{question}}, if(date = '', a.value, date) AS {{value}}, 'review' AS source
FROM reviewed a WHERE if(date = '', a.value != '{NOT_STATED}', a.value = '{YES}')"""

"""What a kind of recipe tells the teacher of one question."""

from collections.abc import Sequence
from dataclasses import dataclass

from recipe.core.question import Question


@dataclass(frozen=True)
class Topic:
    """A question that learns and has a description. The other fields but `terms` are queries."""

    question: Question
    terms: Sequence[str] = ()  # lead to the passages that matter, as the description's words do
    notes: str = "FROM note_index"  # person_id and note_id of those that may be read
    settled: str = "SELECT person_id FROM note_index LIMIT 0"  # the patients whom the kind's own table answers for
    remarks: str = "SELECT person_id, '' AS remark FROM note_index LIMIT 0"  # a sentence that the question needs
    # Where the question has many values, the mentions to choose among.
    candidates: str = """SELECT person_id, note_id, 0 AS start, 0 AS "end", '' AS value FROM note_index LIMIT 0"""

"""A column that holds a used recipe's one answer for each patient: a criterion's status or a variable's value."""

from dataclasses import dataclass

from recipe.core.question import Question
from recipe.core.sql import quoted
from recipe.kinds.study.answers import Asked
from recipe.kinds.study.cells import Cells
from recipe.kinds.study.fields import BOOLEAN, NUMBER, TEXT, WHOLE_NUMBER, ValueType
from recipe.kinds.study.rules.in_period import InPeriod


def type_of(question: Question) -> ValueType:
    if question.typed == "number":
        return WHOLE_NUMBER if question.is_whole else NUMBER
    return BOOLEAN if question.opposite else TEXT


def typed_value(question: Question) -> str:
    """As SQL, from the text of `value`."""
    if type_of(question) == BOOLEAN:
        yes, no = quoted(str(question.opposite)), quoted(question.nothing)
        return f"CASE value WHEN {yes} THEN true WHEN {no} THEN false END"
    if type_of(question) == TEXT:
        return f"nullif(value, {quoted(question.unknown or '')})"
    return "TRY_CAST(value AS DOUBLE)"


@dataclass(frozen=True)
class Answered(InPeriod):
    """An edge that is a month or a year narrows the period to the days that are surely in it."""

    asked: Asked

    @property
    def questions(self) -> tuple[Asked, ...]:
        return (self.asked,)

    def query_in_period(self, cells: Cells) -> str:
        recipe, question = self.asked
        limits = self.limits(cells, "latest_start", "earliest_end") if self.period.limits else None
        is_no_by_default = type_of(question) == BOOLEAN and not question.abstains and not question.unknown
        return _ANSWERED.format(
            results=cells.answers.results(self.asked, limits),
            patients=cells.answers.patients(recipe),
            recipe=quoted(recipe),
            question=quoted(question.name),
            value=typed_value(question),
            by_default="false" if is_no_by_default else "NULL",
        )


_ANSWERED = """
WITH answers AS (
    SELECT person_id, {recipe} AS recipe, source, confidence, note_id, start, "end",
        is_read, value IS NOT NULL AS has_row,
        CASE WHEN has_row THEN {value} WHEN is_read THEN {by_default} END AS typed
    FROM periods LEFT JOIN (FROM {results} WHERE question = {question}) USING (person_id)
    LEFT JOIN (SELECT DISTINCT person_id, true AS is_read FROM ({patients})) USING (person_id))
SELECT * EXCLUDE (is_read, has_row, typed) REPLACE (coalesce(source, 'text') AS source),
    typed AS value, false AS absent,
    CASE
        WHEN typed IS NOT NULL THEN NULL
        WHEN has_row THEN 'the notes leave it unknown'
        WHEN is_read THEN 'the notes give no value'
        ELSE 'no note that the recipe reads'
    END AS missing
FROM answers"""

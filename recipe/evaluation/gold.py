"""Known answers: reading them, and matching their patients to the site's."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from recipe.core.question import AS_FRACTIONS, Question
from recipe.core.typed_values import Spellings
from recipe.corpus.spelt_ids import SPELLINGS, ambiguous_ids
from recipe_adapters.answers import read_answers
from recipe_adapters.errors import RecipeError
from recipe_adapters.frames import TableInput
from recipe_adapters.gold import Answer


class Gold(NamedTuple):
    answers: list[Answer]
    other_rows: int  # with a name that the recipe does not have


def read_values(table: TableInput, columns: tuple[str, str], questions: Mapping[str, Question]) -> Gold:
    """One value for each patient and question, from a long or a wide table. A cell that says unknown is left out."""

    spellings = Spellings()

    @cache
    def parse(name: str, cell: str) -> str | None:
        value = questions[name].read_cell(cell)
        return value and spellings.unify(name, value)

    rows, other_rows = read_answers(table, columns, questions, parse)
    answers = list(dict.fromkeys(row for row in rows if row.value))
    if not answers:
        raise RecipeError(f"{table} has no {columns[1]} to go by: each is empty or unknown. Fill them in.")
    refuse_clashes(answers)
    for name, question in questions.items():
        if question.are_fractions(answer.value for answer in answers if answer.name == name and answer.value):
            raise RecipeError(f"{table} has {name} {AS_FRACTIONS}")
    return Gold(answers, other_rows)


def refuse_clashes(answers: Iterable[Answer]) -> None:
    """For questions that have one answer for each patient."""
    distinct = {(answer.person_id, answer.name, answer.value) for answer in answers}
    if clashes := len(distinct) - len({(person_id, name) for person_id, name, _ in distinct}):
        raise RecipeError(f"Gold has several values for {clashes:,} patient(s) and names. Keep one row of each.")


def of_known_patients(db: DuckDBPyConnection, rows: Sequence[Answer], patients: str) -> tuple[list[Answer], int]:
    """The rows of the patients in that table, under its spelling of their ids, and how many patients it lacks.

    Gold often passes through a spreadsheet, which turns 00123 into 123.
    """
    db.register("given_gold", pa.table({"person_id": pa.array([row.person_id for row in rows], pa.string())}))
    spellings = dict(db.execute(SPELLINGS.format(given="given_gold", patients=patients)).fetchall())
    if not spellings:
        raise RecipeError("No patient of the gold file has a note. Check that person_id is the same id in both.")
    if ambiguous := list(spellings.values()).count(None):
        raise RecipeError(ambiguous_ids(ambiguous, "the gold file"))
    known = [row._replace(person_id=spellings[row.person_id]) for row in rows if row.person_id in spellings]
    return known, len({row.person_id for row in rows}) - len(spellings)

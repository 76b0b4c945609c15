"""A column of a study as a question, so that its table can be scored against gold."""

from functools import partial

from recipe.core.question import NOT_STATED, Question
from recipe.core.typed_values import read_date
from recipe.kinds.study.fields import BOOLEAN, DATE, TEXT, Field
from recipe.kinds.study.formulas import read_truth
from recipe.kinds.study.table import DECIMALS
from recipe.kinds.study.terms import Term
from recipe.text.quantities import Measure, cell_value


def question_about(field: Field, term: Term | None, language: str, date_order: str) -> Question:
    """`term` is the column's, unless the field only comes with a column."""
    description = field.description or field.definition
    ask = partial(
        Question,
        field.name,
        description=description,
        bare_description=field.description,
        unit=field.unit,
        abstains=True,
    )
    if field.type == BOOLEAN:
        return ask(("true", "false"), "false", parse=_read_boolean, scores_nothing=True)
    if field.type == TEXT:
        return ask((*field.values, NOT_STATED), NOT_STATED, parse=term.read if term else None)
    if field.type == DATE:
        return ask((NOT_STATED,), NOT_STATED, typed="date", parse=partial(read_date, date_order=date_order))
    return ask((NOT_STATED,), NOT_STATED, typed="number", parse=partial(_read_number, language=language))


def _read_boolean(typed: str) -> str:
    return str(read_truth(typed)).lower()


def _read_number(typed: str, language: str) -> str:
    quantity = cell_value(typed, "", Measure(""), language)
    if quantity is None or quantity.comparator or quantity.low is not None:
        raise ValueError("one exact number")
    return f"{quantity.value:.{DECIMALS}f}".rstrip("0").removesuffix(".")

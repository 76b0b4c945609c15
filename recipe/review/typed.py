"""What a reviewer typed, as the results write it."""

from recipe.core.question import Question
from recipe.core.typed_values import read_date
from recipe_adapters.errors import RecipeError


def read_typed(question: Question, typed: str, date_order: str) -> str:
    """A choice, a number or a date."""
    if question.typed == "date" and typed.strip().lower() not in question.choices:
        return read_typed_date(typed, date_order)
    try:
        return question.read(typed)
    except ValueError as expected:
        raise RecipeError(f"The answer must be {expected}.") from None


def read_typed_date(typed: str, date_order: str) -> str:
    try:
        return read_date(typed, date_order)
    except ValueError as expected:
        raise RecipeError(f"That is not a date. Write {expected}.") from None

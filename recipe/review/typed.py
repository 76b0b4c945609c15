"""What a reviewer typed, as the results write it. What cannot be true is refused."""

from datetime import date

from recipe.core.question import Question
from recipe.core.typed_values import read_date
from recipe.review.refusal import Refusal

_LONGEST_LIFE = 125  # years


def read_typed(question: Question, typed: str) -> str:
    """A choice, a number or a code."""
    try:
        value = question.read(typed)
    except ValueError:
        raise _expected(question) from None
    if question.plausible and value not in question.choices:
        lowest, highest = question.plausible
        if not lowest <= float(value) <= highest:
            raise _expected(question)
    return value


def read_typed_date(typed: str, date_order: str, note_dates: list[str]) -> str:
    """The patient's notes bound it, since a de-identified site may have moved them into the future."""
    try:
        iso = read_date(typed, date_order)
    except ValueError:
        raise Refusal("date") from None
    today = date.today().isoformat()
    if iso > max([today, *note_dates]):
        raise Refusal("future")
    if int(iso[:4]) < int(min(note_dates, default=today)[:4]) - _LONGEST_LIFE:
        raise Refusal("ancient")
    return iso


def _expected(question: Question) -> Refusal:
    if question.typed == "number":
        return Refusal("number", is_whole=question.is_whole, unit=question.unit, plausible=question.plausible)
    return Refusal("code" if question.typed else "choice")

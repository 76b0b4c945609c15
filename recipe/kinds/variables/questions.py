"""A variable as a question, and its values as people type them. A ValueError says what was expected."""

import re
from collections.abc import Mapping
from functools import partial

from recipe.core.question import NO, NOT_STATED, YES, Question
from recipe.core.typed_values import EQUIVOCAL, read_choice, spellings_of
from recipe.kinds.variables.reading import as_text
from recipe.kinds.variables.settings import Variable
from recipe.text.quantities import Measure, cell_value

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_GRADE = re.compile(r"(?:(?:grade|sbr|g) ?)*(\d|i{1,3}|iv)")


def question_about(name: str, variable: Variable, language: str) -> Question:
    derived_from = [other for rule in variable.derive for other in rule.needs()]
    evidence = (*derived_from, *filter(None, [variable.total_of]))
    ask = partial(Question, name, description=variable.description, evidence=evidence)
    if variable.is_number:
        unit = variable.measure.unit
        description = f"{variable.description} ({unit})".strip() if unit else variable.description
        parse = partial(_read_amount, variable=variable, language=language)
        return ask((NOT_STATED,), NOT_STATED, description=description, typed="number", parse=parse)
    parse = partial(read_category, spellings=spellings_for(variable))
    if variable.type == "presence":  # it has a row only when it is affirmed, so having none is its way to say no
        return ask((YES, NO), NO, parse=parse, scores_nothing=True)
    return ask((*categories_of(variable), NOT_STATED), NOT_STATED, parse=parse, hedge=EQUIVOCAL)


def categories_of(variable: Variable) -> list[str]:
    if variable.type == "presence":
        return [YES, NO]
    return list(dict.fromkeys([*variable.values, *filter(None, [variable.several])]))


def spellings_for(variable: Variable) -> dict[str, str]:
    words = [(word, name) for name, choice in variable.values.items() for word in choice.words + choice.terms]
    return spellings_of(categories_of(variable), [(word, name) for word, name in words if "{" not in word])


def read_category(typed: str, spellings: Mapping[str, str]) -> str:
    try:
        return read_choice(typed, spellings)
    except ValueError:
        return read_choice(_grade(typed) or typed, spellings)


def read_number(typed: str, unit: str, language: str) -> float:
    """In `unit`.

    >>> read_number("1,200", "", "en"), read_number("1,200", "", "fr")
    (1200.0, 1.2)
    """
    if not unit and (grade := _grade(typed)):
        return float(grade)
    quantity = cell_value(typed, "", Measure(unit), language)
    if quantity is None or quantity.comparator or quantity.low is not None or quantity.is_in_pair:
        raise ValueError(f"one exact number, in {unit}" if unit else "one exact number")
    return quantity.value


def _read_amount(typed: str, variable: Variable, language: str) -> str:
    number = read_number(typed, variable.measure.unit, language)
    if variable.type == "count" and (number < 0 or number != int(number)):
        raise ValueError("a whole number")
    if variable.type == "percent" and not 0 <= number <= 100:
        raise ValueError("from 0 to 100")
    return as_text(number)


def _grade(typed: str) -> str | None:
    match = _GRADE.fullmatch(typed.lower())
    return _ROMAN.get(match[1], match[1]) if match else None

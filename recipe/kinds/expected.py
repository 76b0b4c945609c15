"""What a recipe's examples expect, read with each question's own reader."""

from typing import Any

from recipe.core.examples import Example, Patient
from recipe.core.question import NOT_STATED, Question
from recipe.core.typed_values import is_unknown, read_date
from recipe.kinds.kind import Kind
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import export_language
from recipe_adapters.problems import did_you_mean

Expected = dict[str, list[str]]
"""By question, its values as the results write them. There are none where the notes should give no answer."""


def refuse_wrong_examples(kind: Kind[Any]) -> None:
    """Raises a ConfigError that lists every unknown name and impossible value, each with its line.

    Values in another language than the kind's wait until it is loaded for that one, which is slow to prepare.
    """
    mistakes = []
    for example in kind.recipe.examples:
        mistakes += [f"{example.place()}: {mistake}" for mistake in _mistakes_besides_answers(example, kind)]
        for typed_name, typed in example.expect.items():
            if mistake := _mistake_in_answer(example, kind, typed_name, typed):
                mistakes.append(f"{example.place(typed_name)}: {mistake}")
    if mistakes:
        raise ConfigError("\n".join(mistakes))


def read_expected(example: Example, kind: Kind[Any]) -> Expected:
    """`kind` is for the example's language."""
    date_order = date_order_of(example, kind.language)
    questions = _by_loose_name(kind)
    pairs = [(questions[name.casefold()], typed) for name, typed in example.expect.items()]
    return {question.name: _read_values(question, typed, date_order) for question, typed in pairs}


def _by_loose_name(kind: Kind[Any]) -> dict[str, Question]:
    return {name.casefold(): question for name, question in kind.questions.items()}


def _mistake_in_answer(example: Example, kind: Kind[Any], typed_name: str, typed: list[str]) -> str | None:
    question = _by_loose_name(kind).get(typed_name.casefold())
    if question is None:
        # The name is not repeated: after a misplaced brace, it is a piece of the text.
        hint = did_you_mean(typed_name, kind.questions) or f" They are: {', '.join(kind.questions)}."
        return f"a name under `expect` is not among the recipe's results.{hint}"
    if example.language in (None, kind.language):
        try:
            _read_values(question, typed, date_order_of(example, kind.language))
        except ValueError as error:
            return f"{question.name} must be {error}, or `not stated`."
    return None


def date_order_of(patient: Patient, language: str) -> str:
    return patient.date_order or export_language(language).date_order


def read_day(typed: str, date_order: str) -> str:
    """A ValueError says what was expected."""
    try:
        if len(day := read_date(typed, date_order)) == len("2020-03-31"):
            return day
    except ValueError:
        pass
    raise ValueError("a day, such as 2020-03-31")


def _mistakes_besides_answers(example: Example, kind: Kind[Any]) -> list[str]:
    mistakes = []
    only_language = getattr(kind.recipe, "language", None)
    if only_language and example.language not in (None, only_language):
        mistakes.append(f"it is in language {example.language}, and the recipe reads only {only_language}.")
    return mistakes + mistakes_in_dates(example, example.language or kind.language)


def mistakes_in_dates(patient: Patient, language: str) -> list[str]:
    of_notes = [note.date for note in patient.all_notes() if note.date]
    of_events = [day for days in patient.events.values() for day in days]
    mistakes = []
    for subject, read, typed in (("a note's", read_day, of_notes), ("an event's", read_date, of_events)):
        try:
            for day in typed:
                read(day, date_order_of(patient, language))
        except ValueError as error:
            mistakes.append(f"{subject} date must be {error}.")
    return mistakes


def _read_values(question: Question, typed: list[str], date_order: str) -> list[str]:
    if len(typed) > 1 and not question.many:
        raise ValueError("one value")
    values = {_read_value(question, each, date_order) for each in typed}
    return sorted(value for value in values if value is not None)


def _read_value(question: Question, typed: str, date_order: str) -> str | None:
    if typed.casefold() == NOT_STATED:
        return None
    if question.typed == "date":
        return None if is_unknown(typed) or typed.casefold() == "none" else read_date(typed, date_order)
    return question.read_cell(typed)

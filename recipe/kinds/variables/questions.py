"""A variable as a question, and its values as people type them. A ValueError says what was expected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from recipe.core.question import NO, NOT_STATED, YES, Question
from recipe.core.typed_values import EQUIVOCAL, read_choice, spellings_of
from recipe.kinds.variables.reading import as_text
from recipe.kinds.variables.settings import Variable
from recipe.text.quantities import Measure, cell_value

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


@dataclass(frozen=True)
class TypedValueReader:
    language: str
    unit: str = ""
    spellings: Mapping[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # may stand before a level, as in "stage II"

    def category(self, typed: str) -> str:
        try:
            return read_choice(typed, self.spellings)
        except ValueError:
            return read_choice(self._level(typed) or typed, self.spellings)

    def number(self, typed: str) -> float:
        """In `unit`.

        >>> TypedValueReader("en").number("1,200"), TypedValueReader("fr").number("1,200")
        (1200.0, 1.2)
        >>> TypedValueReader("en", names=("NYHA", "class")).number("NYHA class III")
        3.0
        """
        if not self.unit and (level := self._level(typed)):
            return float(level)
        quantity = cell_value(typed, "", Measure(self.unit), self.language)
        if quantity is None or quantity.comparator or quantity.low is not None or quantity.is_in_pair:
            raise ValueError(f"one exact number, in {self.unit}" if self.unit else "one exact number")
        return quantity.value

    def _level(self, typed: str) -> str | None:
        names = "|".join(re.escape(name.lower()) for name in self.names)
        match = re.fullmatch(rf"(?:(?:{names}) ?){{0,3}}?(\d|i{{1,3}}|iv)", typed.lower())
        return _ROMAN.get(match[1], match[1]) if match else None


def typed_value_reader(name: str, variable: Variable, language: str) -> TypedValueReader:
    """A level may follow the variable's name or terms, or the initial of its name or first term: "G2" for a grade."""
    terms = [synonym.strip() for term in variable.in_language(language).terms for synonym in term.split("|")]
    initials = [word[0] for word in (name, *terms[:1])]
    words = [(word, value) for value, choice in variable.values.items() for word in choice.words + choice.terms]
    return TypedValueReader(
        language=language,
        unit=variable.measure.unit,
        spellings=spellings_of(categories_of(variable), [(word, value) for word, value in words if "{" not in word]),
        names=(name, *terms, *initials),
    )


def question_about(name: str, variable: Variable, language: str) -> Question:
    derived_from = [other for rule in variable.derive for other in rule.needs()]
    evidence = (*derived_from, *filter(None, [variable.total_of]))
    ask = partial(Question, name, description=variable.description, evidence=evidence)
    reader = typed_value_reader(name, variable, language)
    if variable.is_number:
        description = f"{variable.description} ({reader.unit})".strip() if reader.unit else variable.description
        parse = partial(_read_amount, variable=variable, reader=reader)
        return ask((NOT_STATED,), NOT_STATED, description=description, typed="number", parse=parse)
    if variable.type == "presence":  # gold says no of what the notes never name, so having no row counts as no
        return ask((YES, NO), NO, parse=reader.category, scores_nothing=True)
    return ask((*categories_of(variable), NOT_STATED), NOT_STATED, parse=reader.category, hedge=EQUIVOCAL)


def categories_of(variable: Variable) -> list[str]:
    if variable.type == "presence":
        return [YES, NO]
    return list(dict.fromkeys([*variable.values, *filter(None, [variable.several])]))


def _read_amount(typed: str, variable: Variable, reader: TypedValueReader) -> str:
    number = reader.number(typed)
    if variable.type == "count" and (number < 0 or number != int(number)):
        raise ValueError("a whole number")
    if variable.type == "percent" and not 0 <= number <= 100:
        raise ValueError("from 0 to 100")
    return as_text(number)

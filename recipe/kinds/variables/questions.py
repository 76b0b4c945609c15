"""A variable as a question, and its values as people type them. A ValueError says what was expected."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from recipe.core.question import NO, NOT_STATED, YES, Question, Typed
from recipe.core.typed_values import EQUIVOCAL, is_unknown, read_choice, spellings_of
from recipe.kinds.variables.codes import read_code
from recipe.kinds.variables.levels import UNASSESSED, Scale
from recipe.kinds.variables.reading import as_text
from recipe.kinds.variables.variable import Variable
from recipe.text.quantities import Measure, cell_value

FEWEST_LABELS = 30  # for a model
_MANY_LABELS = 300  # a few dozen more then teach little
_LONGEST_NEW_VALUE = 100


@dataclass(frozen=True)
class TypedValueReader:
    language: str
    unit: str = ""
    spellings: Mapping[str, str] = field(default_factory=dict)
    scale: Scale = field(default_factory=Scale)
    is_open: bool = False  # a category that takes new values
    code: str | None = None  # the shape that they must have

    def category(self, typed: str) -> str:
        try:
            return read_choice(typed, self.spellings)
        except ValueError:
            if self.is_open:
                return self._new_value(typed)
            if value := self.scale.read(typed):
                return value
            raise

    def number(self, typed: str) -> float:
        """In `unit`.

        >>> TypedValueReader("en").number("1,200"), TypedValueReader("fr").number("1,200")
        (1200.0, 1.2)
        >>> TypedValueReader("en", scale=Scale(names=["NYHA class"])).number("NYHA class III")
        3.0
        """
        may_be_level = not self.unit and ("+" in typed or not typed[:1].isdigit())  # 1.000 and 3d are not
        level = self.scale.level(typed) if may_be_level else None
        if level and level.number != UNASSESSED:
            return float(level.number)
        quantity = cell_value(typed, "", Measure(self.unit), self.language)
        is_sum = re.search(r"\d ?\+ ?\d", typed)
        if quantity is None or quantity.comparator or quantity.low is not None or quantity.is_in_pair or is_sum:
            raise ValueError(f"one exact number, in {self.unit}" if self.unit else "one exact number")
        return quantity.value

    def _new_value(self, typed: str) -> str:
        typed = " ".join(typed.split())
        if self.code is not None:
            if code := read_code(typed, self.code):
                return code
            raise ValueError(f"a code that fits {self.code}")
        says_nothing = is_unknown(typed) or not re.search(r"[\w+]", typed)
        if says_nothing or not typed.isprintable() or len(typed) > _LONGEST_NEW_VALUE:
            raise ValueError(f"a value in plain text, of at most {_LONGEST_NEW_VALUE} characters")
        return re.sub(r"^(\d+)\.0+$", r"\1", typed)


def typed_value_reader(name: str, variable: Variable, language: str) -> TypedValueReader:
    """A level may follow the variable's name or terms, in any language, or their initial: "G2" for a grade."""
    terms = [*variable.terms, *(term for names in variable.languages.values() for term in names.terms)]
    words = [(word, value) for value, choice in variable.values.items() for word in choice.words + choice.terms]
    words = [(word, value) for word, value in words if "{" not in word]
    categories = categories_of(variable)
    return TypedValueReader(
        language=language,
        unit=variable.measure.unit,
        spellings=spellings_of(categories, words),
        scale=Scale([*((value, value) for value in categories), *words], names=[name, *terms]),
        is_open=variable.is_open,
        code=variable.code,
    )


def question_about(name: str, variable: Variable, language: str, labels: int = 0) -> Question:
    """`labels` counts those that a model has learned it from."""
    derived_from = [other for rule in variable.derive for other in rule.needs()]
    evidence = (*derived_from, *filter(None, [variable.total_of]))
    ask = partial(
        Question,
        name,
        description=variable.description,
        bare_description=variable.description,
        evidence=evidence,
        definition=_definition(variable),
        has_series=bool(variable.series),
        labels_to_learn=FEWEST_LABELS if _wants_labels(variable, labels) else 0,
    )
    reader = typed_value_reader(name, variable, language)
    if variable.is_number:
        description = f"{variable.description} ({reader.unit})".strip() if reader.unit else variable.description
        parse = partial(_read_amount, variable=variable, reader=reader)
        is_percent = variable.type == "percent"
        ask = partial(
            ask, description=description, is_percent=is_percent, unit=reader.unit, plausible=variable.measure.plausible
        )
        return ask((NOT_STATED,), NOT_STATED, typed="number", parse=parse, is_whole=variable.type == "count")
    if variable.type == "presence":  # gold says no of what the notes never name, so having no row counts as no
        abstains = bool(labels) or not variable.has_rules
        return ask((YES, NO), NO, parse=reader.category, scores_nothing=True, abstains=abstains)
    choices = (*categories_of(variable), NOT_STATED)
    parse = partial(_read_category, reader=reader)
    typed: Typed | None = "text" if variable.is_open else None
    return ask(choices, NOT_STATED, typed=typed, parse=parse, hedge=EQUIVOCAL, is_open=variable.is_open)


def _wants_labels(variable: Variable, labels: int) -> bool:
    """The rules of a presence leave no gap: what they do not find is a no."""
    return labels < _MANY_LABELS and not (variable.type == "presence" and variable.has_rules)


def _definition(variable: Variable) -> str:
    """Its type and its unit. For one that is never written, also the limits that it is derived by."""
    rules = [] if variable.is_named or variable.parts() else variable.derive
    limits = [condition.limits() for rule in rules for condition in rule.when.values() if condition.limits()]
    return json.dumps([variable.type, variable.unit, limits])


def categories_of(variable: Variable) -> list[str]:
    if variable.type == "presence":
        return [YES, NO]
    return list(dict.fromkeys([*variable.values, *filter(None, [variable.several])]))


def _read_category(typed: str, reader: TypedValueReader) -> str:
    try:
        return reader.category(typed)
    except ValueError:
        if reader.scale.is_unassessed(typed):
            return NOT_STATED
        raise


def _read_amount(typed: str, variable: Variable, reader: TypedValueReader) -> str:
    if reader.scale.is_unassessed(typed):
        return NOT_STATED
    number = reader.number(typed)
    if variable.type == "count" and (number < 0 or number != int(number)):
        raise ValueError("a whole number")
    if variable.type == "percent" and not 0 <= number <= 100:
        raise ValueError("from 0 to 100")
    return as_text(number)

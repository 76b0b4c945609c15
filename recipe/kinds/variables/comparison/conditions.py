"""Conditions such as `er = positive and age >= 50`, in a logic of three values."""

import operator
import re
import unicodedata
from collections.abc import Container, Iterable

import numpy as np

from recipe.core.limits import ORDERS
from recipe.core.logic import OPERAND, LogicError, Operation, Token, parse_logic
from recipe.core.typed_values import EQUIVOCAL, spelling_key
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.comparison.columns import VariableColumn
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean

# With these, `and` is the minimum, `or` the maximum, and `not` the complement.
NO = 0.0
UNKNOWN = 0.5
YES = 1.0

_EQUALITIES = {"=": operator.eq, "==": operator.eq, "!=": operator.ne, "<>": operator.ne, "≠": operator.ne}
_SIGNS = _EQUALITIES | ORDERS | {"≤": operator.le, "≥": operator.ge}
_JOINTS = ("and", "or", "(", ")")
_END = ""
SIGN = re.compile(r"[=<>≤≥≠]|!=")
_WORD = re.compile(r"""[()]|[=<>≤≥≠!]+|"[^"]*"|'[^']*'|[^\s()=<>≤≥≠!]+""")
_MOST_WORDS = 400
_EXAMPLE = "Write it like: er = positive and age >= 50"
_MISSING = f"a variable is missing. {_EXAMPLE}"


def meet(text: str, columns: dict[str, VariableColumn]) -> tuple[Numbers, set[str]]:
    """YES, NO or UNKNOWN for each patient, and the variables that the conditions name."""
    reader = _ConditionReader(text, columns)
    if len(reader.words) > _MOST_WORDS:
        raise ConfigError(f"The conditions have more than {_MOST_WORDS} words. Give a file of patients.")
    try:
        conditions = parse_logic(reader.tokens(), len(text), _MISSING)
    except LogicError as error:
        raise reader.error(f"{error.cause}.") from None
    return _truth(conditions), reader.named


def _truth(conditions: Numbers | Operation[Numbers]) -> Numbers:
    if not isinstance(conditions, Operation):
        return conditions
    truths = np.array([_truth(part) for part in conditions.parts])
    if conditions.operator == "not":
        return np.asarray(YES - truths[0])
    return np.asarray(truths.min(axis=0) if conditions.operator == "and" else truths.max(axis=0))


def _loosely(word: str) -> str:
    """Without case, quotes around it, or the difference between the two apostrophes."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'").strip("\"'")


class _ConditionReader:
    """A variable or a value may hold signs, brackets and operators, so the run's names guide the reading."""

    def __init__(self, text: str, columns: dict[str, VariableColumn]) -> None:
        self._text = text
        self._columns = columns
        self.words: list[str] = _WORD.findall(text)  # those not yet read
        self.named: set[str] = set()

    def error(self, message: str) -> ConfigError:
        return ConfigError(f'In the group "{self._text}": {message}')

    def tokens(self) -> list[Token[Numbers]]:
        """Each comparison is one operand, with its truth for each patient."""
        tokens: list[Token[Numbers]] = []
        while self.words:
            name = self._take_known(self._columns, then=_SIGNS)
            if name is None and self.words[0].lower() in (*_JOINTS, "not"):
                tokens.append(Token(self.words.pop(0).lower(), 0))
            else:
                tokens.append(Token(OPERAND, 0, self._take_comparison(name or self._take_variable())))
        return tokens

    def _take_phrase(self) -> str:
        """Up to the next sign, bracket, and, or."""
        phrase = []
        while self.words and self.words[0].lower() not in _JOINTS and self.words[0][0] not in "=<>≤≥≠!":
            phrase.append(self.words.pop(0).strip("\"'"))
        return " ".join(phrase)

    def _take_known(self, names: Iterable[str], then: Container[str]) -> str | None:
        """The longest of `names` that comes next and is followed by one of `then`, whatever signs it holds."""
        ahead = [*map(_loosely, self.words), _END]
        for name in sorted(names, key=len, reverse=True):
            for spelling in (_WORD.findall(name), [name]):
                size = len(spelling)
                if size < len(ahead) and ahead[:size] == list(map(_loosely, spelling)) and ahead[size] in then:
                    del self.words[:size]
                    return name
        return None

    def _take_variable(self) -> str:
        typed = self._take_phrase()
        if not typed:
            raise self.error(f"{_MISSING}.")
        names = {name.lower(): name for name in self._columns}
        name = names.get(typed.lower()) or names.get(typed.lower().replace(" ", "_"))
        if name is None:
            hint = did_you_mean(typed, self._columns) or f" It has: {', '.join(self._columns)}."
            raise self.error(f'the run has no variable "{typed}".{hint}')
        return name

    def _take_comparison(self, name: str) -> Numbers:
        column = self._columns[name]
        sign = self.words.pop(0) if self.words else ""
        value = self._take_known(column.categories or (), then=("and", "or", ")", _END)) or self._take_phrase()
        if sign not in _SIGNS or not value:
            raise self.error(f"{name} needs one of = != < <= > >=, then a value. {_EXAMPLE}.")
        if sign not in _EQUALITIES and not all(category.isdecimal() for category in column.categories or ()):
            raise self.error(f"{name} is not a number, so it takes only = or !=.")
        self.named.add(name)
        try:
            return _compared(column, sign, value)
        except ValueError as expected:
            raise self.error(f'for {name}, "{value}" is not {expected}.') from None


def _compared(column: VariableColumn, sign: str, typed: str) -> Numbers:
    """An equivocal result is neither another value nor its opposite."""
    values = column.values
    is_unknown = np.isnan(values)
    if column.categories is None:
        wanted = column.reader.number(typed)
    elif sign not in _EQUALITIES:
        values = np.array(column.categories, float)[np.nan_to_num(values).astype(int)]
        wanted = column.reader.number(typed)
    else:
        category = _category(column.reader.category(typed), column.categories)
        wanted = column.categories.index(category)
        if EQUIVOCAL in column.categories and category != EQUIVOCAL:
            is_unknown |= values == column.categories.index(EQUIVOCAL)
    return np.where(is_unknown, UNKNOWN, _SIGNS[sign](values, wanted))


def _category(typed: str, categories: list[str]) -> str:
    """As the run spells it. A variable with open values reads any text, so a slip would make an empty group."""
    for category in (typed, *categories):
        if category in categories and spelling_key(category) == spelling_key(typed):
            return category
    raise ValueError("a value that the recipe lists or that a patient has")

"""Conditions such as `er = positive and age >= 50`, in a logic of three values."""

import operator
import re
import unicodedata
from collections.abc import Container, Iterable

import numpy as np

from recipe.core.typed_values import EQUIVOCAL
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.comparison.columns import Column
from recipe.kinds.variables.questions import read_category, read_number
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean

# With these, `and` is the minimum, `or` the maximum, and `not` the complement.
NO, UNKNOWN, YES = 0.0, 0.5, 1.0

_EQUALITIES = {"=": operator.eq, "==": operator.eq, "!=": operator.ne, "<>": operator.ne, "≠": operator.ne}
_ORDERS = {"<": operator.lt, "<=": operator.le, "≤": operator.le, ">": operator.gt, ">=": operator.ge, "≥": operator.ge}
_SIGNS = _EQUALITIES | _ORDERS
_END = ""
SIGN = re.compile(r"[=<>≤≥≠]|!=")
_TOKEN = re.compile(r"""[()]|[=<>≤≥≠!]+|"[^"]*"|'[^']*'|[^\s()=<>≤≥≠!]+""")
_MOST_TOKENS = 400
_EXAMPLE = "Write it like: er = positive and age >= 50."


def meet(text: str, columns: dict[str, Column]) -> tuple[Numbers, set[str]]:
    """YES, NO or UNKNOWN for each patient, and the variables that the conditions name."""
    reader = _Reader(text, columns)
    if len(reader.tokens) > _MOST_TOKENS:
        raise ConfigError(f"The conditions have more than {_MOST_TOKENS} words. Give a file of patients.")
    try:
        truth = reader.any_of()
    except RecursionError:
        raise ConfigError("The conditions have too many brackets inside each other.") from None
    if reader.tokens:
        raise reader.error(f'"{reader.tokens[0]}" is not expected there. Join conditions with and, or.')
    return truth, reader.named


def _loosely(token: str) -> str:
    """Without case, quotes around it, or the difference between the two apostrophes."""
    return unicodedata.normalize("NFC", token).lower().replace("’", "'").strip("\"'")


class _Reader:
    def __init__(self, text: str, columns: dict[str, Column]) -> None:
        self.text, self.columns = text, columns
        self.tokens: list[str] = _TOKEN.findall(text)
        self.named: set[str] = set()

    def error(self, message: str) -> ConfigError:
        return ConfigError(f'In the group "{self.text}": {message}')

    def take(self, word: str) -> bool:
        if is_next := bool(self.tokens) and self.tokens[0].lower() == word:
            del self.tokens[0]
        return is_next

    def words(self) -> str:
        """Up to the next sign, bracket, and, or."""
        words = []
        while (
            self.tokens and self.tokens[0].lower() not in ("and", "or", "(", ")") and self.tokens[0][0] not in "=<>≤≥≠!"
        ):
            words.append(self.tokens.pop(0).strip("\"'"))
        return " ".join(words)

    def known(self, names: Iterable[str], then: Container[str]) -> str | None:
        """Takes the longest of `names` that comes next and is followed by one of `then`, whatever signs it holds."""
        ahead = [*map(_loosely, self.tokens), _END]
        for name in sorted(names, key=len, reverse=True):
            for spelling in (_TOKEN.findall(name), [name]):
                size = len(spelling)
                if size < len(ahead) and ahead[:size] == list(map(_loosely, spelling)) and ahead[size] in then:
                    del self.tokens[:size]
                    return name
        return None

    def any_of(self) -> Numbers:
        truth = self.all_of()
        while self.take("or"):
            truth = np.maximum(truth, self.all_of())
        return truth

    def all_of(self) -> Numbers:
        truth = self.one()
        while self.take("and"):
            truth = np.minimum(truth, self.one())
        return truth

    def one(self) -> Numbers:
        if name := self.known(self.columns, then=_SIGNS):
            return self.comparison(name)
        if self.take("not"):
            return YES - self.one()
        if not self.take("("):
            return self.comparison(self.variable())
        truth = self.any_of()
        if not self.take(")"):
            raise self.error("a bracket is not closed.")
        return truth

    def variable(self) -> str:
        typed, names = self.words(), {name.lower(): name for name in self.columns}
        if not typed:
            raise self.error(f"a variable is missing. {_EXAMPLE}")
        if (name := names.get(typed.lower()) or names.get(typed.lower().replace(" ", "_"))) is None:
            hint = did_you_mean(typed, self.columns) or f" It has: {', '.join(self.columns)}."
            raise self.error(f'the run has no variable "{typed}".{hint}')
        return name

    def comparison(self, name: str) -> Numbers:
        column = self.columns[name]
        sign = self.tokens.pop(0) if self.tokens else ""
        value = self.known(column.categories or (), then=("and", "or", ")", _END)) or self.words()
        if sign not in _SIGNS or not value:
            raise self.error(f"{name} needs one of = != < <= > >=, then a value. {_EXAMPLE}")
        self.named.add(name)
        unknown = np.isnan(column.values)
        values = column.values
        try:
            if column.categories is None:
                wanted = read_number(value, column.unit, column.language)
            elif sign in _ORDERS:
                if not all(category.isdecimal() for category in column.categories):
                    raise self.error(f"{name} is not a number, so it takes only = or !=.")
                values = np.array(column.categories, float)[np.nan_to_num(values).astype(int)]
                wanted = read_number(value, "", column.language)
            else:
                category = read_category(value, column.spellings)
                wanted = column.categories.index(category)
                if EQUIVOCAL in column.categories and category != EQUIVOCAL:
                    unknown |= column.values == column.categories.index(EQUIVOCAL)
        except ValueError as expected:
            raise self.error(f'for {name}, "{value}" is not {expected}.') from None
        return np.where(unknown, UNKNOWN, _SIGNS[sign](values, wanted))

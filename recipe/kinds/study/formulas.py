"""Reads a formula into a term. Nothing in it is executed: its SQL is made from what was understood, not typed.

A ValueError says what is wrong.
"""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import partial

from recipe.core.durations import read_duration
from recipe.core.language import typed_in_any_language
from recipe.core.logic import DEEPEST
from recipe.core.question import NO, YES
from recipe.core.typed_values import read_choice, spellings_of
from recipe.kinds.study import terms
from recipe.kinds.study.fields import BOOLEAN, DATE, NUMBER, TEXT, WHOLE_NUMBER
from recipe.kinds.study.functions import FUNCTIONS
from recipe.kinds.study.terms import DURATION, Term
from recipe_adapters.problems import did_you_mean

_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "**": "^", "−": "-"}
_QUOTED = r""""[^"]*"|'[^']*'|“[^”]*”|«[^»]*»"""
_BARE_VALUE = r"(?:not met|[^\s,()\[\]]+)"


def read_formula(typed: str, names: Collection[str], look_up: Callable[[str], Term]) -> Term:
    """A name is written as it is, with its spaces and signs, in any letter case. The longest that fits is read.

    >>> numbers = {"a": Term(NUMBER, "3.0"), "a-b": Term(NUMBER, "5.0")}
    >>> read_formula("A-b - a * 2", numbers, numbers.__getitem__).sql
    '(5.0 - (3.0 * 2.0::DOUBLE))'
    >>> read_formula("a > 4 ng/mL", numbers, numbers.__getitem__)
    Traceback (most recent call last):
    ValueError: a sign, `and` or `or` is missing before "ng/mL". Write a number without its unit
    """
    parser = _Parser(typed, names, look_up)
    term = parser.any_of()
    parser.require_end()
    if term.type == DURATION:
        raise ValueError("a duration needs a date to count from, as in `index_date + 30 days`")
    return term


class _Parser:
    """Each method reads the operators that bind tighter than those of the one before."""

    def __init__(self, typed: str, names: Collection[str], look_up: Callable[[str], Term]) -> None:
        self._rest = typed.strip()
        self._names = names
        self._look_up = look_up
        self._depth = 0

    def require_end(self) -> None:
        if self._rest.startswith(")"):
            raise ValueError("a bracket was never opened")
        if self._rest:
            hint = ". Write a number without its unit" if self._rest[0].isalpha() else ""
            raise ValueError(f'a sign, `and` or `or` is missing before "{self._rest}"{hint}')

    def any_of(self) -> Term:
        return self._joined("or", partial(self._joined, "and", self._negation))

    def _joined(self, operator: str, read_part: Callable[[], Term]) -> Term:
        spellings = [word for word, meaning in typed_in_any_language().operators.items() if meaning == operator]
        parts = [read_part()]
        while self._take_word([operator, *spellings]):
            parts.append(read_part())
        return terms.join(operator, parts) if len(parts) > 1 else parts[0]

    def _negation(self) -> Term:
        if not self._ahead(self._names) and self._take(r"not\b"):
            return terms.negate(self._nested(self._negation))
        return self._comparison()

    def _comparison(self) -> Term:
        """`18 <= age < 75` is two comparisons."""
        left = self._sum()
        if words := self._take(r"(not\s+)?in\b"):
            return self._among(left, is_negated=words.lower() != "in")
        tests = []
        while sign := self._take(r"<=|>=|==|!=|<>|[=<>≤≥≠]"):
            if sign in ("=", "!="):
                right = self._value_for(left)
            else:
                left = terms.as_number(left, user=f"`{sign}`") if left.type == TEXT else left
                right = self._sum()
            tests.append(terms.compare(left, sign, right))
            left = right
        return terms.join("and", tests) if tests else left

    def _among(self, left: Term, is_negated: bool) -> Term:
        if not (bracket := self._take(r"[\[(]")):
            raise ValueError("`in` takes a list between brackets, as in `stage in [II, III]`")
        values = self._list(partial(self._value_for, left), closing="]" if bracket == "[" else ")")
        if is_negated:
            return terms.join("and", [terms.compare(left, "!=", value) for value in values])
        return terms.join("or", [terms.compare(left, "=", value) for value in values])

    def _value_for(self, left: Term) -> Term:
        """A category's value needs no quotes."""
        if left.type not in (TEXT, BOOLEAN) or self._rest.startswith("("):
            return self._sum()
        value = self._ahead(left.values) or ""
        if len(self._ahead(self._names) or "") > len(value):
            return self._sum()
        typed = self._take_word(left.values) or self._take_quoted() or self._take(_BARE_VALUE)
        if not typed:
            raise ValueError("a value is missing")
        try:
            return _read_value(typed, left)
        except ValueError:
            choices = left.values or ("true", "false")
            raise ValueError(f'"{typed}" is not one of: {", ".join(choices)}.{did_you_mean(typed, choices)}') from None

    def _sum(self) -> Term:
        return self._chained(r"[-+−]", partial(self._chained, r"\*(?!\*)|[/×]", self._signed))

    def _chained(self, signs: str, read_part: Callable[[], Term]) -> Term:
        term = read_part()
        while sign := self._take(signs):
            term = terms.calculate(term, sign, read_part())
        return term

    def _signed(self) -> Term:
        if not self._ahead(self._names) and self._take(r"[-−]"):
            return terms.calculate(Term(WHOLE_NUMBER, "0::DOUBLE"), "-", self._nested(self._signed))
        base = self._operand()
        if self._take(r"\^|\*\*"):
            return terms.calculate(base, "^", self._nested(self._signed))
        return base

    def _operand(self) -> Term:
        name = self._ahead(self._names) or ""
        call = re.match(r"(\w+)\s*\(", self._rest)
        if call and call[1].lower() in FUNCTIONS and len(name) <= len(call[1]):
            self._take(r"\w+\s*\(")
            return self._call(call[1].lower())
        if name:
            self._take_word([name])
            return self._look_up(name)
        if self._take(r"\("):
            return self._list(self.any_of, closing=")", most=1)[0]
        if (quoted := self._take_quoted()) is not None:
            return terms.text(quoted)
        if truth := self._take(r"(true|false)\b"):
            return Term(BOOLEAN, truth.lower())
        return self._date() or self._number() or self._refuse()

    def _call(self, name: str) -> Term:
        function = FUNCTIONS[name]
        arguments = self._list(self.any_of, closing=")")
        if not function.fewest <= len(arguments) <= function.most:
            counts = " to ".join(map(str, dict.fromkeys((function.fewest, function.most))))
            raise ValueError(f"`{name}` takes {counts} value(s), and is given {len(arguments)}")
        return function.apply(*arguments)

    def _date(self) -> Term | None:
        if re.match(r"\d\d?[-/.]\d\d?[-/.]\d{4}\b|\d{4}/\d\d?/\d", self._rest):
            raise ValueError("write a date as 2020-01-31")
        if not (typed := self._take(r"\d{4}-\d\d?-\d\d?\b")):
            return None
        try:
            day = f"DATE '{date(*map(int, typed.split('-')))}'"
        except ValueError:
            raise ValueError(f"{typed} is not a day of the calendar; write a date as 2020-01-31") from None
        return Term(DATE, day, day)

    def _number(self) -> Term | None:
        if re.match(r"\d+,\d", self._rest):
            raise ValueError("write decimals with a point, as in 1.5, and put a space after a comma between values")
        if not (typed := self._take(r"(\d{1,15}(\.\d+)?|\.\d+)(?![\d.])")):
            return None
        if unit := self._take_word(typed_in_any_language().durations):
            return Term(DURATION, read_duration(f"{typed} {unit}"))
        self._take("%")
        return Term(WHOLE_NUMBER if typed.isdecimal() else NUMBER, f"{float(typed)!r}::DOUBLE")

    def _refuse(self) -> Term:
        if not (word := re.match(r"[\w'’ .-]*?\w(?=\s+(?:and|or|in|not)\b|\s+-|\s*(?:[^\w'’ .-]|$))", self._rest)):
            place = f'before "{self._rest}"' if self._rest else "at the end"
            raise ValueError(f"a name or a number is missing {place}")
        return self._look_up(word[0])  # which says why it has no such name

    def _list(self, read_item: Callable[[], Term], closing: str, most: int = 1000) -> list[Term]:
        items = [self._nested(read_item)]
        while len(items) < most and self._take(","):
            items.append(self._nested(read_item))
        if not self._take(re.escape(closing)):
            self.require_end()
            raise ValueError("a bracket is never closed. Inside YAML's own { } or [ ], put a formula between quotes")
        return items

    def _nested(self, read: Callable[[], Term]) -> Term:
        if self._depth == DEEPEST:
            raise ValueError(f"brackets may be nested {DEEPEST} deep")
        self._depth += 1
        term = read()
        self._depth -= 1
        return term

    def _ahead(self, words: Iterable[str]) -> str | None:
        """The longest of these that comes next, whole. One in the same letter case wins."""
        fitting = []
        for word in words:
            written = self._rest[: len(word)]
            is_cut = re.fullmatch(r"\w\w", self._rest[len(word) - 1 : len(word) + 1])
            if written.lower() == word.lower() and not is_cut:
                fitting.append((len(word), written == word, word))
        return max(fitting)[-1] if fitting else None

    def _take_word(self, words: Iterable[str]) -> str | None:
        if word := self._ahead(words):
            self._rest = self._rest[len(word) :].lstrip()
        return word

    def _take_quoted(self) -> str | None:
        quoted = self._take(_QUOTED)
        return quoted and quoted[1:-1].strip()

    def _take(self, pattern: str) -> str | None:
        if not (match := re.match(pattern, self._rest, re.IGNORECASE)):
            return None
        self._rest = self._rest[match.end() :].lstrip()
        return _SPELLINGS.get(match[0], match[0])


def read_truth(typed: str) -> bool:
    spellings = spellings_of([YES, NO], [("true", YES), ("false", NO), ("met", YES), ("not met", NO)])
    return read_choice(typed, spellings) == YES


def _read_value(typed: str, of: Term) -> Term:
    if of.type == BOOLEAN:
        return Term(BOOLEAN, str(read_truth(typed)).lower())
    if of.read:
        return terms.text(of.read(typed))
    return terms.text(read_choice(typed, spellings_of(of.values)) if of.values else typed)

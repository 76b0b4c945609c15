"""The functions of a formula."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from recipe.kinds.study.fields import BOOLEAN, DATE, NUMBER, WHOLE_NUMBER, ValueType
from recipe.kinds.study.terms import DURATION, NUMBERS, Term, as_number, made_of, require


class Function(NamedTuple):
    apply: Callable[..., Term]
    fewest: int  # arguments
    most: int


def extreme(pick: str, *terms: Term) -> Term:
    """The `least` or the `greatest`. It skips the events that never happened, and is unknown if any term is."""
    type_ = _common_type(terms)
    require(terms[0], DATE, *NUMBERS, user="min or max")
    is_unknown = " OR ".join(f"({term.sql} IS NULL AND NOT {term.absent})" for term in terms)

    def picked(parts: Sequence[str]) -> str:
        return f"if({is_unknown}, NULL, {pick}({', '.join(parts)}))"

    return _one_of(terms, type_, picked, absent=" AND ".join(term.absent for term in terms))


def _coalesce(*terms: Term) -> Term:
    absent = " AND ".join(term.absent for term in terms)
    return _one_of(terms, _common_type(terms), lambda parts: f"coalesce({', '.join(parts)})", absent)


def _if(condition: Term, *terms: Term) -> Term:
    require(condition, BOOLEAN, user="the start of `if`")

    def picked(parts: Sequence[str]) -> str:
        return f"CASE {condition.sql} WHEN true THEN {parts[0]} WHEN false THEN {parts[1]} END"

    chosen = _one_of(terms, _common_type(terms), picked, absent=f"{picked([term.absent for term in terms])} IS true")
    return replace(chosen, inputs=tuple(dict.fromkeys((*condition.inputs, *chosen.inputs))))


def _one_of(terms: Sequence[Term], type_: ValueType, picked: Callable[[Sequence[str]], str], absent: str) -> Term:
    last_day = picked([term.last_day for term in terms]) if type_ == DATE else ""
    units = {term.unit for term in terms if term.inputs}
    if len(units - {""}) > 1:
        raise ValueError(f"it mixes {' and '.join(sorted(units - {''}))}; give the columns one unit")
    term = made_of(terms, type_, picked([term.sql for term in terms]), last_day, unit=max(units, default=""))
    values = tuple(dict.fromkeys(value for term in terms for value in term.values))
    return replace(term, absent=f"({absent})", values=values)


def _common_type(terms: Sequence[Term]) -> ValueType:
    types = {term.type for term in terms}
    if types == set(NUMBERS):
        return NUMBER
    if len(types) > 1 or DURATION in types:
        raise ValueError("its values must be all numbers, all dates, all conditions or all categories")
    return cast(ValueType, types.pop())


def _missing(term: Term) -> Term:
    _common_type([term])
    return made_of([term], BOOLEAN, f"{term.sql} IS NULL")


def _year(date: Term) -> Term:
    require(date, DATE, user="`year`")
    return made_of([date], WHOLE_NUMBER, f"year({date.middle_day})::DOUBLE")


def _of_number(name: str, term: Term) -> Term:
    number = as_number(term, f"`{name}`")
    if name == "abs":
        return made_of([number], cast(ValueType, number.type), f"abs({number.sql})", unit=number.unit)
    if name == "floor":
        return made_of([number], WHOLE_NUMBER, f"floor(round({number.sql}, 9))", unit=number.unit)
    return made_of([number], NUMBER, f"try({name}({number.sql}))")  # empty where it is not defined


def _round(term: Term, digits: Term | None = None) -> Term:
    number = as_number(term, "`round`")
    if digits is None:
        return made_of([number], WHOLE_NUMBER, f"round({number.sql})", unit=number.unit)
    require(digits, WHOLE_NUMBER, user="the digits of `round`")
    return made_of([number, digits], NUMBER, f"round({number.sql}, TRY_CAST({digits.sql} AS INT))", unit=number.unit)


FUNCTIONS = {
    "min": Function(partial(extreme, "least"), 2, 20),
    "max": Function(partial(extreme, "greatest"), 2, 20),
    "coalesce": Function(_coalesce, 2, 20),
    "if": Function(_if, 3, 3),
    "missing": Function(_missing, 1, 1),
    "year": Function(_year, 1, 1),
    "round": Function(_round, 1, 2),
    **{name: Function(partial(_of_number, name), 1, 1) for name in ("abs", "floor", "sqrt", "ln")},
}

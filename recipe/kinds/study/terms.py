"""A typed value for each patient, as SQL, and what a formula may do with it. A ValueError says what does not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from recipe.core.durations import DAYS_IN
from recipe.core.sql import quoted
from recipe.kinds.study.fields import BOOLEAN, DATE, NUMBER, TEXT, WHOLE_NUMBER, ValueType

DURATION: Final = "duration"
NUMBERS = (NUMBER, WHOLE_NUMBER)
_NEVER = "false"
_LONGEST_SQL = 100_000
_MIRRORS = {">": "<", ">=": "<="}


@dataclass(frozen=True)
class Term:
    type: ValueType | Literal["duration"]
    sql: str  # null where it is empty. Of a date, its first possible day; of a duration, such as "6 month"
    last_day: str = ""  # of a date, which may be a month or a year
    absent: str = _NEVER  # whether it is empty because an event never happened, rather than unknown
    inputs: tuple[str, ...] = ()  # the tables of the columns that it reads
    unit: str = ""
    values: tuple[str, ...] = ()  # of a text
    read: Callable[[str], str] | None = None  # a typed value of a text, as its cells spell it

    def __post_init__(self) -> None:
        if len(self.sql) + len(self.absent) > _LONGEST_SQL:
            raise ValueError("it is too intricate; make a hidden column of each part")

    @property
    def middle_day(self) -> str:
        return f"middle_day({self.sql}, {self.last_day})"


def made_of(parts: Sequence[Term], type_: ValueType, sql: str, last_day: str = "", unit: str = "") -> Term:
    """It is absent if any part is, unless it is a condition."""
    inputs = tuple(dict.fromkeys(table for part in parts for table in part.inputs))
    absences = dict.fromkeys(part.absent for part in parts if part.absent != _NEVER)
    absent = f"({' OR '.join(absences)})" if absences and type_ != BOOLEAN else _NEVER
    return Term(type_, f"({sql})", last_day and f"({last_day})", absent, inputs, unit)


def require(term: Term, *types: str, user: str) -> None:
    if term.type not in types:
        hint = "; write a date as 2020-01-31" if DATE in types and term.type in NUMBERS else ""
        raise ValueError(f"{user} needs {_described(types[0])}, and is given {_described(term.type)}{hint}")


def text(value: str) -> Term:
    return Term(TEXT, quoted(value), values=(value,))


def shifted(date: Term, sign: str, duration: str) -> Term:
    first, last = (f"({day} {sign} INTERVAL '{duration}')::DATE" for day in (date.sql, date.last_day))
    return made_of([date], DATE, first, last)


def time_between(start: Term, end: Term, unit: str = "day") -> Term:
    """A month or a year counts as its middle day."""
    days = f"({end.middle_day} - {start.middle_day})::DOUBLE"
    if unit == "day":
        return made_of([start, end], WHOLE_NUMBER, days, unit="days")
    return made_of([start, end], NUMBER, f"{days} / {DAYS_IN[unit]!r}", unit=f"{unit}s")


def calculate(left: Term, sign: str, right: Term) -> Term:
    if left.type == DATE and sign in "+-" and right.type == DURATION:
        return shifted(left, sign, right.sql)
    if left.type == DATE and sign == "-" and right.type == DATE:
        return time_between(right, left)
    if DATE in (left.type, right.type):
        raise ValueError("a date can be moved, as in `index_date + 30 days`, or taken from another date")
    left, right = _as_numbers(left, right, user=sign)
    if sign == "/":
        return made_of([left, right], NUMBER, f"{left.sql} / if({right.sql} = 0, NULL, {right.sql})")
    if sign == "^":
        power = f"pow({left.sql}, {right.sql})"
        return made_of([left, right], NUMBER, f"if(isfinite({power}), {power}, NULL)")
    is_whole = left.type == right.type == WHOLE_NUMBER
    unit = left.unit if sign != "*" and right.unit in ("", left.unit) else ""
    return made_of([left, right], WHOLE_NUMBER if is_whole else NUMBER, f"{left.sql} {sign} {right.sql}", unit=unit)


def compare(left: Term, sign: str, right: Term) -> Term:
    """With an event that never happened, it is false. Partial dates that overlap leave it unknown."""
    if sign in _MIRRORS:
        return compare(right, _MIRRORS[sign], left)
    if DATE in (left.type, right.type):
        for term in (left, right):
            require(term, DATE, user="a comparison with a date")
        test = _compare_dates(left, sign, right)
    elif left.type == right.type and left.type in (TEXT, BOOLEAN) and sign in ("=", "!="):
        test = f"{left.sql} {sign} {right.sql}"
    else:
        left, right = _as_numbers(left, right, user="this comparison")
        test = f"round({left.sql}, 9) {sign} round({right.sql}, 9)"  # 1.5 * 1.2 is 1.8
    return made_of([left, right], BOOLEAN, f"if({left.absent} OR {right.absent}, false, {test})")


def _compare_dates(left: Term, sign: str, right: Term) -> str:
    if sign in ("<", "<="):
        surely = f"{left.last_day} {sign} {right.sql}"
        possibly = f"{left.sql} {sign} {right.last_day}"
    else:
        surely = f"{left.last_day} = {right.sql} AND {left.sql} = {right.last_day}"
        possibly = f"{left.sql} <= {right.last_day} AND {right.sql} <= {left.last_day}"
    test = f"CASE WHEN {surely} THEN true WHEN NOT ({possibly}) THEN false END"
    return f"NOT {test}" if sign == "!=" else test


def join(operator: str, parts: Sequence[Term]) -> Term:
    """By `and` or `or`."""
    for part in parts:
        require(part, BOOLEAN, user=f"`{operator}`")
    return made_of(parts, BOOLEAN, f" {operator} ".join(part.sql for part in parts))


def negate(term: Term) -> Term:
    require(term, BOOLEAN, user="`not`")
    return made_of([term], BOOLEAN, f"NOT {term.sql}")


def as_number(term: Term, user: str) -> Term:
    """A condition counts as 1 or 0, and a category whose values are all numbers as these."""
    if term.type == BOOLEAN:
        return replace(term, type=WHOLE_NUMBER, sql=f"({term.sql})::DOUBLE")
    if term.type == TEXT and term.values and all(value.isdecimal() for value in term.values):
        return replace(term, type=WHOLE_NUMBER, sql=f"TRY_CAST({term.sql} AS DOUBLE)", values=(), read=None)
    if term.type == TEXT:
        raise ValueError(f"{user} needs a number; to test a category, list its values, as in `stage in [II, III]`")
    require(term, *NUMBERS, user=user)
    return term


def _as_numbers(left: Term, right: Term, user: str) -> tuple[Term, Term]:
    return as_number(_in_unit_of(left, right), user), as_number(_in_unit_of(right, left), user)


def _in_unit_of(term: Term, other: Term) -> Term:
    """As the 2 months of `delay < 2 months`."""
    if term.type != DURATION:
        return term
    unit = other.unit.removesuffix("s")
    if unit not in DAYS_IN:
        raise ValueError("a duration goes with a date, a delay or an age")
    count, own_unit = term.sql.split()
    return Term(NUMBER, f"{int(count) * DAYS_IN[own_unit] / DAYS_IN[unit]!r}::DOUBLE", unit=other.unit)


def _described(type_: str) -> str:
    return {BOOLEAN: "a condition", TEXT: "a category"}.get(type_, f"a {type_}")

"""What is wrong with a site's data, told without showing the data."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from recipe_adapters.errors import RecipeError

Severity = Literal["error", "warning"]

_LONGEST_SHAPE = 30


@dataclass(frozen=True)
class Problem:
    """One kind of mistake: its first place, its cause and remedy, and how many rows have it."""

    code: str
    severity: Severity
    place: str
    message: str
    count: int = 1

    def __str__(self) -> str:
        others = f" ({self.count:,} rows like it)" if self.count > 1 else ""
        return f"{self.place}: {self.message}{others}"


def shape(value: object) -> str:
    """A value with its digits and letters hidden.

    >>> shape("12 Mars 2020")
    '99 Aaaa 9999'
    """
    text = str(value)
    return "".join(map(_hide, text[:_LONGEST_SHAPE])) + ("..." if len(text) > _LONGEST_SHAPE else "")


def _hide(character: str) -> str:
    if character.isdigit():
        return "9"
    if character.isalpha():
        return "A" if character.isupper() else "a"
    if character.isspace():
        return " "
    return character if character.isascii() and character.isprintable() else "?"


def closest(typed: str, choices: Iterable[str]) -> str | None:
    """The choice that `typed` is probably a slip for."""
    by_lower_case = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(typed.casefold(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    match = closest(typed, choices)
    return f' Did you mean "{match}"?' if match else ""


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def stop_on_errors(problems: Iterable[Problem]) -> None:
    if found := errors(problems):
        raise RecipeError("\n".join(map(str, found)))

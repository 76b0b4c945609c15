"""Multiples of a limit of normal: "2.5 x ULN", "3N", "1,5 fois la normale"."""

import re
from functools import cache
from typing import Final, Literal, NamedTuple

from recipe.core.language import installed_languages, pooled
from recipe.core.wording.quantities import QuantityWording

NormalLimit = Literal["ULN", "LLN"]
ULN: Final = "ULN"
LLN: Final = "LLN"
NORMAL_LIMITS: tuple[NormalLimit, ...] = (ULN, LLN)  # as the unit of a quantity, these make it a multiple

_FACTOR = r"\d{1,3}(?:[.,]\d{1,2}|\.\d{3})?|\.\d{1,3}"
_FACTOR_FIRST = re.compile(rf"(?P<factor>{_FACTOR})(?P<limit>\D+)")
_FACTOR_LAST = re.compile(rf"(?P<limit>\D+?)\s?[x×*]\s?(?P<factor>{_FACTOR})", re.IGNORECASE)


class Multiple(NamedTuple):
    factor: float
    of: NormalLimit

    def __str__(self) -> str:
        return self.of if self.factor == 1 else f"{self.factor:g} x {self.of}"


def after_factor(wording: QuantityWording) -> re.Pattern[str]:
    """What makes a multiple of the number before it. Without `times`, a number after it is the limit: "85 ULN 40"."""
    return re.compile(
        rf"""(?:(?P<times>[\s-]?(?:[x×*]|{_tight(wording.times_normal)})\s?(?:(?:{_tight(wording.before_normal)})\s?){{0,4}})
            |[ \u00a0\u202f]?)
        (?:(?P<upper>{_tight(wording.upper_normal)})|(?P<lower>{_tight(wording.lower_normal)})|(?P<letter>(?-i:N))
            |(?(times)(?:{_tight(wording.the_normal)})|(?!)))
        (?![\w+'’°]|-(?!\d)|/[^\W\d])(?(times)|(?(letter)|(?![ :=]*\d)))""",
        re.IGNORECASE | re.VERBOSE,
    )


def _tight(words: str) -> str:
    """For a verbose pattern, which ignores spaces. A line may end between two words."""
    return words.replace(" ", r"\s")


def limit_named(written: re.Match[str]) -> NormalLimit:
    """Of a match of `after_factor`. The normal, with no more said, is its upper limit."""
    return LLN if written["lower"] else ULN


@cache
def _typed_after_factor() -> re.Pattern[str]:
    return after_factor(pooled(language.quantities for language in installed_languages()))


def typed_multiple(typed: str) -> Multiple | None:
    """As a recipe writes it, in any installed language. None unless it says which limit it means.

    >>> [str(typed_multiple(typed)) for typed in ("1.5×uln", "1,5 N", "3 times the upper normal", "LIN", "ULN x 2")]
    ['1.5 x ULN', '1.5 x ULN', '3 x ULN', 'LLN', '2 x ULN']
    >>> typed_multiple("N"), typed_multiple("0.8 x normal")
    (None, None)
    """
    typed = " ".join(typed.split())
    if parts := _FACTOR_FIRST.fullmatch(typed):
        after = parts["limit"]
    elif parts := _FACTOR_LAST.fullmatch(typed):
        after = f" x {parts['limit']}"
    else:
        after = f" x {typed}"
    written = _typed_after_factor().fullmatch(after.upper())
    factor = float(parts["factor"].replace(",", ".")) if parts else 1.0
    if not written or not factor:
        return None
    is_clear = written["upper"] or written["lower"] or (parts and factor >= 1)
    return Multiple(factor, limit_named(written)) if is_clear else None

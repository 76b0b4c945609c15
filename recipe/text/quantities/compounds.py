"""Numbers that are written in several parts: "1m72", "7 lb 4 oz", "4+3=7", "1.2 x 10^5"."""

import re
import unicodedata
from typing import NamedTuple

from recipe.text.quantities.grammar import QuantityGrammar


class Whole(NamedTuple):
    value: float
    unit: str
    end: int


# By unit: the one in which its rest is counted, and how many of these it holds.
_SMALLER = {
    "lb": ("oz", 16),
    "st": ("lb", 14),
    "ft": ("in", 12),
    "m": ("cm", 100),
    "kg": ("g", 1000),
    "yr": ("mo", 12),
    "wk": ("d", 7),
}
_NEEDS_NO_SECOND_UNIT = ("ft", "st")
# By unit: how many decimals may follow it, as if it were the point.
_DECIMALS = {"m": (1, 2), "cm": (1,), "kg": (1, 3), "g": (1, 2), "°": (1,), "°C": (1,)}
_TALLEST = 2  # in metres
_ADULT = 20  # in kg. From there on grams are round, and "72 kg 178" gives a height.
_FEET = "'’′"
_INCHES = re.compile(r""" ?(?:["”″]|''|’’|in\b)""")
_CELSIUS = re.compile(r" ?C\b")
_DIVISOR = re.compile(r" ?/ ?(d?l)\b", re.IGNORECASE)
_GOES_ON = re.compile(r"[^\W_]|[.,/:-]\d|\+")
_SUM = re.compile(r"(?P<terms>\d(?: ?\+ ?\d){1,2})(?![\d+]|[.,]\d)(?:\)? ?= ?(?P<total>\d\d?)(?!\d))?")
_HIGHEST_TERM = 5  # of the scores that are written as sums
_POWER = re.compile(r"(?P<times> ?[x×*.·] ?10)?(?:(?:\^|\*\*|(?<=10)[e*])(-?\d\d?)|(⁻?[⁰¹²³⁴-⁹]{1,2}))(?!\d)")
_EXPONENT = re.compile(r"[eE]([-+]?\d\d?)\b")
_FRACTION = re.compile(r" ?([¼½¾])|[ -](1/2|1/4|3/4)(?=\s?[a-z])")
_FRACTIONS = {"¼": 0.25, "½": 0.5, "¾": 0.75, "1/4": 0.25, "1/2": 0.5, "3/4": 0.75}


def read_whole(text: str, number: re.Match[str], end: int, grammar: QuantityGrammar) -> Whole:
    """The number with its other parts, if it has any, and its unit.

    >>> from recipe.text.quantities.grammar import grammar_for
    >>> french = grammar_for("fr")
    >>> [read_whole(text, french.number.match(text), 99, french)[:2] for text in ("4kg850", "72 kg 3 mois", "4+3=7")]
    [(4.85, 'kg'), (72.0, 'kg'), (7.0, '')]
    """
    value = grammar.to_float(number[0])
    if number[0].isdigit() and (whole := _sum(text, number, end, grammar) or _parts(text, number, end, grammar)):
        return whole
    unit, stop = grammar.unit_at(text, number.end(), end)
    if not unit:
        value, stop = _scaled(value, text, stop, end, grammar)
        unit, stop = grammar.unit_at(text, stop, end)
    if unit == "st" and text[number.end()] == "s" and number[0].endswith("1"):
        return Whole(value, "", number.end())  # an ordinal
    if not unit and (inches := grammar.inches.match(text, stop)):
        return Whole(value, "in", min(inches.end(), end))
    if half := grammar.and_a_half.match(text, stop, end):
        other_unit, stop = grammar.unit_at(text, half.end(), end)
        return Whole(value + 0.5, unit or other_unit, stop)
    return Whole(value, unit, stop)


def _sum(text: str, number: re.Match[str], end: int, grammar: QuantityGrammar) -> Whole | None:
    """A score and its terms. With a unit, as in "3+2 weeks", the terms are not of one kind."""
    written = _SUM.match(text, number.start(), end)
    if not written or grammar.unit_at(text, written.end(), end)[0]:
        return None
    terms = [int(term) for term in written["terms"].split("+")]
    if written["total"]:
        return Whole(float(written["total"]), "", written.end())
    return Whole(float(sum(terms)), "", written.end()) if max(terms) <= _HIGHEST_TERM else None


def _parts(text: str, number: re.Match[str], end: int, grammar: QuantityGrammar) -> Whole | None:
    """A number, its unit, and then the rest."""
    parts = grammar.second_part.match(text, number.end(), end)
    if not parts:
        return None
    known = grammar.units.known(parts["unit"])
    unit = "ft" if parts["unit"] in _FEET else known.name if known else ""
    rest = float(parts["rest"])
    rest_unit, stop = grammar.unit_at(text, parts.end(), end)
    if unit == "ft" and (inches := _INCHES.match(text, parts.end(), end)):
        rest_unit = "in"
        stop = inches.end()
    smaller, count = _SMALLER.get(unit, (None, 0))
    is_implied = unit in _NEEDS_NO_SECOND_UNIT and not rest_unit and _is_bare_rest(text, parts, end, grammar)
    if (rest_unit == smaller or is_implied) and rest < count:
        return Whole(float(number[0]) + rest / count, unit, stop)
    return _with_decimals(text, number[0], unit, parts, end, grammar)


def _with_decimals(
    text: str, digits: str, unit: str, parts: re.Match[str], end: int, grammar: QuantityGrammar
) -> Whole | None:
    """The unit stands in place of the point: "38°5"."""
    rest = parts["rest"]
    if not rest.isdigit() or len(rest) not in _DECIMALS.get(unit, ()) or parts["gap"] not in ("", " "):
        return None
    if unit in ("m", "cm") and rest in ("2", "3") and not parts["gap"]:
        return None  # a surface or a volume
    if unit == "m" and int(digits) > _TALLEST:
        return None
    if unit == "kg" and parts["gap"] and len(rest) == 3 and int(digits) >= _ADULT and int(rest) % 50:
        return None
    value = float(f"{digits}.{rest}")
    if unit[0] == "°" and (celsius := _CELSIUS.match(text, parts.end(), end)):
        return Whole(value, unit, celsius.end())
    if unit == "g" and (divisor := _DIVISOR.match(text, parts.end(), end)):
        return Whole(value, "g/" + divisor[1].lower().replace("l", "L"), divisor.end())
    return Whole(value, unit, parts.end()) if _is_bare_rest(text, parts, end, grammar) else None


def _is_bare_rest(text: str, parts: re.Match[str], end: int, grammar: QuantityGrammar) -> bool:
    """Whether the second number starts nothing of its own, as it does in "72 kg 3 mois après"."""
    at = parts.end()
    if _GOES_ON.match(text, at, end) or parts["gap"] not in ("", " "):
        return False
    if not parts["gap"]:
        return True
    if grammar.unit_at(text, at, end)[0] or grammar.date_or_time.match(text, parts.start("rest"), end):
        return False
    word = grammar.next_word.match(text, at, end)
    return len(parts["rest"]) > 1 or not word or grammar.is_ordinary(word[1])


def _scaled(value: float, text: str, at: int, end: int, grammar: QuantityGrammar) -> tuple[float, int]:
    """With its power of ten or its fraction, and where that ends."""
    power = _POWER.match(text, at, end)
    if power and (power["times"] or value == 10):
        exponent = unicodedata.normalize("NFKC", power[2] or power[3]).replace("−", "-")
        return float(f"{value if power['times'] else 1:f}e{exponent}"), power.end()
    if exponent_form := _EXPONENT.match(text, at, end):
        return float(f"{value:f}e{exponent_form[1]}"), exponent_form.end()
    fraction = _FRACTION.match(text, at, end)
    if fraction and (fraction[1] or grammar.unit_at(text, fraction.end(), end)[0]):
        return value + _FRACTIONS[fraction[1] or fraction[2]], fraction.end()
    return value, at

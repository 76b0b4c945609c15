"""Reasons not to take a number that follows a name for its value."""

import re

from recipe.text.fold import plain
from recipe.text.note import Span
from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.grammar import QuantityGrammar
from recipe.text.quantities.units import parse_unit

# Units that notes use for the same things, so that a bare number may be in either.
_RIVALS = {"kg": ("lb",), "lb": ("kg",), "mm": ("cm",), "cm": ("mm", "in"), "in": ("cm",)}
_MOLAR_RIVALS = {"mg/dL": ("µmol/L",), "mg/L": ("µmol/L",), "µmol/L": ("mg/dL",)}
_IMPERIAL = ("lb", "in")
# A short word or a ratio, unless it names the next number.
_LIKE_A_UNIT = re.compile(
    r" ?([a-zµμ][a-z]{1,2}|[A-Z]M|(?:[mnuµμ]r?n?mol|[mnuµμ]g|gld)\w{1,4}|[a-zµμ]\w{0,5}/\w{1,5})"
    r"(?![\w/'’-]| ?[:=]| [<>]?\d)"
)


def has_unknown_unit(quantity: Quantity, text: str, measure: Measure, grammar: QuantityGrammar) -> bool:
    """Whether what follows a bare number may be a misspelt unit: "2.0 em"."""
    if quantity.unit or parse_unit(measure.unit).dimension in ("", "percent", "temperature"):
        return False
    word = _LIKE_A_UNIT.match(text, quantity.end)
    return bool(word and not grammar.is_ordinary(word[1].partition("/")[0]))


def may_be_in_two_units(quantity: Quantity, measure: Measure, grammar: QuantityGrammar) -> bool:
    """Whether a bare number is plausible in two units: "weight 110", in kilograms or in pounds."""
    if quantity.unit or not quantity.value:
        return False
    target = parse_unit(measure.unit).name
    rivals = [unit for unit in _RIVALS.get(target, ()) if grammar.wording.uses_us_units or unit not in _IMPERIAL]
    is_by_default = grammar.wording.uses_us_units and target == "mg/dL"
    if not is_by_default and measure.molar_mass and measure.plausible and measure.plausible[0] > 0:
        rivals += _MOLAR_RIVALS.get(target, ())
    if not rivals:
        return False
    readings = [convert(quantity._replace(unit=unit), measure) for unit in (target, *rivals)]
    return sum(bool(reading and reading.is_plausible) for reading in readings) > 1


def is_distance(value: Quantity, text: str, name: Span, grammar: QuantityGrammar) -> bool:
    """Whether a length says where something is: "9 cm from the margin". A margin's own value does."""
    if parse_unit(value.unit).dimension != "length":
        return False
    says_where = grammar.distance_after.match(plain(text[value.end : value.end + 60]))
    is_located = grammar.located.match(plain(text[name[1] : value.end + 12]))
    return bool(says_where or is_located) and not grammar.distance_name.search(plain(text[slice(*name)]))

"""Read one cell of a table."""

import math
import re

from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.finder import Quantity, find_quantities
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.units import parse_unit

_LONGEST_CELL = 80
_EXPORTED_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)e[-+]?\d{1,3}|[-+]?\d*\.\d*|\+\d+|,\d+", re.IGNORECASE)
_SIGN_AND_REST = re.compile(r"([<>]=?|[≤≥]|)\s*(.*)", re.DOTALL)
_COMPARATORS = {"≤": "<=", "≥": ">="}
_SPACED_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}(?!\d))")


def cell_value(value: str, unit: str, measure: Measure, language: str) -> Quantity | None:
    """The cell in the measure's unit, or None unless it holds one number. A unit in the cell wins over `unit`."""
    if len(value.strip()) > _LONGEST_CELL:
        return None
    cell = _SPACED_THOUSANDS.sub("", value.strip())
    sign, digits = _SIGN_AND_REST.findall(cell)[0]
    if _EXPORTED_NUMBER.fullmatch(digits) and digits.strip("+-."):
        number = float(digits.replace(",", "."))
        if not math.isfinite(number):
            return None
        return convert(Quantity(0, len(value), number, unit.strip(), _COMPARATORS.get(sign, sign)), measure)
    if parse_unit(measure.unit).dimension != "volume":
        cell = grammar_for(language).flag.sub("", cell)
    quantities = find_quantities(cell, language)
    if len(quantities) != 1 or cell[: quantities[0].start].strip("=~ "):
        return None
    quantity = quantities[0]
    rest = cell[quantity.end :].strip()
    if rest and quantity.unit:
        return None
    return convert(quantity._replace(start=0, end=len(value), unit=quantity.unit or rest or unit.strip()), measure)

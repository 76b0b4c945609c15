"""Read a normal range, beside a value or in a cell, and put it in the measure's unit."""

import re
from typing import NamedTuple

from recipe.text.quantities.conversion import Measure, convert, source_unit
from recipe.text.quantities.finder import Quantity, scan
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.multiples import NORMAL_LIMITS
from recipe.text.quantities.units import parse_unit

_LONGEST = 60  # characters of a range and its unit
_CLOSING = re.compile(r"\s?[)\]]")
_END_OF_CELL = re.compile(r"[ \t]*(?:[|\t\r\n]|\Z)|  ")
_SECOND_RANGE = re.compile(r"/ ?[<>]? ?\d|[^()\[\]\n\d.]{0,30}(?:[<>] ?\d|\d[\d.,]* ?[-–] ?\d)")
_OTHER_UNIT = re.compile(r" ?(?:%|\w{1,5}/\w)")
_LIKE_A_DATE = re.compile(r"0\d|(?:19|20)\d\d ?[-–] ?20\d\d")
_ANOTHER_SCALE = 10  # a count that is this many times over its range may be in cells, and the range in thousands


class Normal(NamedTuple):
    low: float | None
    high: float | None


class WrittenRange(NamedTuple):
    low: float | None
    high: float | None
    unit: str  # empty where it is the value's
    end: int = 0


def quantity_at(text: str, at: int, language: str) -> Quantity | None:
    """The quantity that starts exactly there."""
    quantity = next(scan(text, language, at, min(len(text), at + _LONGEST)), None)
    return quantity if quantity and quantity.start == at else None


def range_at(text: str, at: int, language: str) -> WrittenRange | None:
    """The range that follows a value ending at `at`. With no word such as "normal", it must stand apart.

    >>> [range_at(after, 0, "en")[:2] for after in (" (ref 0.6-1.2)", " H  10-40", ", ULN 35")]
    [(0.6, 1.2), (10.0, 40.0), (None, 35.0)]
    >>> range_at(" (N 58%)", 0, "en"), range_at(" (10-12 last week)", 0, "en")
    (None, None)
    """
    lead = grammar_for(language).range_lead.match(text, at)
    quantity = quantity_at(text, lead.end(), language) if lead else None
    if not lead or not quantity or quantity.is_in_pair or quantity.unit in NORMAL_LIMITS:
        return None
    is_named = lead["named"] or lead["upper"] or lead["lower"]
    if not is_named:
        stands_apart = _CLOSING if lead["opening"] else _END_OF_CELL
        is_next_value = lead["up_to"] or (lead["comma"] and not lead["opening"])
        if is_next_value or not stands_apart.match(text, quantity.end) or _LIKE_A_DATE.match(text, quantity.start):
            return None
    if _SECOND_RANGE.match(text, quantity.end) and lead["opening"]:  # one for each sex, or for each name of a list
        return None
    if not quantity.unit and _OTHER_UNIT.match(text, quantity.end):
        return None
    if quantity.low is not None:
        return WrittenRange(quantity.low, quantity.value, quantity.unit, quantity.end)
    if lead["lower"] or (quantity.comparator.startswith(">") and not lead["upper"]):
        return WrittenRange(quantity.value, None, quantity.unit, quantity.end)
    if lead["upper"] or lead["up_to"] or quantity.comparator:
        return WrittenRange(None, quantity.value, quantity.unit, quantity.end)
    return None


def range_in_cells(low: str, high: str, both: str, language: str) -> WrittenRange | None:
    """From a cell for each limit or, failing these, from one for both. Any of the three may be empty.

    >>> range_in_cells("", "35", "", "fr")[:2], range_in_cells("", "", "3,5 - 5,1", "fr")[:2]
    ((None, 35.0), (3.5, 5.1))
    """
    limits = [_only_quantity(cell, language) for cell in (low, high)]
    units = {limit.unit for limit in limits if limit and limit.unit}
    if not any(limits):
        return range_at(f"({both.strip().strip('()[]')})", 0, language) if both else None
    if len(units) > 1:
        return None
    lowest, highest = (limit.value if limit else None for limit in limits)
    return WrittenRange(lowest, highest, "".join(units))


def _only_quantity(cell: str, language: str) -> Quantity | None:
    cell = cell.strip()
    quantity = quantity_at(cell, 0, language)
    return quantity if quantity and quantity.end == len(cell) and quantity.low is None else None


def in_unit_of(value: Quantity, written: WrittenRange, measure: Measure) -> tuple[Quantity, Normal | None]:
    """The converted value and its range. Where only one of the two has a unit, it is the other's too.

    A range that cannot be this value's is None.
    """
    as_written = value.written or value
    if written.unit and not as_written.unit:
        in_range_unit = convert(as_written._replace(unit=written.unit), measure)
        if in_range_unit is None:
            return value, None
        value = in_range_unit._replace(start=value.start, end=value.end)
    unit = written.unit or source_unit(as_written, measure).name
    limits = [None if limit is None else convert(Quantity(0, 0, limit, unit), measure) for limit in written[:2]]
    low, high = (limit.value if limit else None for limit in limits)
    if high is not None and high <= (low or 0):  # exports write 0 for a limit that they lack
        high = None
        low = low if written.high == 0 and low else None
    if (low is None and high is None) or (not written.unit and _is_in_another_scale(value, low, high, measure)):
        return value, None
    return value, Normal(low, high)


def _is_in_another_scale(value: Quantity, low: float | None, high: float | None, measure: Measure) -> bool:
    """As in "plaquettes 89 000/mm3 (150-400)", or the reverse, or "150-400,000"."""
    if parse_unit(measure.unit).dimension != "/volume":
        return False
    if low and high and high > 1000 * low:
        return True
    return value.value > _ANOTHER_SCALE * (high or low or 0) or value.value * _ANOTHER_SCALE**2 < (low or 0)

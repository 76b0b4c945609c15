"""The quantities of some notes as the rules read them, with their sign and unit, and the values that they offer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recipe.scorers.arrays import Flags, Integers
from recipe.scorers.tokens import DIGITS, Tokens
from recipe.text.quantities import Measure, Quantity, convert, find_quantities

PLAINLY = ""


class Amounts(NamedTuple):
    quantities: list[Quantity]
    firsts: Integers  # each one's first token of digits
    lasts: Integers  # its last token, which may be its unit
    is_covered: Flags  # by token


def find_amounts(tokens: Tokens, is_read: Flags, language: str) -> Amounts:
    """In the notes that are read."""
    quantities = []
    firsts = []
    lasts = []
    is_covered = np.zeros(len(tokens), bool)
    for note in np.flatnonzero(is_read).tolist():
        for quantity in find_quantities(tokens.notes[note].tidy, language):
            covered = tokens.within(note, quantity.start, quantity.end)
            digits = [token for token in covered if tokens.sorts[token] == DIGITS]
            if digits:
                quantities.append(quantity)
                firsts.append(digits[0])
                lasts.append(covered[-1])
                # A registry may keep any side of "2 x 3 cm", and the quantity has only the largest.
                is_covered[digits] = not _has_sides(tokens, covered)
                is_covered[digits[0]] = True
    return Amounts(quantities, np.array(firsts, int), np.array(lasts, int), is_covered)


def readings(quantity: Quantity, measure: Measure) -> Iterator[tuple[float, str]]:
    """Each value that a registry might keep for it, and the manner of that reading.

    Each manner is learned apart. So a bound, or a number in a unit that cannot be converted, gives a value only
    where the registry has shown how it is meant.

    >>> [list(readings(quantity, Measure("mm"))) for quantity in find_quantities("2.5 cm, <4 mm, 3 g", "en")]
    [[(25.0, '')], [(4.0, '<')], [(3.0, 'g')]]
    """
    manner = quantity.comparator
    if measure.unit and quantity.unit:
        converted = convert(quantity, measure)
        manner += PLAINLY if converted else quantity.unit
        quantity = converted or quantity
    if quantity.low is not None:
        yield quantity.low, f"{manner} lowest"
        yield (quantity.low + quantity.value) / 2, f"{manner} middle"
        yield quantity.value, f"{manner} highest"
    elif quantity.value < 0:
        yield quantity.value, f"{manner} minus"
        yield -quantity.value, f"{manner} dash"
    else:
        yield quantity.value, manner


def _has_sides(tokens: Tokens, covered: range) -> bool:
    return any(tokens.text(token) == "x" for token in covered)

"""A measure's results in a note, each with what the note says of its normal."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from recipe.text.quantities.conversion import Measure
from recipe.text.quantities.finder import HIGHEST_FACTOR, Quantity
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.multiples import NORMAL_LIMITS, ULN
from recipe.text.quantities.normal_tables import is_under_other_title, range_in_table
from recipe.text.quantities.ranges import Normal, WrittenRange, in_unit_of, quantity_at, range_at
from recipe.text.quantities.units import parse_unit
from recipe.text.quantities.values import measured

_NAMES = 34  # characters searched for an earlier name of a list
_OPENING = re.compile(r"[(\[]")
_SPACED_N = re.compile(r"[ \u00a0\u202f]N(?![\w+'’°/-])")
_LINE_GOES_ON = re.compile(r"[ \t]*(?:[|(\[]?[ \t]*[<>]? ?\d|[^\W\d]{1,5}/)")
_LIKELY_FACTOR = 10  # an enzyme is seldom this low, so "ASAT 3 N" is no result with a flag


class Result(NamedTuple):
    """At least one of `value` and `multiple` is given."""

    value: Quantity | None  # in the measure's unit
    multiple: Quantity | None = None  # whose unit is ULN or LLN
    normal: Normal | None = None  # in the measure's unit

    @property
    def quantity(self) -> Quantity:
        quantity = self.value or self.multiple
        assert quantity
        return quantity


def results_with_normals(
    text: str, start: int, end: int, measure: Measure, language: str, is_term: bool = False
) -> list[Result]:
    """Those of the measure named at text[start:end].

    >>> text = "ASAT à 3N, puis 85 UI/L (N < 35)"
    >>> first, second = results_with_normals(text, 0, 4, Measure("U/L"), "fr")
    >>> (first.multiple.value, first.multiple.unit), (second.value.value, second.normal)
    ((3.0, 'ULN'), (85.0, Normal(low=None, high=35.0)))
    """
    measure = replace(measure, takes_multiples=True)
    quantities = measured(text, start, end, measure, language, is_term)
    quantities = quantities or _shared_multiple(text, start, end, measure, language)
    if not quantities:
        return []
    before = _range_before(text, end, quantities[0].start, language)
    results = []
    read_to = 0
    for quantity in _without_doubtful(text, quantities, measure):
        if quantity.start < read_to:  # the range or the multiple of the value before
            continue
        if quantity.unit in NORMAL_LIMITS:
            results.append(Result(None, quantity))
            continue
        if quantity.low is not None and _OPENING.match(text, quantity.start - 1):  # a range with no result
            continue
        multiple = _multiple_beside(text, quantity.end, language)
        read_to = multiple.end if multiple else quantity.end
        beside = range_at(text, read_to, language)
        read_to = beside.end if beside else read_to
        if beside and is_under_other_title(text, beside.end - 1, language):
            beside = None
        written = range_in_table(text, (start, end), quantity, language) or beside or before
        value, normal = in_unit_of(quantity, written, measure) if written else (quantity, None)
        results.append(Result(value, multiple, normal))
    return _with_shared_range(results)


def _shared_multiple(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity]:
    """One multiple after several names is each one's, as a value could not be: "ASAT/ALAT < 2,5 N"."""
    grammar = grammar_for(language)
    earlier = grammar.name_before.search(text, max(0, start - _NAMES), start)
    later = grammar.names_after.match(text, end)
    if not (earlier or later):
        return []
    quantities = measured(text, earlier.start() if earlier else start, later.end() if later else end, measure, language)
    return quantities if len(quantities) == 1 and quantities[0].unit in NORMAL_LIMITS else []


def _without_doubtful(text: str, quantities: list[Quantity], measure: Measure) -> Iterator[Quantity]:
    """In "bilirubine 2 N", the letter may be a multiple's or the flag of a normal result. Neither is guessed."""
    for quantity in quantities:
        written = quantity.written or quantity
        letter = None if written.unit else _SPACED_N.match(text, quantity.end)
        if not letter or written.value > HIGHEST_FACTOR or _LINE_GOES_ON.match(text, letter.end()):
            yield quantity
        elif parse_unit(measure.unit).dimension == "activity/volume" and 1 <= written.value <= _LIKELY_FACTOR:
            yield quantity._replace(end=letter.end(), value=written.value, low=written.low, unit=ULN, is_plausible=True)


def _multiple_beside(text: str, at: int, language: str) -> Quantity | None:
    """The value again, as a multiple: "105 UI/L (3N)", "105 UI/L, soit 3 fois la normale"."""
    lead = grammar_for(language).restatement.match(text, at)
    quantity = quantity_at(text, lead.end(), language) if lead else None
    if not quantity or quantity.unit:
        return quantity if quantity and quantity.unit in NORMAL_LIMITS else None
    letter = _SPACED_N.match(text, quantity.end)  # after a value, it is no flag
    is_multiple = letter and 1 <= quantity.value <= HIGHEST_FACTOR
    return quantity._replace(end=letter.end(), unit=ULN) if letter and is_multiple else None


def _range_before(text: str, name_end: int, value_start: int, language: str) -> WrittenRange | None:
    """Between the name and its first value: "ASAT (N < 35) : 85"."""
    opening = _OPENING.search(text, name_end, max(name_end, value_start))
    written = range_at(text, opening.start(), language) if opening else None
    return written if written and written.end <= value_start else None


def _with_shared_range(results: list[Result]) -> list[Result]:
    """A range that is written once holds for each value of the series: "85 puis 60 UI/L (N < 35)"."""
    normals = {result.normal for result in results if result.normal}
    if len(normals) != 1:
        return results
    normal = normals.pop()
    return [result if result.multiple else result._replace(normal=normal) for result in results]

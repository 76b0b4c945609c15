"""Find the values of a measure around its name."""

import re

from recipe.text.fold import plain
from recipe.text.quantities.chain import linked_quantities, with_own_unit, without_references
from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.doubts import has_unknown_unit, is_distance, may_be_in_two_units
from recipe.text.quantities.finder import Quantity, find_quantities, scan
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.lists import listed_value
from recipe.text.quantities.rows import counted_results, row_values
from recipe.text.quantities.spelled import in_digits
from recipe.text.quantities.tables import column_values
from recipe.text.quantities.thresholds import is_threshold
from recipe.text.quantities.units import parse_unit
from recipe.text.sentences import value_end
from recipe.text.words import written_words

_BEFORE = 48  # characters read around the name
_AFTER = 200
_DIGIT = re.compile(r"\d")
_CUT_TOKEN = re.compile(r"[\d.,]*\s?\S{0,30}\Z")
_GROUP_SPACE = re.compile(r"(?<=\d) (?=\d{3})")
_ALIAS = re.compile(r" ?[(\[]([^\W\d])\w{1,5}[)\]]")  # "hémoglobine (Hb)"


def measured(text: str, start: int, end: int, measure: Measure, language: str, is_term: bool = False) -> list[Quantity]:
    """The values of the measure named at text[start:end], in its unit.

    A pattern's match may hold its value. A term's digits are only part of the name.

    >>> [value.value for value in measured("CYFRA 21,1 : 3,4", 0, 10, Measure(""), "fr", is_term=True)]
    [3.4]
    """
    grammar = grammar_for(language)
    values = None if is_term else _inside(text, start, end, measure, language)
    if values is None:
        values = _around(text, start, end, measure, language)
    if values and is_threshold(text, (start, end), values[0], language):
        return []
    return [value for value in values if not is_distance(value, text, (start, end), grammar)]


def _around(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity]:
    grammar = grammar_for(language)
    before = text[max(0, start - _BEFORE) : start].lower()
    if grammar.other_measure.search(before[-32:]):
        return []
    if (row := row_values(text, start, end, measure, language)) is not None:
        return row
    if (column := column_values(text, start, end, measure, language)) is not None:
        return column
    after = _clause_after(text, start, end, language)
    values = _following(before, after, measure, language) if _DIGIT.search(after) else []
    if values and not values[0].is_plausible and _GROUP_SPACE.search(after, values[0].start, values[0].end):
        # "98 110 142" can read as one number; when that is impossible, it is a row of results.
        row = _following(before, _GROUP_SPACE.sub("\t", after), measure, language)
        values = row if len(row) > 1 and all(value.is_plausible for value in row) else values
    if not values and (spelled := in_digits(after, grammar)):
        values = _following(before, spelled, measure, language)
    if len(values) > 1 and (results := counted_results(text, start, values, language)) is not None:
        values = results
    elif not values:
        return _preceding(text, start, after, measure, language) if _DIGIT.search(before[-22:]) else []
    return [Quantity(value.start + end, value.end + end, *value[2:]) for value in values]


def _inside(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    """The values within the span, or None when its digits are part of the name."""
    if not _DIGIT.search(text, start, end):
        return None
    if next(scan(text, language, start, min(len(text), end + 1)), None) is None:
        return None
    quantities = [
        quantity
        for quantity in find_quantities(text, language, max(0, start - 24), end + 40)
        if quantity.start < end and quantity.end > start
    ]
    grammar = grammar_for(language)
    with_units = [with_own_unit(quantity, text, measure) for quantity in _without_strays(text, quantities, language)]
    readable = [quantity for quantity in with_units if not has_unknown_unit(quantity, text, measure, grammar)]
    values = [value for quantity in readable if (value := convert(quantity, measure))]
    return values if quantities else None


def _without_strays(text: str, quantities: list[Quantity], language: str) -> list[Quantity]:
    """In "grade 3, 2 mm", the 3 is no size. In "12, 8 and 5 mm", the unit is that of all three."""
    first = next((quantity for quantity in quantities if quantity.unit), None)
    if first is None:
        return quantities
    grammar = grammar_for(language)

    def shares_unit(quantity: Quantity) -> bool:
        words = set(written_words(plain(_DIGIT.sub(" ", text[quantity.end : first.start]))))
        return quantity.is_in_pair or (bool(words & grammar.wording.conjunctions) and words <= grammar.sequels)

    return [quantity for quantity in quantities if quantity.start >= first.start or shares_unit(quantity)]


def _clause_after(text: str, start: int, end: int, language: str) -> str:
    after = text[end : end + _AFTER]
    if after[:1] == "." and plain(text[start:end][-12:]) in grammar_for(language).wording.abbreviations:
        after = " " + after[1:]
    if after[:1] == "-":
        after = " " + after[1:]  # not a minus sign
    elif (alias := _ALIAS.match(after)) and alias[1].lower() == text[start:end][:1].lower():
        after = " " * alias.end() + after[alias.end() :]
    stop = value_end(language).search(after)
    if stop and grammar_for(language).latest_follows.match(after, stop.start()):  # "ECOG 1 in May. Now 3."
        after = f"{after[: stop.start()]},{after[stop.start() + 1 :]}"
        stop = value_end(language).search(after)
    if stop:
        after = after[: stop.start()]
    elif len(after) == _AFTER and (cut := _CUT_TOKEN.search(after, _AFTER - 24)):
        after = after[: cut.start()]
    return after


def _following(before: str, after: str, measure: Measure, language: str) -> list[Quantity]:
    grammar = grammar_for(language)
    if listed := listed_value(before, after, language):
        return [value] if (value := convert(listed, measure)) else []
    if before[-1:] == "/" and before[-3:-1].isalpha() and parse_unit(measure.unit).dimension != "temperature":
        return []  # a ratio
    values: list[Quantity] = []
    linked = list(without_references(list(linked_quantities(after, measure, language)), after, grammar))
    for quantity, words in linked:
        if may_be_in_two_units(quantity, measure, grammar):
            units = {other.unit for other, _ in linked if other.unit}  # "from 180 to 172 lb"
            if len(units) != 1:
                break
            quantity = quantity._replace(unit=units.pop())
        value = convert(quantity, measure)
        if value is None or (values and not quantity.unit and not value.is_plausible):
            break
        # "Baisse de l'hémoglobine de 12 à 9" gives values; without the "à 9" it gives a change.
        is_amount = not grammar.wording.amount_of.isdisjoint(words[-1:]) and value.low is None
        if not is_amount or grammar.arrives_at.match(after, value.end) or not grammar.change_noun.search(before):
            values.append(value)
    return values


def _preceding(text: str, start: int, after: str, measure: Measure, language: str) -> list[Quantity]:
    """The value just before the name: "a 102 degree fever"."""
    grammar = grammar_for(language)
    floor = max(0, start - _BEFORE)
    quantities = find_quantities(text, language, floor, start)
    if (
        not quantities
        or quantities[-1].is_in_pair
        or not grammar.value_to_name.fullmatch(text, quantities[-1].end, start)
    ):
        return []
    quantity = quantities[-1]
    lead = text[floor : quantity.start].rstrip(" ")
    has_label = lead[-1:] in (":", "=") or (
        lead[-1:].isalpha() and written_words(lead)[-1] not in grammar.wording.openers
    )
    if has_label and not (quantity.unit[:1] == "°" and parse_unit(measure.unit).dimension == "temperature"):
        return []
    if "\n" in text[quantity.end : start] and not quantity.unit:
        return []
    if grammar.name_goes_on.match(after) or grammar.other_measure.search(lead.lower()):
        return []
    if may_be_in_two_units(quantity, measure, grammar):
        return []
    value = convert(with_own_unit(quantity, text, measure), measure)
    return [value] if value and (quantity.unit or (measure.plausible and value.is_plausible)) else []

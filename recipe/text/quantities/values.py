"""Find the values of a measure around its name."""

import re

from recipe.text.quantities import wording
from recipe.text.quantities.chain import linked_quantities, with_own_unit, without_references
from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.finder import Quantity, find_quantities, scan
from recipe.text.quantities.lists import listed_value
from recipe.text.quantities.tables import column_values
from recipe.text.quantities.units import parse_unit
from recipe.text.quantities.wording import WORD, plain

_BEFORE, _AFTER = 48, 200  # characters read around the name
_DIGIT = re.compile(r"\d")
_SENTENCE_END = re.compile(r"[;!?]|\.(?<!\.\.)(?<![ap]\.m\.)(?<!approx\.)(?<!max\.)(?=\s|[A-Z])|\n\s*\n|\n ?\d\d?[.)] ")
_CUT_TOKEN = re.compile(r"[\d.,]*\s?\S{0,30}\Z")
_GROUP_SPACE = re.compile(r"(?<=\d) (?=\d{3})")
_ALIAS = re.compile(r" ?[(\[]([^\W\d])\w{1,5}[)\]]")  # "hémoglobine (Hb)"
_BETWEEN_VALUE_AND_NAME = re.compile(r"[\s-]?(?:of |de |d['’]|(?:oral|rectal|high|low.grade) )?", re.IGNORECASE)


def measured(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity]:
    """The values of the measure named at text[start:end], in its unit."""
    if _DIGIT.search(text, start, end) and (inside := _inside(text, start, end, measure, language)) is not None:
        return inside
    before = text[max(0, start - _BEFORE) : start].lower()
    if wording.OTHER_MEASURE.search(before[-32:]):
        return []
    if (column := column_values(text, start, end, measure, language)) is not None:
        return column
    after = _clause_after(text, start, end)
    values = _following(before, after, measure, language) if _DIGIT.search(after) else []
    if values and not values[0].is_plausible and _GROUP_SPACE.search(after, values[0].start, values[0].end):
        # In French "98 110 142" reads as one number; when that is impossible, it is a row of results.
        row = _following(before, _GROUP_SPACE.sub("\t", after), measure, language)
        values = row if len(row) > 1 and all(value.is_plausible for value in row) else values
    if not values:
        return _preceding(text, start, after, measure, language) if _DIGIT.search(before[-22:]) else []
    if values[0].comparator and wording.INSTRUCTION.search(before):
        return []
    return [Quantity(value.start + end, value.end + end, *value[2:]) for value in values]


def _inside(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    """The values within the span, or None when its digits are part of the name."""
    if next(scan(text, language, start, min(len(text), end + 1)), None) is None:
        return None
    found = [
        quantity
        for quantity in find_quantities(text, language, max(0, start - 24), end + 40)
        if quantity.start < end and quantity.end > start
    ]
    values = [value for quantity in found if (value := convert(with_own_unit(quantity, text, measure), measure))]
    return values if found else None


def _clause_after(text: str, start: int, end: int) -> str:
    after = text[end : end + _AFTER]
    if after[:1] == "." and plain(text[start:end][-12:]) in wording.ABBREVIATIONS:
        after = " " + after[1:]
    if after[:1] == "-":
        after = " " + after[1:]  # not a minus sign
    elif (alias := _ALIAS.match(after)) and alias[1].lower() == text[start:end][:1].lower():
        after = " " * alias.end() + after[alias.end() :]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.start()]
    elif len(after) == _AFTER and (cut := _CUT_TOKEN.search(after, _AFTER - 24)):
        after = after[: cut.start()]
    return after


def _following(before: str, after: str, measure: Measure, language: str) -> list[Quantity]:
    if listed := listed_value(before, after, language):
        return [value] if (value := convert(listed, measure)) else []
    if before[-1:] == "/" and before[-3:-1].isalpha() and parse_unit(measure.unit).dimension != "temperature":
        return []  # a ratio
    values: list[Quantity] = []
    for quantity, words in without_references(list(linked_quantities(after, measure, language))):
        value = convert(quantity, measure)
        if value is None or (values and not quantity.unit and not value.is_plausible):
            break
        # "Baisse de l'hémoglobine de 12 à 9" gives values; without the "à 9" it gives a change.
        is_amount = words[-1:] in (["of"], ["de"]) and value.low is None and not after.startswith(" à ", value.end)
        if not (is_amount and wording.CHANGE_NOUN.search(before)):
            values.append(value)
    return values


def _preceding(text: str, start: int, after: str, measure: Measure, language: str) -> list[Quantity]:
    """The value just before the name: "a 102 degree fever"."""
    floor = max(0, start - _BEFORE)
    found = find_quantities(text, language, floor, start)
    if not found or found[-1].is_in_pair or not _BETWEEN_VALUE_AND_NAME.fullmatch(text, found[-1].end, start):
        return []
    quantity = found[-1]
    lead = text[floor : quantity.start].rstrip(" ")
    has_label = lead[-1:] in (":", "=") or (
        lead[-1:].isalpha() and plain(WORD.findall(lead)[-1]) not in wording.OPENERS
    )
    if has_label and not (quantity.unit[:1] == "°" and parse_unit(measure.unit).dimension == "temperature"):
        return []
    if "\n" in text[quantity.end : start] and not quantity.unit:
        return []
    if wording.NAME_GOES_ON.match(after) or wording.OTHER_MEASURE.search(lead.lower()):
        return []
    value = convert(with_own_unit(quantity, text, measure), measure)
    return [value] if value and (quantity.unit or (measure.plausible and value.is_plausible)) else []

"""Find numbers, ranges and dimensions, with their unit and comparator."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recipe.text.quantities.compounds import read_whole
from recipe.text.quantities.grammar import QuantityGrammar, grammar_for
from recipe.text.quantities.multiples import limit_named


class Quantity(NamedTuple):
    start: int  # of the comparator, if there is one
    end: int
    value: float  # the upper end of a range, the largest of dimensions
    unit: str = ""
    comparator: str = ""
    is_plausible: bool = True
    low: float | None = None  # the lower end of a range
    is_in_pair: bool = False  # one side of "120/80"
    written: "Quantity | None" = None  # before it was converted


HIGHEST_FACTOR = 100  # of a multiple that is written with a lone N
_RUN = re.compile(r"\.?\d(?:\d|[.,/·](?=\d))*+")
_NAME_NUMBER = re.compile(
    r"(?:ki.67|mib.1|her.2|ca.(?:125|15[-., ]3|19[-., ]9|27[-.,]29)|covid.19|(?!ca|ki)\w+-\d+)(?![.,]?\d)",
    re.IGNORECASE,
)


def find_quantities(text: str, language: str, start: int = 0, end: int | None = None) -> list[Quantity]:
    """Every quantity of text[start:end], with offsets into the whole text."""
    return list(scan(text, language, start, len(text) if end is None else min(end, len(text))))


def scan(text: str, language: str, start: int, end: int) -> Iterator[Quantity]:
    """The same, one at a time."""
    grammar = grammar_for(language)
    position = floor = start
    while run := _RUN.search(text, position, end):
        at, position = run.span()
        if text[at] == "." and at and (text[at - 1].isalnum() or text[at - 1] == "."):
            at += 1  # a full stop with no space after it
        if position - at > 40 or text[at - 1 : at].isalnum():
            continue
        if skipped := _name_end(text, grammar, at) or _date_end(text, grammar, at, end):
            position = max(position, skipped)
        elif quantity := _read(text, grammar, at, end):
            if text[quantity.end : quantity.end + 1] == "/" and (other := _read(text, grammar, quantity.end + 1, end)):
                yield quantity._replace(unit=quantity.unit or other.unit, is_in_pair=True)
                quantity = other._replace(is_in_pair=True)
            else:
                quantity = _with_sign(quantity, text, grammar, floor, follows_number=floor > start)
            yield quantity
            floor = quantity.end
            position = max(position, floor)


def _name_end(text: str, grammar: QuantityGrammar, at: int) -> int:
    """Where the name that owns this number ends, or 0."""
    stem = grammar.name_stem.search(text, max(0, at - 6), at)
    name = _NAME_NUMBER.match(text, stem.start()) if stem else None
    return name.end() if name else 0


def _date_end(text: str, grammar: QuantityGrammar, at: int, end: int) -> int:
    """Where the date or time starting here ends, or 0."""
    if date := grammar.date_or_time.match(text, at, end):
        return date.end()
    if not (date := grammar.date_if_cued.match(text, at, end)) or grammar.unit_at(text, date.end(), end)[0]:
        return 0
    if len(date[0]) > 2 and grammar.date_cue.search(text, max(0, at - 8), at):
        return date.end()
    return date.end() if grammar.month_cue.search(text, max(0, at - 17), at) else 0


def _read(text: str, grammar: QuantityGrammar, at: int, end: int) -> Quantity | None:
    """The number at `at` with its unit, and with the others of its range or its dimensions."""
    number = grammar.number.match(text, at, end)
    if not number:
        return None
    value, unit, stop = read_whole(text, number, end, grammar)
    low = None
    for _ in range(3):
        joint = grammar.joint.match(text, stop, end)
        if not joint or grammar.date_or_time.match(text, joint.end(), end):
            break
        if not (second := grammar.number.match(text, joint.end(), end)):
            break
        other, other_unit, other_stop = read_whole(text, second, end, grammar)
        if joint["times"] and {unit, other_unit} == {"mm", "cm"}:
            value = round(value / 10 if unit == "mm" else value * 10, 6)
            unit = other_unit
        if unit and other_unit != unit and (other_unit or joint["times"]):
            break
        if joint["range"]:
            if low is not None or other <= value or not _is_range(text, grammar, at, joint):
                break
            low = value
        elif other_unit not in ("", "mm", "cm", "m", "in", "µm"):
            break  # "102 x 3 days"
        value = max(value, other)
        unit = unit or other_unit
        stop = other_stop
    if not unit and (multiple := grammar.after_factor.match(text, stop, end)):
        quantity = Quantity(at, multiple.end(), value, limit_named(multiple), low=low)
        if _is_multiple(quantity, multiple, text, grammar):
            return quantity
    if not unit and stop < end and text[stop].isalnum() and text[stop : stop + 2].strip() not in ("H", "x"):
        return None  # an ordinal or a name: "2nd", "5FU"
    if low is None and (open_end := grammar.open_end.match(text, stop, end)):  # "7% or more"
        return Quantity(at, open_end.end(), value, unit, ">=" if open_end["more"] else "<=")
    return Quantity(at, stop, value, unit, low=low)


def _is_multiple(quantity: Quantity, words: re.Match[str], text: str, grammar: QuantityGrammar) -> bool:
    """A lone N may also flag a normal result, or count neutrophils or nodes: "Na 140 N", "0/12N"."""
    if not words["letter"] or words["times"]:
        return True
    if not 1 <= quantity.value <= HIGHEST_FACTOR or text[quantity.start - 1 : quantity.start] == "/":
        return False
    return words[0] == "N" or bool(grammar.factor_lead.search(text, max(0, quantity.start - 4), quantity.start))


def _is_range(text: str, grammar: QuantityGrammar, at: int, joint: re.Match[str]) -> bool:
    """Only "between 1 and 2" or "1 to 2" is a range; "from 1 to 2" and "1 and 2" are two values."""
    cue = grammar.range_cue.search(text, max(0, at - 20), at)
    if joint["and"]:
        return bool(cue and cue["between"])
    return bool(joint["dash"]) or not cue


def _with_sign(quantity: Quantity, text: str, grammar: QuantityGrammar, floor: int, follows_number: bool) -> Quantity:
    """Add the minus sign and the comparator written before a number."""
    at = quantity.start
    if at > floor and text[at - 1] in "-−" and quantity.low is None and text[at - 2 : at - 1] in (*" (=<>", ""):
        at -= 1
        quantity = quantity._replace(start=at, value=-quantity.value)
    has_cue = text[max(floor, at - 8) : at].rstrip().lower().endswith(grammar.comparator_endings)
    if has_cue and (words := grammar.comparator.search(text, max(floor, at - 28), at)):
        if words[0].startswith("=>") and follows_number and not text[floor : words.start()].strip():
            return quantity  # an arrow from the last number
        return quantity._replace(start=words.start(), comparator=grammar.comparators[(words.lastindex or 1) - 1])
    return quantity

"""Follow the words after a name from one of its values to the next."""

import re
from collections.abc import Iterator

from recipe.text.fold import plain
from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.doubts import has_unknown_unit
from recipe.text.quantities.finder import Quantity, scan
from recipe.text.quantities.grammar import ARROW, QuantityGrammar, grammar_for
from recipe.text.quantities.multiples import NORMAL_LIMITS
from recipe.text.quantities.units import parse_unit
from recipe.text.words import WRITTEN_WORD, plain_word, written_words

_DIGIT = re.compile(r"\d")
_ARROW = re.compile(r"(?:[-=]>|[→⇒➔➜⟶])\s*\Z")
_INCHES = re.compile(r"[(\[]in[)\]]")


def linked_quantities(after: str, measure: Measure, language: str) -> Iterator[tuple[Quantity, list[str]]]:
    """The quantities that only linking words separate from the name, each with those words."""
    grammar = grammar_for(language)
    after = grammar.aside.sub(lambda aside: " " * len(aside[0]), after)
    position = 0
    stated_unit = ""
    is_first = True
    wanted = parse_unit(measure.unit).dimension
    links = grammar.links_by_dimension.get(wanted, grammar.links)
    for quantity in scan(after, language, 0, len(after)):
        gap = after[position : quantity.start]
        position = quantity.end
        if not is_first and grammar.capital_name.search(gap):
            return
        if not is_first and (circumstance := grammar.circumstance.match(gap)):
            gap = gap[circumstance.end() :]
        words, unit = _read_gap(gap, measure, grammar)
        if quantity.unit in NORMAL_LIMITS:
            words = [word for word in words if word not in grammar.wording.multiple_links]
        if not is_first and _ARROW.search(gap):
            words.append(ARROW)
        stated_unit = unit or stated_unit
        quantity = _without_scale(with_own_unit(quantity, after, measure), after, measure)
        if has_unknown_unit(quantity, after, measure, grammar) and not stated_unit:
            return
        dimension = parse_unit(quantity.unit).dimension
        if dimension == "time" and wanted != "time" and links.issuperset(set(words) - {"x"}):
            continue
        if not links.issuperset(words) or not _is_value(quantity, after, gap, words, is_first, measure, grammar):
            return
        if _is_signed_change(quantity, gap, is_first, measure) or (
            words and _is_change(quantity, after, words, grammar)
        ):
            continue
        is_first = False
        if quantity.value < 0 and measure.plausible and measure.plausible[0] >= 0:
            quantity = quantity._replace(start=quantity.start + 1, value=-quantity.value)  # a dash: "fever -101"
        if not quantity.unit and (unit := stated_unit or _unit_further(after, position, grammar)):
            quantity = quantity._replace(unit=unit)
        yield quantity, words
        if quantity.is_in_pair or after.startswith("/", position) or _leads_elsewhere(after, position, grammar):
            return


def _read_gap(gap: str, measure: Measure, grammar: QuantityGrammar) -> tuple[list[str], str]:
    """The words between two quantities, dates aside, and the unit stated there."""
    if len(gap) < 2:
        return [plain_word(gap)] if gap.isalpha() else [], ""
    if _INCHES.search(gap):
        return written_words(gap), "in"
    words = written_words(gap)
    if grammar.links.issuperset(words) and "%" not in gap and "°" not in gap:
        return words, ""
    gap = grammar.when.sub(" ", gap)
    unit = ""
    if measure.unit and measure.unit in gap and parse_unit(measure.unit).dimension[:1] == "?":
        gap = gap.replace(measure.unit, " ")
        unit = measure.unit
    for shape in grammar.units.shape.finditer(gap):
        name, length = grammar.units.leading(shape[0])
        if name and name != "°" and plain_word(shape[0]) not in grammar.links and parse_unit(name).dimension != "time":
            gap = gap[: shape.start()] + " " + gap[shape.start() + length :]
            unit = name
            break
    return written_words(gap), unit


def _is_value(
    quantity: Quantity,
    after: str,
    gap: str,
    words: list[str],
    is_first: bool,
    measure: Measure,
    grammar: QuantityGrammar,
) -> bool:
    if quantity.is_in_pair and parse_unit(measure.unit).dimension != "pressure":
        return False
    if grammar.goal_after.match(after, quantity.end) or (quantity.unit == "mg" and measure.unit in ("kg", "lb")):
        return False
    is_item_number = after[quantity.end : quantity.end + 1] == ")" and gap == " " and quantity.end - quantity.start == 1
    if not quantity.unit and (is_item_number or grammar.counted.match(after, quantity.end)):
        return False
    is_new_item = "," in gap or "\n" in gap or (bool(words) and words[-1] in grammar.wording.conjunctions)
    if is_new_item and not (words and words[-1] in grammar.wording.sequels):
        if grammar.owner_after.match(after, quantity.end) or (not is_first and "\n" in gap and not words):
            return False
        if not quantity.unit:
            value = convert(quantity, measure)
            return bool(value and value.is_plausible) and (is_first or not _leads_to_word(after, quantity.end, grammar))
    if not is_first and not quantity.unit and not words and _counts_something(after, quantity.end, grammar):
        return False
    # After a value, a bare number needs a word that leads on to it.
    return is_first or not words or bool(quantity.unit) or words[-1] in grammar.sequels or words[-1] in ("h", "l")


def _is_change(quantity: Quantity, after: str, words: list[str], grammar: QuantityGrammar) -> bool:
    verb = words[-2] if len(words) > 1 and words[-1] in grammar.wording.change_fillers else words[-1]
    goes_on = grammar.arrives_at.match(after, quantity.end)
    if not grammar.wording.change_marks.isdisjoint(words[-2:]) or grammar.difference_after.match(after, quantity.end):
        return True
    return verb in grammar.wording.changes and not goes_on and not quantity.comparator


def _is_signed_change(quantity: Quantity, gap: str, is_first: bool, measure: Measure) -> bool:
    """As in "72 kg (-3 kg)". Before the first value of anything but a weight, a dash is only a dash."""
    is_weight = parse_unit(measure.unit).dimension == "mass"
    is_never_negative = is_weight or bool(measure.plausible and measure.plausible[0] >= 0)
    is_signed = quantity.value < 0 or gap.rstrip(" ").endswith(("+", "±", "+/-", "(-"))
    return is_signed and is_never_negative and (is_weight or not is_first)


def _without_scale(quantity: Quantity, after: str, measure: Measure) -> Quantity:
    """A score out of the highest that it can be is no pair: "24/30"."""
    if quantity.is_in_pair and measure.plausible and not measure.unit:
        scale = re.compile(rf"/{measure.plausible[1]:g}(?![\d/])")
        return quantity._replace(is_in_pair=not scale.match(after, quantity.end))
    return quantity


def _counts_something(after: str, at: int, grammar: QuantityGrammar) -> bool:
    word = grammar.next_word.match(after, at)
    return bool(word and word[1].islower() and not grammar.is_ordinary(word[1]))


def _leads_to_word(after: str, at: int, grammar: QuantityGrammar) -> bool:
    word = WRITTEN_WORD.match(after, at + 1)
    return bool(word) and after[at] == " " and _leads_elsewhere(after, at, grammar)


def _leads_elsewhere(after: str, at: int, grammar: QuantityGrammar) -> bool:
    """Whether the very next thing is a word that cannot lead to another value."""
    if grammar.circumstance.match(after, at):
        return False
    word = WRITTEN_WORD.search(after, at)
    if not word or _DIGIT.search(after, at, word.start()):
        return False
    return (
        plain_word(word[0]) not in grammar.links
        and plain_word(word[0]) not in grammar.wording.comparing
        and after[word.end() :][:1] != "/"
    )


def _unit_further(after: str, at: int, grammar: QuantityGrammar) -> str:
    """The unit that comes after flags, other results and the reference range."""
    shape = grammar.lab_line_unit.match(after, at)
    if not shape or ", " in shape[0]:
        return ""
    name = grammar.units.leading(shape[1])[0]
    return name if "/" in name or name == "%" or grammar.spelled_range.search(shape[0]) else ""


def with_own_unit(quantity: Quantity, text: str, measure: Measure) -> Quantity:
    """Read the measure's unit when it is an unknown one, and drop a "low" flag taken for litres."""
    target = parse_unit(measure.unit)
    if quantity.unit == "L" and target.dimension != "volume":
        return quantity._replace(unit="")
    if not quantity.unit and target.dimension[:1] == "?":
        at = quantity.end + text.startswith(" ", quantity.end)
        if text[at : at + len(target.name)].lower() == target.name.lower():
            return quantity._replace(unit=target.name, end=at + len(target.name))
    return quantity


def without_references(
    linked: list[tuple[Quantity, list[str]]], after: str, grammar: QuantityGrammar
) -> Iterator[tuple[Quantity, list[str]]]:
    """Drop the ranges and limits that are printed beside a result."""
    for index, (quantity, words) in enumerate(linked):
        if quantity.low is not None or quantity.comparator:
            is_bracketed = after[: quantity.start].rstrip().endswith(("(", "["))
            is_dated = grammar.dated_after.match(after, quantity.end)
            is_led_to = not grammar.sequels.isdisjoint(words) and not is_bracketed
            is_beside_previous = index > 0 and not is_led_to and not is_dated
            is_before_result = any(
                other.low is None and not other.comparator and not between
                for other, between in linked[index + 1 : index + 2]
            )
            if (
                is_beside_previous
                or (is_before_result and not is_dated)
                or (words and words[-1] in grammar.wording.normal)
            ):
                continue
        yield quantity, words


def leads_on(gap: str, language: str) -> bool:
    """Whether the words between two values make the second follow the first, and not only stand beside it.

    >>> [leads_on(gap, "en") for gap in (", then ", " -> ", " and ")]
    [True, True, False]
    """
    return bool(_ARROW.search(gap)) or not grammar_for(language).wording.sequels.isdisjoint(written_words(plain(gap)))

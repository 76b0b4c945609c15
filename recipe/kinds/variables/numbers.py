"""The value of a number or a percentage beside its name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from recipe.kinds.variables.dated_lines import values_under
from recipe.kinds.variables.names import Naming
from recipe.kinds.variables.phrasing import Phrasing
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, ValueReading, as_text
from recipe.kinds.variables.variable import Variable
from recipe.text.fold import fold
from recipe.text.note import Span
from recipe.text.quantities import Quantity, find_quantities, measured
from recipe.text.quantities.chain import leads_on
from recipe.text.quantities.recency import recencies

# In characters
_LEAD = 30
_CELL = 12
_OF_THE_LAST_NAME = 120

_JOINT = re.compile(r"[,;&>→]|[^\W\d_]")
_MISREAD_CM = re.compile(r"em\b(?:(?<=\d em)|(?<=\dem))")


class NumberReader:
    def __init__(self, variable: Variable, phrasing: Phrasing) -> None:
        self._variable = variable
        self._phrasing = phrasing
        self._wants_latest = variable.keep in ("agreed", "last") and variable.note == "last"
        self._undetectable_word = re.compile(rf"\b(?:{phrasing.words.undetectable})\b")
        self._leads = re.compile(rf"% ?(?P<link>{phrasing.words.share_of})?\Z")
        self._clause_end = re.compile(rf" ?(?:[,;.]|\b(?:{phrasing.words.and_})\b|\Z)")

    def beside(self, naming: Naming) -> ValueReading | None:
        reading = self._one_beside(naming)
        return self._with_others(naming, reading) if self._variable.series else reading

    def _with_others(self, naming: Naming, reading: ValueReading | None) -> ValueReading | None:
        """With all the name's other values, which may be in a table that only the untouched text shows."""
        others = list(self._every_value(naming))
        is_percent = self._variable.type == "percent"
        if reading:
            start, end = reading.place
            rest = [other for other in others if other.place[1] <= start or end <= other.place[0]]
            is_shared = is_percent and len(rest) == len(others)  # "A and B: 90% and 10%"
            return reading if is_shared else reading._replace(others=tuple(rest))
        under = [other for other in others if "\n" in naming.text[naming.end : other.place[0]]]
        return under[0]._replace(others=tuple(under[1:])) if under else None

    def _every_value(self, naming: Naming) -> Iterator[ValueReading]:
        note = naming.note
        text = _with_centimetres(note.text) if self._variable.unit in ("mm", "cm") else note.text
        start, end = note.original(*naming.span)
        measure = self._variable.measure
        language = self._phrasing.language
        quantities = values_under(text, end, measure, language)
        quantities = quantities or measured(text, start, end, measure, language, naming.is_term)
        for quantity in quantities:
            if self._variable.type == "percent" and "%" not in text[quantity.start : quantity.end + 2]:
                continue
            quantity = quantity._replace(start=note.in_tidy(quantity.start), end=note.in_tidy(quantity.end))
            if not self._leads_next_name(naming, quantity):
                reason = self._phrasing.objection(naming.text, naming.span, (quantity.start, quantity.end))
                yield _reading(quantity, naming.span, reason)._replace(is_other=True)

    def _one_beside(self, naming: Naming) -> ValueReading | None:
        if self._variable.type != "percent":
            return self._undetectable(naming) or self._measure(naming)
        return self._percent_before(naming) or self._percent_after(naming) or self._measure(naming)

    def in_cell(self, naming: Naming, cell: Span) -> ValueReading | None:
        percents = self._percents(naming, *cell)
        return _reading(percents[0], naming.span, "") if percents else None

    def _undetectable(self, naming: Naming) -> ValueReading | None:
        """It is a bound at zero, so that it hides an older number and decides a cut-off."""
        text = naming.text
        word = self._undetectable_word.search(text, naming.end, naming.group.limit)
        if not word:
            return None
        gap = text[naming.end : word.start()]
        if earlier := self._quantity(naming):  # "45 at first, now undetectable"
            last_clause = re.split(r"[,;]", gap)[-1]
            is_later = earlier.end <= word.start() and ". " not in gap and self._phrasing.links(f", {last_clause}")
            if not (is_later and self._wants_latest):
                return None
        elif not self._phrasing.links(gap):
            return None
        reason = self._phrasing.objection(text, naming.span, word.span())
        return ValueReading(naming.start, word.end(), "0", reason or BOUND, comparator="<=", own_words=word.span())

    def _measure(self, naming: Naming) -> ValueReading | None:
        quantity = self._quantity(naming)
        if quantity is None or self._leads_next_name(naming, quantity):
            return None
        floor = naming.group.floor
        if quantity.end <= naming.start and floor and quantity.start - floor < _OF_THE_LAST_NAME:
            return None  # "A: positive, 90% B: negative"
        reason = self._phrasing.objection(naming.text, naming.span, (quantity.start, quantity.end))
        return _reading(quantity, naming.span, reason)

    def _quantity(self, naming: Naming) -> Quantity | None:
        """The name's measure, in the variable's unit."""
        note = naming.note
        variable = self._variable
        # Only the untouched text still shows a table's columns.
        is_table = len(naming.group.names) > 1 and note.tidy is not note.text
        text = note.text if is_table else note.tidy
        if variable.unit in ("mm", "cm"):
            text = _with_centimetres(text)
        start, end = note.original(*naming.span) if is_table else naming.span
        quantities = measured(text, start, end, variable.measure, self._phrasing.language, naming.is_term)
        if not quantities:
            return None
        chosen = self._chosen(text, (start, end), quantities)
        written = fold(text[chosen.start : chosen.end + 2])
        if variable.type == "percent" and "%" not in written and (variable.plausible is None or "+" in written):
            return None  # a bare number may be a score
        if is_table:
            return chosen._replace(start=note.in_tidy(chosen.start), end=note.in_tidy(chosen.end))
        return chosen

    def _chosen(self, text: str, name: Span, quantities: list[Quantity]) -> Quantity:
        """The one of a sentence's values that the variable keeps."""
        values = [quantity for quantity in quantities if quantity.is_plausible] or quantities
        if self._variable.keep in ("highest", "lowest"):
            pick = max if self._variable.keep == "highest" else min
            in_pattern = [quantity for quantity in quantities if name[0] <= quantity.start < name[1]]
            return pick(in_pattern or _peers(text, values), key=lambda quantity: quantity.value)
        if len(quantities) > 1 and self._wants_latest:
            return self._latest(text, name, values)
        return quantities[0]

    def _latest(self, text: str, name: Span, values: list[Quantity]) -> Quantity:
        """The 3 of "45 at diagnosis, now 3", and of "45, then 3"."""
        said = recencies(text, name, values, self._phrasing.language)
        latest, *rivals = [value for value, recency in zip(values, said, strict=True) if recency == max(said)]
        for rival in rivals:
            if leads_on(text[latest.end : rival.start], self._phrasing.language):
                latest = rival
        return latest

    def _percent_before(self, naming: Naming) -> ValueReading | None:
        """As in "90% of A" and "90% A, 10% B", but not in "A: 90% B: 10%"."""
        text = naming.text
        group = naming.group
        floor = max(group.floor, group.start - _LEAD)
        lead = self._leads.search(text, floor, group.start)
        if naming.place or not lead or not (percents := self._percents(naming, floor, group.start)):
            return None
        percent = percents[-1]
        opens_clause = not group.floor or self._clause_end.fullmatch(text[group.floor : percent.start].rstrip(" <>"))
        is_whole_clause = opens_clause and len(group.names) == 1 and self._clause_end.match(text, group.end)
        if not (lead["link"] or is_whole_clause):
            return None
        name = (naming.name.start, naming.name.end)
        return _reading(percent, name, self._phrasing.objection(text, name, (percent.start, percent.end)))

    def _percent_after(self, naming: Naming) -> ValueReading | None:
        """The first after the name, which a result may precede: "A: positive, 90%"."""
        text = naming.text
        group = naming.group
        if "%" not in text[group.end : group.limit] or not (percents := self._percents(naming, group.end, group.limit)):
            return None
        first = percents[0]
        if not self._phrasing.links(text[group.end : first.start]) or self._leads_next_name(naming, first):
            return None
        if len(percents) == len(group.names) > 1 and percents[-1].end - first.start < _CELL * len(percents):
            percent = percents[naming.place]  # "A and B: 90% and 10%"
        elif group.shares(naming.place, across_commas=False):
            percent = first
        else:
            return None
        reason = self._phrasing.objection(text, group.span, (first.start, first.end))
        return _reading(percent, (naming.name.start, naming.name.end), reason)

    def _percents(self, naming: Naming, start: int, end: int) -> list[Quantity]:
        low, high = self._variable.plausible or (0, 100)
        return [
            quantity._replace(is_plausible=low <= quantity.value <= high)
            for quantity in find_quantities(naming.note.tidy, self._phrasing.language, start, end)
            if quantity.unit == "%"
        ]

    def _leads_next_name(self, naming: Naming, quantity: Quantity) -> bool:
        """As the percentage does in "A, 10% of B"."""
        if naming.group.limit >= len(naming.text):
            return False
        lead = self._leads.match(naming.text, quantity.end - 1, naming.group.limit)
        return bool(lead and lead["link"])


def _peers(text: str, values: list[Quantity]) -> list[Quantity]:
    """The first value and the others of its list: not the sum in "2 and 3 (sum: 5)", nor the 9 of a scan's "1 9 cm"."""
    first = values[0]
    peers = [first]
    for previous, value in pairwise(values):
        since_first = text[first.end : value.start]
        is_in_brackets = since_first.rfind("(") > since_first.rfind(")")
        if not is_in_brackets and _JOINT.search(text, previous.end, value.start):
            peers.append(value)
    return peers


@lru_cache(maxsize=1)
def _with_centimetres(text: str) -> str:
    """Scans often have "em" for "cm".

    >>> _with_centimetres("a 4.5 em mass")
    'a 4.5 cm mass'
    """
    return _MISREAD_CM.sub("cm", text)


def _reading(quantity: Quantity, name: Span, objection: str) -> ValueReading:
    reason = objection
    if not reason and not quantity.is_plausible:
        reason = IMPOSSIBLE
    if not reason and quantity.comparator:
        reason = BOUND
    return ValueReading(
        start=min(name[0], quantity.start),
        end=max(name[1], quantity.end),
        value=as_text(quantity.value),
        set_aside=reason,
        low=quantity.low,
        comparator=quantity.comparator,
        own_words=(quantity.start, quantity.end),
    )

"""The value of a category beside its name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.kinds.variables.names import NameGroup, Naming
from recipe.kinds.variables.phrasing import Phrasing, expand
from recipe.kinds.variables.reading import LEGEND, NEGATED, ValueReading
from recipe.kinds.variables.variable import Variable
from recipe.text.note import Span
from recipe.text.patterns import Pattern

_BEFORE = 70  # characters
_PERCENT = re.compile(r"[<>]? ?\d[\d.,-]* ?%")
_LEADER = re.compile(r"[ :]*(?:[._] ?){3,}")  # the dots between a field and its answer
_ADJACENT = re.compile(r"(?:[ :)-]|\.{2,})*")


class WrittenValue(NamedTuple):
    start: int
    end: int
    value: str

    @property
    def span(self) -> Span:
        return self.start, self.end


class CategoryReader:
    def __init__(self, variable: Variable, phrasing: Phrasing) -> None:
        self._phrasing = phrasing
        self._after: dict[str, Pattern] = {}
        self._before: dict[str, Pattern] = {}
        for value, choice in variable.values.items():
            if choice.words or choice.after:
                lists = {**phrasing.lists, "_words": expand(choice.words, phrasing.lists)}
                self._after[value] = Pattern([*choice.after, "{_words}"], lists, phrasing.language)
            if choice.before:
                before = [f"(?:{pattern}) ?$" for pattern in choice.before]
                self._before[value] = Pattern(before, phrasing.lists, phrasing.language)
        words = phrasing.words
        counted = "|".join(map(re.escape, sorted(phrasing.counted))) or "(?!)"
        self._next_cell = _cell_joint(phrasing)
        self._next_in_legend = re.compile(rf"[\s|/]*(?:(?:{words.or_}) )?|[ ,;]+(?:[<>]=? ?)?\d[\d+%, -]*[=:] ?")
        self._predicate = re.compile(rf"[ )]*(?:\([^()]{{0,30}}\) ?)?(?::|{words.is_}) ?")
        self._for = re.compile(rf" (?:{words.for_})\b")
        self._for_something = re.compile(rf" (?:{words.for_}) (?:{words.the})?+([a-z]+)")
        self._none_before = re.compile(rf"(?:(?<![\d.,])0|< ?1) ?% (?:{words.share_of})?(?:(?:{counted}) )?\Z")
        self._has_series = bool(variable.series)
        self._found_on = re.compile(rf" (?:{language_for(phrasing.language).specimens.found_on})\b")
        next_item = language_for(phrasing.language).timing.next_item
        joint = rf",|\b(?:{words.contrast}|{next_item})"
        self._next_sample = re.compile(rf"[^.;:\n]{{0,60}}(?:{joint})(?: (?:{words.is_}))? ")
        self._number_after = re.compile(rf" (?:{counted}) ?[:=] ?[<>]?\d")

    def values_in(self, text: str, start: int, end: int) -> list[WrittenValue]:
        return _find(self._after, text, start, end)

    def beside(self, naming: Naming) -> ValueReading | None:
        """The value that leads the name, as in "positive for A", or else the one that follows it."""
        group = naming.group
        leader = _LEADER.match(naming.text, group.end, group.limit)
        after = self.values_in(naming.text, leader.end() if leader else group.end, group.limit)
        before = _find(self._before, naming.text, max(group.floor, group.start - _BEFORE), group.start)
        if before and not (after and self._is_stated(naming, after[0])):
            start = before[0].start
            reason = self._phrasing.objection(naming.text, name=(start, start), value=(start, group.end))
            return ValueReading(start, naming.name.end, before[0].value, reason)
        if after and self._belongs(naming.text, group, after[0]):
            return self._among(naming, after)
        return None

    def in_cell(self, naming: Naming, cell: Span) -> ValueReading | None:
        values = self.values_in(naming.text, *cell)
        if not values:
            return None
        first = values[0]
        is_denied = self._phrasing.ends_in_denial(naming.text[cell[0] : first.start])
        return ValueReading(naming.start, first.end, first.value, NEGATED if is_denied else "")

    def _is_stated(self, naming: Naming, value: WrittenValue) -> bool:
        """Whether a value after the name wins over the words before it: "expression of A and B is negative"."""
        if self._for.match(naming.text, value.end):
            return False
        gap = naming.text[naming.group.end : value.start]
        is_last = naming.place == len(naming.group.names) - 1
        return bool(self._predicate.fullmatch(gap) or (is_last and _ADJACENT.fullmatch(gap)))

    def _belongs(self, text: str, group: NameGroup, value: WrittenValue) -> bool:
        """Whether the first value after the names is theirs."""
        if self._none_before.search(text, max(0, value.start - 16), value.start):
            return False  # "0% positive"
        if self._number_after.match(text, value.end):
            return False  # "positive cells: 0%"
        if not self._phrasing.links(text[group.end : value.start]):
            return False
        if group.limit < len(text):
            of_next_name = _find(self._before, text, value.start, group.limit)
            if of_next_name and of_next_name[0].start == value.start:
                return False  # "A, and negative for B"
        subject = self._for_something.match(text, value.end, group.limit)
        return not subject or subject[1] in self._phrasing.fillers  # not "A: negative for something else"

    def _among(self, naming: Naming, values: list[WrittenValue]) -> ValueReading | None:
        """The name's value, of those that follow its group."""
        text = naming.text
        group = naming.group
        first = values[0]
        reason = self._phrasing.objection(text, group.span, first.span)
        row = _joined_to_first(text, values, self._next_cell)
        if len(row) == len(group.names) > 1:  # "A and B are positive and negative"
            cell = row[naming.place]
            return ValueReading(naming.name.start, cell.end, cell.value, reason)
        if not group.shares(naming.place):
            return None
        listed = _joined_to_first(text, values, self._next_in_legend)
        offered = {value.value for value in listed if not self._for.match(text, value.end)}
        if len(offered) > 1:  # "A: positive / negative"
            reason = LEGEND
        reading = ValueReading(naming.name.start, first.end, first.value, reason)
        if self._has_series and (others := tuple(self._of_other_samples(naming, values))):
            return reading._replace(own_words=first.span, others=others)
        return reading

    def _of_other_samples(self, naming: Naming, values: list[WrittenValue]) -> Iterator[ValueReading]:
        """The later values of "A was positive on the biopsy and negative on the resection"."""
        text = naming.text
        for previous, value in pairwise(values):
            are_placed = self._found_on.match(text, previous.end) and self._found_on.match(text, value.end)
            if not are_placed or not self._next_sample.fullmatch(text, previous.end, value.start):
                return
            reason = self._phrasing.objection(text, naming.group.span, value.span)
            yield ValueReading(naming.name.start, value.end, value.value, reason, own_words=value.span, is_other=True)


def table_row(text: str, header: NameGroup, readers: Sequence[CategoryReader], phrasing: Phrasing) -> list[Span]:
    """The cells under a flattened header, as in "A B C positive 10% negative", if there is one for each name."""
    cells = [WrittenValue(*cell.span(), cell[0]) for cell in _PERCENT.finditer(text, header.end, header.limit)]
    for reader in readers:
        cells += reader.values_in(text, header.end, header.limit)
    joint = _cell_joint(phrasing)
    row = _joined_to_first(text, _longest(cells), joint)
    if len(row) != len(header.names) or not joint.fullmatch(text, header.end, row[0].start):
        return []
    return [cell.span for cell in row]


def _cell_joint(phrasing: Phrasing) -> re.Pattern[str]:
    return re.compile(rf"[\s,;|/]*(?:(?:{phrasing.words.and_}|{phrasing.words.or_}) )?")


def _find(patterns: dict[str, Pattern], text: str, start: int, end: int) -> list[WrittenValue]:
    window = text[start:end].encode("latin-1")
    values = [
        WrittenValue(start + first, start + last, value)
        for value, pattern in patterns.items()
        for first, last in pattern.find(window)
    ]
    return _longest(values)


def _longest(values: list[WrittenValue]) -> list[WrittenValue]:
    """In order, and the first and longest where two overlap."""
    kept: list[WrittenValue] = []
    for value in sorted(values, key=lambda value: (value.start, -value.end)):
        if not kept or value.start >= kept[-1].end:
            kept.append(value)
    return kept


def _joined_to_first(text: str, values: list[WrittenValue], joint: re.Pattern[str]) -> list[WrittenValue]:
    """The first values, as long as only a joint separates them."""
    length = 1
    while length < len(values) and joint.fullmatch(text, values[length - 1].end, values[length].start):
        length += 1
    return values[:length]

"""The value of a count, with its total: beside its name, or within one of its patterns."""

import re

from recipe.kinds.variables.names import Naming
from recipe.kinds.variables.phrasing import Phrasing
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, Reading
from recipe.kinds.variables.settings import Variable

_BRACKETS = re.compile(r"\([^()]*\)")
_FOLLOWS_MORE = re.compile(r"(?<=\d[/.])")
_PART_OF_MORE = re.compile(r"/\w|[.,]\d| ?(?:%|[cm]m\b)")


class CountReader:
    def __init__(self, variable: Variable, phrasing: Phrasing) -> None:
        self._plausible = variable.plausible or (0, float("inf"))
        self._phrasing = phrasing
        words = phrasing.words
        simple = "|".join(sorted(words.numbers, key=len, reverse=True)) or "(?!)"
        units = "|".join(word for word, value in words.numbers.items() if 0 < value < 10)
        compound = rf"(?:{words.tens})[ -](?:(?:{words.and_}) )?(?:{units})"
        whole = rf"(?:(?<![\d#])\d{{1,3}}(?!\d)|\b(?:{compound}|{simple})\b)"
        last_whole = rf"{whole}(?![/%]|[.,]\d)"
        fraction = rf"(?<![\d/.]){whole}(?: \(\d+\))? ?(?:/|{words.out_of}) ?(?:{words.the})?{last_whole}"
        self._number = re.compile(rf"({whole})(?: ?\(\d+\))?")  # "two (2)" is one number
        self._fraction = re.compile(fraction)
        self._fraction_before = re.compile(rf"{fraction}\)? (?:[a-z-]+ ){{0,2}}\Z")
        self._number_after = re.compile(rf" ?[:=] ?{last_whole}(?! ?[cm]m)")

    def beside(self, naming: Naming) -> Reading | None:
        """As in "3 of 12 cores", "cores: 3/12" or "cores: 3"."""
        text = naming.text
        start, end = naming.span
        if before := self._fraction_before.search(text, max(0, start - 50), start):
            return self.within(text, before.start(), end, "fraction")
        after = self._fraction.search(text, end, end + 80)
        if not (after and self._phrasing.links(text[end : after.start()])):
            after = self._number_after.match(text, end)
        if not after or not (reading := self.within(text, *after.span(), "fraction")):
            return None
        objection = self._phrasing.objection(text, naming.span, after.span())
        return reading._replace(start=start, set_aside=objection or reading.set_aside)

    def within(self, text: str, start: int, end: int, form: str) -> Reading | None:
        """From the numbers of a span, which has one of the COUNT_FORMS.

        >>> from recipe.kinds.variables.settings import VariablesRecipe
        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> reader = CountReader(Variable(type="count", terms=["core"]), english)
        >>> reading = reader.within("of twenty-two cores, three (3) are involved", 0, 43, "total_first")
        >>> reading.value, reading.total
        ('3', 22)
        >>> reader.within("seen 3/12/2020", 0, 9, "fraction") is None
        True
        """
        if form == "some":
            return Reading(start, end, "1", BOUND, comparator=">=")
        fractions = list(self._fraction.finditer(text, start, end))
        span = fractions[-1].span() if fractions and form != "total_first" else (start, end)
        written = list(self._number.finditer(text, *span))
        if written and (_FOLLOWS_MORE.match(text, written[0].start()) or _PART_OF_MORE.match(text, written[-1].end())):
            return None  # a date or a measure
        numbers = [self._value_of(number[1]) for number in written]
        if form == "added":
            outside_brackets = self._number.findall(_BRACKETS.sub(" ", text[start:end]))
            numbers = [sum(map(self._value_of, outside_brackets))]
        elif form == "none":
            numbers = [0, *numbers[-1:]]
        elif form == "total_first":
            numbers = numbers[-1:] + numbers[:1]
        if not numbers:
            return None
        count = numbers[0]
        total = numbers[1] if len(numbers) > 1 else None
        low, high = self._plausible
        is_possible = low <= count <= high and (total is None or count <= total)
        reason = "" if is_possible else IMPOSSIBLE
        return Reading(start, end, str(count), reason, total=total, is_overall=form in ("overall", "added"))

    def _value_of(self, number: str) -> int:
        if number.isdigit():
            return int(number)
        return sum(self._phrasing.words.numbers.get(word, 0) for word in re.split("[ -]", number))

"""The value of a count, with its total: beside its name, or within one of its patterns."""

import re

from recipe.kinds.variables.names import Naming
from recipe.kinds.variables.phrasing import Phrasing, clause_around
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, ValueReading
from recipe.kinds.variables.tallies import TallyReader, ToldCount, WholeNumbers
from recipe.kinds.variables.variable import Variable

_BRACKETS = re.compile(r"\([^()]*\)")
_FOLLOWS_MORE = re.compile(r"(?<=\d[/.])")
_PART_OF_MORE = re.compile(r"/\w|[.,]\d| ?(?:%|[cm]m\b)")
_DAY_AND_MONTH = re.compile(r"0?[1-9]\d?/\d\d?")
_DATE_LEAD = 30  # characters
_NUMBERED_LEAD = 12
_NEXT_FRACTION = re.compile(
    r"(?P<gap>(?:[^:(/]|\([^()/]{0,30}\)){0,130}?)\( ?(?P<count>\d\d?|o) ?/ ?(?P<total>\d{1,3}) ?\)"
)
_BREAKDOWN = re.compile(r"\.?\s?\((?:[^()/]{0,60}/){2,12}[^()/]{0,60}\)")  # "(left 1/4, right 2/6)"
_NEXT_STATEMENT = re.compile(r"[.;]\s|\n-|\d\)")


class CountReader:
    def __init__(self, variable: Variable, phrasing: Phrasing) -> None:
        self._plausible = variable.plausible or (0, float("inf"))
        self._phrasing = phrasing
        words = phrasing.words
        self._numbers = WholeNumbers(words)
        self._tallies = TallyReader(words)
        whole = self._numbers.pattern
        last_whole = rf"{whole}(?![/%]|[.,]\d)"
        fraction = rf"(?<![\d/.]){whole}(?: ?\(\d+\))?\s?(?:/|{words.out_of})\s?(?:{words.the})?{last_whole}"
        self._number = re.compile(rf"({whole})(?: ?\(\d+\))?")  # "two (2)" is one number
        self._fraction = re.compile(fraction)
        self._fraction_before = re.compile(rf"{fraction}\)? (?:[a-z-]+ ){{0,2}}\Z")
        self._fraction_around = re.compile(rf"{whole} (?:[a-z-]+ ){{0,2}}\Z")
        self._total_after = re.compile(rf"(?: [a-z-]+){{0,3}}? (?:{words.out_of}) (?:{words.the})?{last_whole}")
        self._number_after = re.compile(rf" ?[:=] ?{last_whole}(?![a-z]| ?[cm]m)")
        self._date_lead = re.compile(rf"\b(?:{words.date_lead})[ :]+\Z")
        self._numbered = re.compile(rf"\b(?:{words.numbered})s?\s\Z")
        self._procedure = re.compile(rf"\b(?:{words.procedure}) \Z")
        self._affected = re.compile(rf"\b(?:{words.spared})\b|\b(?P<affected>{words.affected})\b")
        self._spared = re.compile(rf"\b(?:{words.spared})\b")
        word = rf"(?!(?:{words.affected}|{words.contrast})\b)[a-z-]+"
        self._spared_after = re.compile(rf"(?: \(\d+\))?(?: {word}){{0,5}}?(?P<pause>[),:]* \(?)(?:{words.spared})\b")
        self._spared_before = re.compile(rf"\b(?:{words.spared})(?: {word}){{0,4}}(?P<pause> ?[:=(]? ?)\Z")

    def beside(self, naming: Naming) -> ValueReading | None:
        """As in "3 of 12 cores", "cores: 3/12", "cores: 12 examined, 3 positive" or "cores: 3"."""
        text = naming.text
        start, end = naming.span
        counts_spared = bool(self._spared.search(text, start, end))  # as "benign cores" does
        if before := self._fraction_before.search(text, max(0, start - 50), start):
            return self.within(text, before.start(), end, "fraction", counts_spared)
        before = self._fraction_around.search(text, max(0, start - 50), start)
        if before and (after := self._total_after.match(text, end)):
            return self.within(text, before.start(), after.end(), "fraction", counts_spared)
        after = self._fraction.search(text, end, end + 80)
        if not (after and self._phrasing.links(self._affected.sub("", text[end : after.start()]))):
            if tally := self._tallies.around(text, naming.span):
                return self._told(text, tally)
            after = self._number_after.match(text, end)
        if not after or not (reading := self.within(text, *after.span(), "fraction", counts_spared)):
            return None
        objection = self._phrasing.objection(text, naming.span, after.span())
        return reading._replace(start=start, set_aside=objection or reading.set_aside)

    def within(self, text: str, start: int, end: int, form: str, counts_spared: bool = False) -> ValueReading | None:
        """From the numbers of a span, which has one of the COUNT_FORMS.

        >>> from recipe.kinds.variables.settings import VariablesRecipe
        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> reader = CountReader(Variable(type="count", terms=["core"]), english)
        >>> reading = reader.within("of twenty-two cores, three (3) are involved", 0, 43, "total_first")
        >>> reading.value, reading.total
        ('3', 22)
        >>> reader.within("cores: 11/12 negative", 0, 12, "fraction").value
        '1'
        >>> reader.within("cores taken on 3/12", 0, 19, "fraction") is None
        True
        """
        if form == "some":
            states = list(self._affected.finditer(text, start, end))
            if states and not states[-1]["affected"]:
                return None  # "the node shows no metastasis"
            return ValueReading(start, end, "1", BOUND, comparator=">=")
        reading = self._from_numbers(text, start, end, form, counts_spared)
        if not reading or form == "added":
            return reading
        if breakdown := _BREAKDOWN.match(text, end):
            return reading._replace(end=breakdown.end())
        return self._restated(text, reading) or reading

    def _restated(self, text: str, reading: ValueReading) -> ValueReading | None:
        """A count and the fraction that repeats it are one, as in "two cores are positive (2/12)"."""
        fraction = _NEXT_FRACTION.match(text, reading.end)
        if not fraction or text.startswith(")", reading.end - 1) or text.startswith(")", reading.end):
            return None
        count = self._numbers.value_of(fraction["count"])
        total = int(fraction["total"])
        if reading.value == "0" and count == total:
            count = 0  # "no tumor (3/3)"
        if str(count) != reading.value:
            return None
        is_apart = _NEXT_STATEMENT.search(fraction["gap"]) or self._number.search(fraction["gap"])
        if is_apart and reading.total not in (None, total):
            return None
        return self._reading(reading.start, fraction.end(), count, total)._replace(is_overall=reading.is_overall)

    def _from_numbers(self, text: str, start: int, end: int, form: str, counts_spared: bool) -> ValueReading | None:
        fractions = list(self._fraction.finditer(text, start, end))
        span = fractions[-1].span() if fractions and form != "total_first" else (start, end)
        written = list(self._number.finditer(text, *span))
        if written and not fractions and self._is_numbered(text, written[0].start()):
            written = written[1:]
        if written and self._is_no_count(text, written[0].start(), written[-1].end()):
            return None
        numbers = [self._numbers.value_of(number[1]) for number in written]
        if form == "added":
            outside_brackets = self._number.findall(_BRACKETS.sub(" ", text[start:end]))
            numbers = [sum(map(self._numbers.value_of, outside_brackets))]
        elif form == "total_first":
            numbers = numbers[-1:] + numbers[:1]
        elif form == "none" and not fractions:
            numbers = [0, *numbers[-1:]]
        elif len(numbers) > 1 and not counts_spared and self._is_of_spared(text, written, *numbers[:2]):
            numbers = [numbers[1] - numbers[0], numbers[1]]
        elif form == "none":
            numbers = [0, *numbers[-1:]]
        if not numbers:
            return None
        total = numbers[1] if len(numbers) > 1 else None
        return self._reading(start, end, numbers[0], total)._replace(is_overall=form in ("overall", "added"))

    def _told(self, text: str, tally: ToldCount) -> ValueReading | None:
        if tally.affected is None:
            return None
        reading = self._reading(tally.start, tally.end, tally.affected, tally.total)
        span = (tally.start, tally.end)
        return reading._replace(set_aside=self._phrasing.objection(text, span, span) or reading.set_aside)

    def _reading(self, start: int, end: int, count: int, total: int | None) -> ValueReading:
        low, high = self._plausible
        is_possible = low <= count <= high and (total is None or count <= total)
        return ValueReading(start, end, str(count), "" if is_possible else IMPOSSIBLE, total=total)

    def _is_numbered(self, text: str, start: int) -> bool:
        """Whether the number there names a thing, as in "level 2 nodes"."""
        return bool(self._numbered.search(text, max(0, start - _NUMBERED_LEAD), start))

    def _is_no_count(self, text: str, start: int, end: int) -> bool:
        """Whether the numbers there are a date or a measure."""
        if _FOLLOWS_MORE.match(text, start) or _PART_OF_MORE.match(text, end):
            return True
        if not _DAY_AND_MONTH.fullmatch(text, start, end):
            return False
        if text[start] == "0" and not self._affected.search(text, *clause_around(text, start)):
            return True
        floor = max(0, start - _DATE_LEAD)
        if self._procedure.search(text, floor, start) and not self._affected.match(text, end + 1):
            return True
        return bool(self._date_lead.search(text, floor, start))

    def _is_of_spared(self, text: str, written: list[re.Match[str]], count: int, total: int) -> bool:
        """Whether a fraction counts what is not affected, as in "11/12 negative". But "0/12, negative" is still 0.

        Words that a pause parts from it speak of all the things, so they decide only a fraction such as 3/3.
        """
        if not 0 < count <= total:
            return False
        start = written[0].start()
        lead = text[clause_around(text, start)[0] : start].rpartition("\n")[2]
        states = list(self._affected.finditer(lead + text[start : written[1].end()]))
        if states and states[-1]["affected"]:
            return False
        if self._spared.search(text, start, written[1].start()):
            return True  # "8 negative cores of 10"
        if after := self._spared_after.match(text, written[1].end()):
            return after["pause"].strip(" (") == "" or count == total
        before = self._spared_before.search(lead)
        return bool(before and ("(" not in before["pause"] or count == total))

"""The value of a number, a percentage or a count."""

import re

from recipe.kinds.variables.names import Group, links, objection
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, Reading, as_text
from recipe.kinds.variables.settings import Variable
from recipe.kinds.variables.wording import NUMBER_WORDS
from recipe.text.quantities import Quantity, find_quantities

_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_UNITS = "|".join(word for word, value in NUMBER_WORDS.items() if 0 < value < 10)
_WHOLE = (
    rf"(?:(?<![\d#])\d{{1,3}}(?!\d)|\b(?:(?:twenty|thirty|forty|vingt|trente|dix)[ -](?:et )?(?:{_UNITS})|{_WORD})\b)"
)
_NUMBER = re.compile(rf"({_WHOLE})(?: ?\(\d+\))?")  # "two (2)" is one number
_FRACTION = rf"(?<![\d/.]){_WHOLE}(?: \(\d+\))? ?(?:/|(?:out )?of|sur) ?(?:the |les )?{_WHOLE}(?![/%]|[.,]\d)"
_FRACTION_AFTER = re.compile(_FRACTION)
_FRACTION_BEFORE = re.compile(rf"{_FRACTION}\)? (?:[a-z-]+ ){{0,2}}\Z")
_ALONE_AFTER = re.compile(rf" ?[:=] ?{_WHOLE}(?![/%]|[.,]\d| ?[cm]m)")
_BRACKETS = re.compile(r"\([^()]*\)")
_FOLLOWS_MORE = re.compile(r"(?<=\d[/.])")
_PART_OF_MORE = re.compile(r"/\w|[.,]\d| ?(?:%|[cm]m\b)")
_LEADS = re.compile(r"% ?(?P<link>(?:des?|of|pour|for) (?:l[ae]s? |l'|the )?|d')?\Z")
_CLAUSE_ENDS = re.compile(r" ?(?:[,;.]|\b(?:et|and)\b|\Z)")
_LEAD = 30  # characters


def from_quantity(found: Quantity, name_start: int, name_end: int, reason: str) -> Reading:
    reason = reason or (IMPOSSIBLE if not found.is_plausible else BOUND if found.comparator else "")
    span = min(name_start, found.start), max(name_end, found.end)
    return Reading(*span, as_text(found.value), reason, found.low, found.comparator)


def read_percent(
    text: str, tidy: str, group: Group, place: int, variable: Variable, language: str, fillers: frozenset[str]
) -> Reading | None:
    """The one that leads the name, or else the first after it, which a result may precede: "positive, 90%"."""
    if place == 0 and (leading := _leading_percent(text, tidy, group, language)):
        name = group.names[0]
        reason = objection(text, name.start, name.end, leading.start, leading.end)
        return from_percent(leading, name.start, name.end, variable, reason)
    if "%" not in text[group.end : group.limit]:
        return None
    found = [own for own in find_quantities(tidy, language, group.end, group.limit) if own.unit == "%"]
    if not found or not links(text[group.end : found[0].start], fillers):
        return None
    if leads_the_next(text, group, found[0].end):
        return None
    is_row = len(found) == len(group.names) > 1 and found[-1].end - found[0].start < 12 * len(found)
    if not (is_row or group.shares(place, across_commas=False)):
        return None
    own, name = found[place if is_row else 0], group.names[place]
    reason = objection(text, group.start, group.end, found[0].start, found[0].end)
    return from_percent(own, name.start, name.end, variable, reason)


def _leading_percent(text: str, tidy: str, group: Group, language: str) -> Quantity | None:
    """As in "90% of A" and "90% A, 10% B", but not in "A: 90% B: 10%"."""
    floor = max(group.floor, group.start - _LEAD)
    lead = _LEADS.search(text, floor, group.start)
    found = [own for own in find_quantities(tidy, language, floor, group.start) if own.unit == "%"] if lead else []
    if not lead or not found:
        return None
    is_free = not group.floor or _CLAUSE_ENDS.fullmatch(text[group.floor : found[-1].start].rstrip(" <>"))
    is_clause = is_free and len(group.names) == 1 and _CLAUSE_ENDS.match(text, group.end)
    return found[-1] if lead["link"] or is_clause else None


def leads_the_next(text: str, group: Group, end: int) -> bool:
    """Whether the percentage that ends there is the next name's, as in "A, 10% of B"."""
    lead = _LEADS.match(text, end - 1, group.limit) if group.limit < len(text) else None
    return bool(lead and lead["link"])


def from_percent(found: Quantity, name_start: int, name_end: int, variable: Variable, reason: str) -> Reading:
    low, high = variable.measure.plausible or (0, 100)
    return from_quantity(found._replace(is_plausible=low <= found.value <= high), name_start, name_end, reason)


def count_beside(text: str, start: int, end: int, variable: Variable, fillers: frozenset[str]) -> Reading | None:
    """For a name: "3 of 12 cores", "cores: 3/12" or "cores: 3"."""
    if found := _FRACTION_BEFORE.search(text, max(0, start - 50), start):
        return read_count(text, found.start(), end, "fraction", variable)
    found = _FRACTION_AFTER.search(text, end, end + 80)
    if not (found and links(text[end : found.start()], fillers)):
        found = _ALONE_AFTER.match(text, end)
    if found and (reading := read_count(text, *found.span(), "fraction", variable)):
        return reading._replace(start=start, set_aside=objection(text, start, end, *found.span()) or reading.set_aside)
    return None


def read_count(text: str, start: int, end: int, form: str, variable: Variable) -> Reading | None:
    """From the numbers within a span, which has one of the forms of a count."""
    if form == "some":
        return Reading(start, end, "1", BOUND, comparator=">=")
    fractions = list(_FRACTION_AFTER.finditer(text, start, end)) if form != "total_first" else []
    found = list(_NUMBER.finditer(text, *(fractions[-1].span() if fractions else (start, end))))
    if found and (_PART_OF_MORE.match(text, found[-1].end()) or _FOLLOWS_MORE.match(text, found[0].start())):
        return None  # a date or a measure
    numbers = [_whole(number[1]) for number in found]
    if form == "added":
        numbers = [sum(map(_whole, _NUMBER.findall(_BRACKETS.sub(" ", text[start:end]))))]
    elif form == "none":
        numbers = [0, *numbers[-1:]]
    elif form == "total_first":
        numbers = numbers[-1:] + numbers[:1]
    if not numbers:
        return None
    count, total = numbers[0], numbers[1] if len(numbers) > 1 else None
    low, high = variable.plausible or (0, float("inf"))
    is_possible = low <= count <= high and (total is None or count <= total)
    is_overall = form in ("overall", "added")
    return Reading(start, end, str(count), "" if is_possible else IMPOSSIBLE, total=total, is_overall=is_overall)


def _whole(written: str) -> int:
    return int(written) if written.isdigit() else sum(NUMBER_WORDS.get(word, 0) for word in re.split("[ -]", written))

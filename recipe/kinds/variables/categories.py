"""The value of a category beside its name."""

import re
from collections.abc import Mapping, Sequence

from recipe.kinds.variables.names import Group, links, objection
from recipe.kinds.variables.reading import Reading
from recipe.kinds.variables.settings import Variable
from recipe.text.note import Span
from recipe.text.patterns import Pattern

_BEFORE = 70
_NEXT_CELL = re.compile(r"[\s,;|/]*(?:(?:and|or|et|ou) )?")
_NEXT_IN_A_LEGEND = re.compile(r"[\s|/]*(?:(?:or|ou) )?|[ ,;]+(?:[<>]=? ?)?\d[\d+%, -]*[=:] ?")
_PERCENT = re.compile(r"[<>]? ?\d[\d.,-]* ?%")
_ADJACENT = re.compile(r"(?:[ :)-]|\.{2,})*")
_PREDICATE = re.compile(r"[ )]*(?:\([^()]{0,30}\) ?)?(?::|is|are|was|were|est|sont|etai(?:en)?t|s'est revelee?) ?")
_OPENS_A_PHRASE = re.compile(r" (?:for|pour)\b")
_SUBJECT = re.compile(r" (?:for|pour) (?:the |l[ae]s? |l')?+([a-z]+)")
_NONE_OF = re.compile(r"(?:(?<![\d.,])0|< ?1) ?% (?:of )?(?:cells )?\Z")
_AS_LABEL = re.compile(r" (?:cells|nuclei) ?[:=] ?[<>]?\d")

Found = tuple[int, int, str]


def expand(terms: Sequence[str], lists: Mapping[str, Sequence[str]]) -> list[str]:
    """Without references to lists, and with each synonym apart."""
    listed = [own for term in terms for own in (lists[term[1:-1]] if term.startswith("{") else term.split("|"))]
    return [term.strip() for term in listed]


class CategoryReader:
    def __init__(self, variable: Variable, lists: Mapping[str, Sequence[str]], fillers: frozenset[str]) -> None:
        self._fillers = fillers
        self._after: dict[str, Pattern] = {}
        self._before: dict[str, Pattern] = {}
        for value, choice in variable.values.items():
            if choice.words or choice.after:
                own = {**lists, "_words": expand(choice.words, lists)}
                self._after[value] = Pattern([*choice.after, "{_words}"], own)
            if choice.before:
                self._before[value] = Pattern([f"(?:{pattern}) ?$" for pattern in choice.before], lists)

    def values_in(self, text: str, start: int, end: int) -> list[Found]:
        return _find(self._after, text, start, end)

    def read(self, text: str, group: Group, place: int) -> Reading | None:
        """`text` is folded."""
        name, is_last = group.names[place], place == len(group.names) - 1
        after = _find(self._after, text, group.end, group.limit)
        before = _find(self._before, text, max(group.floor, group.start - _BEFORE), group.start)
        is_adjacent = after and _ADJACENT.fullmatch(text, group.end, after[0][0])
        is_stated = after and _PREDICATE.fullmatch(text, group.end, after[0][0])  # "expression of A and B is negative"
        if before and not ((is_stated or (is_last and is_adjacent)) and not _OPENS_A_PHRASE.match(text, after[0][1])):
            start, end, value = before[0]
            return Reading(start, name.end, value, objection(text, start, start, start, group.end))
        if after and _labels_a_number(text, *after[0][:2]):
            return None
        if not after or not links(text[group.end : after[0][0]], self._fillers):
            return None
        of_next = _find(self._before, text, after[0][0], group.limit) if group.limit < len(text) else []
        if of_next and of_next[0][0] == after[0][0]:
            return None  # "A, and negative for B"
        if (subject := _SUBJECT.match(text, after[0][1], group.limit)) and subject[1] not in self._fillers:
            return None  # "A: negative for something else"
        row = _run(text, after, _NEXT_CELL)
        if len(row) == len(group.names) > 1:  # "A and B are positive and negative"
            reason = objection(text, group.start, group.end, *row[0][:2])
            return Reading(name.start, *row[place][1:], reason)
        if not group.shares(place):
            return None
        start, end, value = after[0]
        offered = {
            found[2] for found in _run(text, after, _NEXT_IN_A_LEGEND) if not _OPENS_A_PHRASE.match(text, found[1])
        }
        reason = "legend" if len(offered) > 1 else objection(text, group.start, group.end, start, end)
        return Reading(name.start, end, value, reason)


def _labels_a_number(text: str, start: int, end: int) -> bool:
    """As the word does in "0% positive" and in "percent positive cells: 0%"."""
    return bool(_NONE_OF.search(text, max(0, start - 16), start) or _AS_LABEL.match(text, end))


def table_row(text: str, group: Group, readers: Sequence[CategoryReader]) -> list[Span]:
    """The cells under a flattened header, if there is one for each name."""
    found = [(*cell.span(), "") for cell in _PERCENT.finditer(text, group.end, group.limit)]
    found += [cell for reader in readers for cell in reader.values_in(text, group.end, group.limit)]
    row = _run(text, _longest(found), _NEXT_CELL)
    is_row = len(row) == len(group.names) and _NEXT_CELL.fullmatch(text, group.end, row[0][0])
    return [cell[:2] for cell in row] if is_row else []


def _find(patterns: dict[str, Pattern], text: str, start: int, end: int) -> list[Found]:
    window = text[start:end].encode("latin-1")
    spans = ((span, value) for value, own in patterns.items() for span in own.find(window))
    return _longest([(start + first, start + last, value) for (first, last), value in spans])


def _longest(found: list[Found]) -> list[Found]:
    """In order, and the first and longest where two overlap."""
    kept: list[Found] = []
    for own in sorted(found, key=lambda own: (own[0], -own[1])):
        if not kept or own[0] >= kept[-1][1]:
            kept.append(own)
    return kept


def _run(text: str, found: list[Found], joint: re.Pattern[str]) -> list[Found]:
    """The first values, as long as only a joint separates them."""
    length = 1
    while length < len(found) and joint.fullmatch(text, found[length - 1][1], found[length][0]):
        length += 1
    return found[:length]

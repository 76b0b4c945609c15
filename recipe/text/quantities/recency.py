"""Which of a measure's values the words around them make the latest."""

import re
from enum import IntEnum
from functools import cache

from recipe.core.language import language_for
from recipe.text.fold import plain
from recipe.text.note import Span
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.grammar import grammar_for

_REACH = 60  # characters either side


class Recency(IntEnum):
    ORIGINAL = -2  # "at diagnosis"
    EARLIER = -1  # "previously", "on admission"
    UNSAID = 0
    LATEST = 1  # "currently"


class _Cues:
    def __init__(self, language: str) -> None:
        wording = language_for(language).quantities
        self.turn = re.compile(rf"[,;\n]|\.(?!\d)|->|\b(?:{wording.turns})\b")
        self.onwards = re.compile(rf"\b(?:{wording.to}|{wording.from_})\b|\(")
        self.compared = re.compile(rf"\b(?:{wording.compared_with})\W{{0,3}}\Z")
        self.replaced = re.compile(rf"[^.\d]*\b(?:{wording.unnumbered})\b")
        self.by_recency = {
            Recency.ORIGINAL: re.compile(rf"\b(?:{wording.original})\b"),
            Recency.EARLIER: re.compile(rf"\b(?:{wording.earlier})\b"),
            Recency.LATEST: re.compile(rf"\b(?:{wording.latest})\b"),
        }


_cues_for = cache(_Cues)


def recencies(text: str, name: Span, values: list[Quantity], language: str) -> list[Recency]:
    """How recent each of the name's values is said to be, in its own clause.

    >>> from recipe.text.quantities.finder import find_quantities
    >>> text = "ECOG 3 today, up from 2, and 0 at diagnosis"
    >>> [recency.name for recency in recencies(text, (0, 4), find_quantities(text, "en"), "en")]
    ['LATEST', 'EARLIER', 'ORIGINAL']
    """
    cues = _cues_for(language)
    floors = [name[0] - _REACH, *(value.end for value in values)]
    limits = [*(value.start for value in values[1:]), len(text)]
    said = []
    for place, value in enumerate(values):
        before = plain(text[max(0, floors[place], value.start - 2 * _REACH) : value.start])
        after = plain(text[value.end : min(limits[place], value.end + _REACH)])
        *earlier_clauses, lead = cues.turn.split(before)
        if place and not earlier_clauses:  # the words between two values are the first's, up to a "to" or a bracket
            lead = "".join(cues.onwards.split(lead, maxsplit=1)[1:])
        elif (
            not place
            and earlier_clauses
            and before[-len(lead) - 1] == ","
            and not _has_other_words(earlier_clauses[-1])
        ):
            lead = f"{earlier_clauses[-1]} {lead}"  # "Currently, ECOG 3"
        tail = cues.turn.split(after)[0]
        if place + 1 < len(values):
            tail = cues.onwards.split(tail)[0]
        recency = _stated(lead, cues) or _stated(tail, cues)
        if place and not recency and cues.compared.search(before):
            recency = Recency.EARLIER
        said.append(recency)
    return said


def _has_other_words(clause: str) -> bool:
    return len(clause.split()) > 3 or any(map(str.isdigit, clause))


def _stated(words: str, cues: _Cues) -> Recency:
    """What the last cue in these words says."""
    stated = [(cue.end(), recency) for recency, pattern in cues.by_recency.items() for cue in pattern.finditer(words)]
    return min(stated, key=lambda cue: (-cue[0], cue[1]))[1] if stated else Recency.UNSAID


def is_aside(text: str, name_start: int, value: Quantity, following: Quantity, language: str) -> bool:
    """Whether the next value is given for comparison, and any date is its own: "LVEF 55% (30% in 2019)"."""
    between = plain(text[value.end : following.start])
    if "(" not in between and not _cues_for(language).compared.search(between):
        return False
    return not grammar_for(language).when.search(text, max(0, name_start - _REACH // 2), following.start)


def is_replaced_by_words(text: str, value: Quantity, language: str) -> bool:
    """Whether the sentence goes on to a later result that has no number: "PSA 45 at first, now undetectable"."""
    return _cues_for(language).replaced.match(plain(text[value.end : value.end + _REACH])) is not None

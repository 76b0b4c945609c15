"""Chooses the date in the text that a relative date counts from."""

import re
from itertools import chain

from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page

_REACH = 700  # characters
_CANDIDATES = 12
_STEM = 6  # letters


def is_birth(page: Page, mention: Mention) -> bool:
    return not page.wording.births.isdisjoint(page.words_before(mention.start)[-3:])


def same_sentence(page: Page, first: Mention, second: Mention) -> bool:
    return page.sentence(first.start, first.end)[1] > second.start


def opens_sentence(page: Page, mention: Mention) -> bool:
    return mention.start - page.sentence(mention.start, mention.end)[0] < 5


def previous_anchor(page: Page, index: int) -> Mention | None:
    """The date just before. One that could not be placed ("a few days later") breaks the chain."""
    mention = page.mentions[index]
    for other in reversed(page.mentions[max(0, index - _CANDIDATES) : index]):
        if other.doubtful and not other.when:
            continue
        if not other.when or mention.start - other.end > _REACH:
            return None
        return other if not is_birth(page, other) or same_sentence(page, other, mention) else None
    return None


def event_anchor(page: Page, index: int, event: tuple[str, ...]) -> Mention | None:
    """The nearest date whose clause names the event, by the same stem or by one of its other names."""
    name = " ".join(event[:3])
    known = [(match.start(), names) for names in page.wording.same_events if (match := names.search(name))]
    if known:
        return _named_by(page, index, min(known, key=lambda pair: pair[0])[1])
    if event and len(event[0]) > 2:
        return _named_by(page, index, re.compile(rf"\b{event[0][:_STEM]}"))
    return None


def day_zero(page: Page, index: int) -> Mention | None:
    """J+3 counts from the surgery, or else from the last date written out; never from an earlier J+1."""
    mention = page.mentions[index]
    surgery = _named_by(page, index, page.wording.same_events[0])
    if surgery and abs(mention.start - surgery.end) < _REACH and surgery.precision == "day":
        return surgery
    for other in reversed(page.mentions[max(0, index - _CANDIDATES) : index]):
        if not (other.shift and other.shift.anchor == "day zero"):
            # In "seen on 3/20, POD 3", the count describes the date beside it.
            is_the_same_day = mention.start - other.end < 3 and "+" not in page.folded[mention.start : mention.end]
            is_near = mention.start - other.end < _REACH
            return other if other.when and is_near and not is_the_same_day and not is_birth(page, other) else None
    return None


def _named_by(page: Page, index: int, names: re.Pattern[str]) -> Mention | None:
    mentions = page.mentions
    before = range(index - 1, max(-1, index - _CANDIDATES - 1), -1)
    for candidate in chain(before, range(index + 1, min(len(mentions), index + 3))):
        other = mentions[candidate]
        if other.when and not (other.shift and other.shift.anchor in ("event", "day zero")):
            clause = _clause(page, candidate)
            if names.search(clause) and names.search(page.wording.not_the_event.sub(" ", clause)):
                return other
    return None


def _clause(page: Page, index: int) -> str:
    """The part of its sentence that belongs to this date rather than to those beside it."""
    mentions = page.mentions
    link = page.grammar.link
    first = index
    while first > max(0, index - _CANDIDATES) and link.fullmatch(
        page.folded, mentions[first - 1].end, mentions[first].start
    ):
        first -= 1  # the dates of a list share their clause
    start, end = page.sentence(mentions[first].start, mentions[index].end)
    if first and mentions[first - 1].end > start:
        start = _border(page, mentions[first - 1], mentions[first])
    if index + 1 < len(mentions) and mentions[index + 1].start < end:
        end = _border(page, mentions[index], mentions[index + 1])
    return page.folded[start:end]


def _border(page: Page, left: Mention, right: Mention) -> int:
    breaks = [mark.start() for mark in page.wording.clause_break.finditer(page.folded, left.end, right.start)]
    if breaks and len(page.folded[breaks[-1] : right.start].strip(" ,")) < 3:
        return breaks[0]  # "...was vaccinated with MMR, lot 12, on 3/14": the clause is all before its date
    if breaks and breaks[-1] > left.end:
        return breaks[-1]
    return right.start if opens_sentence(page, left) else left.end

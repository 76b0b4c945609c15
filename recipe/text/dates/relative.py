"""Dates written as a distance from the note, from the date before, or from an event."""

import re

from recipe.core.wording.dates import Shift
from recipe.core.wording.notation import LETTERS
from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page
from recipe.text.words import WORD

_EVENT_NAME = re.compile(rf"[{LETTERS}\d '\n#-]{{0,60}}")
_VAGUE = Shift("previous", None)


def read_phrase(page: Page, start: int, end: int, shift: Shift) -> None:
    """A set phrase: "hier", "the next morning", "last Tuesday"."""
    folded = page.folded
    wording = page.wording
    if shift.anchor != "note" or shift.unit == "weekday":
        habit = wording.habit.search(folded, max(0, start - 20), start)
        if shift.unit == "weekday":
            listed = page.grammar.link.match(folded, end)
            following = wording.phrases.get(page.next_word(listed.end())) if listed else None
            if habit or (following and following.unit == "weekday") or page.grammar.date_follows.match(folded, end):
                return
            if page.mentions and start - page.last_end() < 4 and "." not in folded[page.last_end() : start]:
                return  # 3/14 (Tuesday)
        elif habit and shift.unit != "day" and shift.amount:
            return
    if shift.anchor == "event":
        shift = _from_event(page, end, shift)
    elif shift.anchor == "previous" and (link := wording.event_link.match(folded, end)):
        shift = _from_event(page, link.end(), shift)
    if shift.unit in ("month", "year") and page.mentions and _completes(page, start):
        page.mentions[-1].end, page.mentions[-1].shift = end, shift
        return
    page.add(Mention(start, end, shift=shift))


def _completes(page: Page, start: int) -> bool:
    """Whether the phrase gives the year of the date just before it: "March of last year"."""
    last = page.mentions[-1]
    return bool(last.month and not last.year and page.grammar.to_named_year.fullmatch(page.folded, last.end, start))


def read_count_forward(page: Page, start: int, end: int, shift: Shift) -> None:
    """A count after its marker: "il y a 3 jours", "in two weeks"."""
    counted = page.grammar.count_forward.match(page.folded, end)
    if counted is None:
        return
    direction = shift.amount or 0
    if direction > 0 and shift.anchor == "note":
        sentence = page.folded[page.sentence(start, start)[0] : start]
        clause = page.wording.clause_break.split(sentence)[-1]
        if page.wording.narrated.search(clause) or page.folded.startswith(page.wording.age_endings, counted.end()):
            return
    unit = page.wording.time_units[counted["unit"]]
    amount = direction * page.grammar.number(counted["count"])
    page.add(Mention(start, counted.end(), shift=Shift(shift.anchor, amount, unit)))


def read_count_back(page: Page, start: int) -> None:
    """A count before its marker: "3 days ago", "trois jours après la biopsie". `start` is where the unit starts."""
    folded = page.folded
    wording = page.wording
    tail = page.grammar.unit_and_marker.match(folded, start)
    if tail is None:
        return
    shift = wording.count_after[" ".join(WORD.findall(tail["marker"]))]
    unit = wording.time_units[tail["unit"]]
    counted = page.grammar.count_back.search(folded, max(page.last_end(), start - 24), start)
    if counted and wording.duration.search(folded, max(0, counted.start() - 24), counted.start()):
        counted = None
    if counted is None:
        if unit != "hour" and shift.anchor == "previous":
            page.add(Mention(start, tail.end(), shift=_VAGUE))
        return
    count = page.grammar.number(counted["count"])
    if unit == "hour" and count % 24:
        return
    shift = shift._replace(amount=count * (shift.amount or 0), unit=unit)
    if shift.anchor == "event" and not shift.event:
        shift = _from_event(page, tail.end(), shift)
    page.add(Mention(counted.start(), tail.end(), shift=shift))


def _from_event(page: Page, position: int, shift: Shift) -> Shift:
    """Count from the event named at `position`, or from the date before when none is named."""
    named = _EVENT_NAME.match(page.folded, position)
    event: list[str] = []
    for word in WORD.findall(named[0] if named else "")[:6]:
        if word in page.wording.event_ends:
            break
        event.append(word)
    if not event:
        return shift._replace(anchor="previous")
    return shift._replace(anchor="event", event=tuple(word for word in event if word not in page.wording.small_words))


def read_day_count(page: Page, start: int, end: int) -> None:
    """J+3, POD 3, the third postoperative day."""
    grammar = page.grammar
    counted = page.wording.day_count.match(page.folded, start)
    if counted and ((count := grammar.number(counted["count"])) or counted["count"].isdigit()):
        shift = Shift("day zero", -count if counted["sign"] == "-" else count)
        if link := page.wording.event_link.match(page.folded, counted.end()):  # J12 du traitement
            shift = _from_event(page, link.end(), shift)
        page.add(Mention(start, counted.end(), shift=shift))
    elif page.folded.startswith(page.wording.after_ordinals, start):
        ordinal = grammar.count_back.search(page.folded, max(page.last_end(), start - 24), start)
        if ordinal and ordinal["count"] not in page.wording.lone_numbers:
            page.add(Mention(ordinal.start(), end, shift=Shift("day zero", grammar.number(ordinal["count"]))))

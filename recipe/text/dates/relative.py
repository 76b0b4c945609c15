"""Dates written as a distance from the note, from the date before, or from an event."""

import re

from recipe.core.wording.dates import Shift, TimeUnit
from recipe.core.wording.notation import LETTERS
from recipe.text.dates.distances import Parts, distance_from, distance_until, in_days, is_a_length, shifted_by
from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page
from recipe.text.dates.weekdays import add_day_of_month, add_weekday
from recipe.text.words import WORD

_EVENT_NAME = re.compile(rf"[{LETTERS}\d '\n#-]{{0,60}}")
_VAGUE = Shift("previous", None)
_CLAUSE_END = re.compile(r"[.;\n]|,(?! \w\w \Z)")  # but not the comma of "weekly, on"
_CLAUSE = 60  # characters


def read_phrase(page: Page, start: int, end: int, shift: Shift) -> None:
    """A set phrase: "hier", "the next morning", "last Tuesday"."""
    folded = page.folded
    wording = page.wording
    if shift.unit == "weekday":
        if _read_numbered_weekday(page, end, shift) or not _names_one_day(page, start, end, shift):
            return
    elif shift.anchor != "note" and shift.unit != "day" and shift.amount and _follows_habit_cue(page, start):
        return
    if shift.anchor == "event":
        shift = _from_event(page, end, shift)
    elif shift.anchor == "previous" and (link := wording.event_link.match(folded, end)):
        shift = _from_event(page, link.end(), shift)
    if shift.unit in ("month", "year") and page.mentions and _completes(page, start):
        page.mentions[-1].end, page.mentions[-1].shift = end, shift
        return
    mention = Mention(start, end, shift=shift)
    if shift.unit == "calendar week":
        add_weekday(page, mention)
    elif shift.unit == "month":
        add_day_of_month(page, mention)
    elif shift.unit in ("day", "weekday") and shift.anchor in ("note", "context"):
        _add_distance(page, mention, shift)
    if mention.weekday is not None or shift.amount or shift.unit != "calendar week":  # "this week" is no date
        page.add(mention)


def _follows_habit_cue(page: Page, start: int) -> bool:
    return page.wording.habit.search(page.folded, max(0, start - 20), start) is not None


def _names_one_day(page: Page, start: int, end: int, shift: Shift) -> bool:
    """Whether a weekday is neither a habit nor part of a date that is written beside it."""
    folded = page.folded
    wording = page.wording
    if _follows_habit_cue(page, start) or page.grammar.date_follows.match(folded, end):
        return False
    listed = page.grammar.link.match(folded, end)
    if listed and page.next_word(listed.end()) in wording.weekdays:
        return False
    is_beside_a_date = page.mentions and start - page.last_end() < 4 and "." not in folded[page.last_end() : start]
    if is_beside_a_date and not (shift.amount and _counted_word(page, start)):
        return False  # 3/14 (Tuesday)
    if shift.anchor != "context":
        return True
    clause = _CLAUSE_END.split(folded[max(0, start - _CLAUSE) : start])[-1]
    clause += _CLAUSE_END.split(folded[start : end + _CLAUSE])[0]
    return not wording.recurs.search(clause) or wording.past_tense.search(clause) is not None


def _read_numbered_weekday(page: Page, end: int, shift: Shift) -> bool:
    """A day with its weekday and no month: "Thursday the 10th", "lundi 14"."""
    numbered = page.grammar.day_after_weekday.match(page.folded, end)
    if numbered is None or not numbered["day"][0].isdigit() or page.is_quantity(numbered.end()):
        return False
    if page.next_word(numbered.end()) in page.wording.clock_words:
        return False
    day = page.grammar.number(numbered["day"])
    page.add(Mention(numbered.start("day"), numbered.end(), day=day, weekday=shift.weekday))
    return True


def _add_distance(page: Page, mention: Mention, shift: Shift) -> None:
    """Take in the distance that is counted from this day: "a week from" Friday."""
    words = _counted_word(page, mention.start)
    if words is None:
        return
    direction = page.wording.counts_from[words]
    distance = _exact_distance(page, mention.start - len(words) - 2)
    if distance and (days := in_days(distance[0])):
        if shift.unit == "weekday":
            shift = shift._replace(anchor="note", amount=shift.amount or direction)
        mention.start = distance[1]
        mention.shift = shift._replace(days=direction * days)


def _counted_word(page: Page, start: int) -> str | None:
    """The "from" or the "ago" that stands just before a day."""
    for words in page.wording.counts_from:
        if page.folded.endswith(f" {words} ", 0, start):
            return words
    return None


def _completes(page: Page, start: int) -> bool:
    """Whether the phrase gives the year of the date just before it: "March of last year"."""
    last = page.mentions[-1]
    return bool(last.month and not last.year and page.grammar.to_named_year.fullmatch(page.folded, last.end, start))


def read_count_forward(page: Page, start: int, end: int, shift: Shift) -> None:
    """A count after its marker: "il y a 3 jours", "in two weeks"."""
    distance = distance_from(page, end)
    if distance is None:
        return
    parts, end = distance
    if page.grammar.count_goes_on.match(page.folded, end):
        return
    if (shift.amount or 0) > 0 and shift.anchor == "note":
        sentence = page.folded[page.sentence(start, start)[0] : start]
        clause = page.wording.clause_break.split(sentence)[-1]
        if page.wording.narrated.search(clause) or page.folded.startswith(page.wording.age_endings, end):
            return
    _add_count(page, start, end, shifted_by(shift, parts))


def read_count_back(page: Page, tail: re.Match[str]) -> None:
    """A count before its marker: "3 days ago", "trois jours après". `tail` is the last unit and the marker."""
    wording = page.wording
    shift = wording.count_after[" ".join(WORD.findall(tail["marker"]))]
    distance = _exact_distance(page, tail.end("unit"))
    if distance is None:
        if wording.time_units.get(tail["unit"]) != "hour" and shift.anchor == "previous":
            page.add(Mention(tail.start(), tail.end(), shift=_VAGUE))
        return
    parts, start = distance
    shift = shifted_by(shift, parts)
    if shift.unit == "hour" and parts[0][0] % 24:
        return
    if shift.anchor == "event" and not shift.event:
        shift = _from_event(page, tail.end(), shift)
    _add_count(page, start, tail.end(), shift)


def read_fraction(page: Page, start: int, end: int, count: int, unit: TimeUnit) -> bool:
    """The shorthand "3/52 ago", for three weeks."""
    marker = page.next_word(end)
    shift = page.wording.count_after.get(marker)
    if shift is None or shift.anchor != "note":
        return False
    end = page.folded.index(marker, end) + len(marker)
    page.add(Mention(start, end, shift=shifted_by(shift, [(count, unit)])))
    return True


def _exact_distance(page: Page, end: int) -> tuple[Parts, int] | None:
    """The distance that stops at `end` and its start, unless it is a length or a bound: "for 3 days"."""
    distance = distance_until(page, end)
    if distance and is_a_length(page, distance[1]):
        return None
    return distance


def _add_count(page: Page, start: int, end: int, shift: Shift) -> None:
    mention = Mention(start, end, shift=shift)
    if shift.unit == "week" and shift.anchor == "note":
        add_weekday(page, mention)
    page.add(mention)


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

"""What a language must supply. Everything is matched against folded text: lower case, no accents."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeVar

from recipe.core.wording.notation import spellings
from recipe.text.dates.found import Shift, Unit

T = TypeVar("T")
Pattern = re.Pattern[str]
Cue = Literal["day", "period", "either", "weak", "time", "measure"]


@dataclass(frozen=True, eq=False)
class Wording:
    default_order: str

    months: dict[str, int]
    doubtful_months: frozenset[str]  # also ordinary words or acronyms
    verb_months: frozenset[str]
    numbers: dict[str, int]  # the words that spelled numbers are made of
    day_number: str  # a day of the month, in digits or words
    spelled_year: str
    month_side: dict[str, Shift]  # "last" March, mars "dernier"
    lone_day: Pattern  # "on the 15th"
    link: str  # joins the dates of a range or a list
    list_openers: frozenset[str]
    weekday_filler: str  # may stand between a weekday and its date

    cues: dict[str, Cue]  # what the word or two before a number say that it is
    measures: frozenset[str]  # a number shortly after one of these is a score, a dose, a result or a code
    units: frozenset[str]  # a number just before one of these is a quantity
    countables: frozenset[str]  # the units that can also open a clause after a date: "on 3/14 pain began"
    codes: frozenset[str]  # even a whole date just after one of these is a code
    triples: frozenset[str]  # measures that are written like a whole date: Apgar 8/9/10
    of: frozenset[str]  # beside a fraction
    not_plurals: frozenset[str]  # end in s, yet do not make the number before them a count
    streets: frozenset[str]  # can be named after a date
    births: frozenset[str]

    phrases: dict[str, Shift | None]  # None: a longer phrase that is not a date
    time_units: dict[str, Unit]
    count_before: dict[str, Shift]  # "il y a" 3 jours
    count_after: dict[str, Shift]  # 3 days "later"
    duration: Pattern  # ends the text before a count that is a length or a bound: "for", "within"
    habit: Pattern  # ends the text before a phrase that names no one date: "every", "over"
    narrated: Pattern  # makes "in 3 days" a length rather than an appointment
    day_count: Pattern  # J+3, POD 3
    day_count_words: tuple[str, ...]
    event_link: Pattern  # leads from a shift to the event that it counts from
    beside: Pattern  # all that may stand between a date and the distance that describes it
    event_then_date: Pattern  # the same, when the distance and its event come first
    event_ends: frozenset[str]  # words that cannot be part of the event's name
    small_words: frozenset[str]
    same_events: tuple[Pattern, ...]  # each lists the names of one event; surgery comes first
    not_the_event: Pattern  # "injection site", "after the surgery"

    clause_break: Pattern
    plan_words: frozenset[str]  # no plan is looked for in a clause without one of these words
    planned: Pattern
    planned_after: Pattern
    future: Pattern  # after a date that opens its sentence
    story_future: frozenset[str]  # can tell the past: "il sera réélu en 1995"
    done: Pattern
    undated: Pattern  # gives a plan its own time, so that it is not the plan of the date before it


def table(*rows: tuple[str, T]) -> dict[str, T]:
    return {phrase: meaning for template, meaning in rows for phrase in spellings(template)}


def any_of(phrases: Iterable[str], gap: str = r"[ \n'-]{1,3}") -> str:
    """A pattern for the longest of `phrases`, nested by prefix so that trying it costs one branch a letter."""
    ordered = sorted(set(phrases))
    branches = [
        (gap if first == " " else re.escape(first)) + any_of((phrase[1:] for phrase in group), gap)
        for first, group in groupby(filter(None, ordered), key=lambda phrase: phrase[0])
    ]
    if not branches:
        return ""
    if "" in ordered:
        return f"(?:{'|'.join(branches)}|)"
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"

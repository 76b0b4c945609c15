"""How a language writes dates. Everything is matched against folded text: lower case, no accents.

A field of type `str` is a piece of a regular expression. With no wording at all, dates in digits are still found.
"""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from recipe.core.wording.notation import NEVER, NOTHING, Regex

TimeUnit = Literal["hour", "day", "week", "calendar week", "weekday", "half month", "month", "year"]
NumberCue = Literal["day", "period", "either", "weak", "time", "measure"]


class Shift(NamedTuple):
    """What a relative date adds to its anchor."""

    anchor: Literal["note", "previous", "event", "day zero", "context"]
    amount: int | None  # None when vague ("a few days later"); for a weekday, the direction
    unit: TimeUnit = "day"
    weekday: int = 0
    event: tuple[str, ...] = ()  # the words that name the anchor: "two days after the biopsy"
    months: int = 0  # added first: "2 months" and 10 days ago
    days: int = 0  # added last: "a week from" Friday


@dataclass(frozen=True, eq=False, kw_only=True)
class DateWording:
    # Months and days
    months: dict[str, int] = field(default_factory=dict)
    month_comes_first: bool = False  # "March 4" is as usual as "4 March", and "last" stands before its month
    doubtful_months: frozenset[str] = frozenset()  # also ordinary words or acronyms
    verb_months: frozenset[str] = frozenset()
    acronym_months: frozenset[str] = frozenset()  # in capitals, no month even beside a day: "MAR 2"
    before_people: frozenset[str] = frozenset()  # after one of these, April may be a first name
    month_side: dict[str, Shift] = field(default_factory=dict)  # "last" March, mars "dernier"
    day_number: str = r"\d\d?"  # a day of the month, in digits or words
    first_day_ending: str = ""  # letters that may follow a day among digits: 1"er"/03/2020
    day_articles: frozenset[str] = frozenset()  # may be typed against the day: "le"3 mars
    before_month: str = NOTHING  # the 4th" of" March
    before_day: str = NOTHING  # March "the "4th
    before_year: str = NOTHING  # March "of" 2020
    before_far_year: str = NOTHING  # 9 March "in" 2014
    after_year: str = NOTHING  # in 2016, "on" August 5
    dictated_day: str = NOTHING  # a day as it is spoken, after its month: March "twenty three"
    lone_day: Regex = NEVER  # "on the 15th"
    link: str = "(?:-|,|&|/|->)"  # joins the dates of a range or a list
    year_link: str = NOTHING  # 2015 "to" 2018
    list_openers: frozenset[str] = frozenset()
    weekday_filler: str = NOTHING  # may stand between a weekday and its date

    # Weekdays
    weekdays: dict[str, int] = field(default_factory=dict)  # Monday is 0
    ranks: dict[str, int] = field(default_factory=dict)  # the "first" Monday; -1 for the last
    of_period: str = NOTHING  # between a day and its week or month: Monday "of" last week
    before_weekday: str = NOTHING  # next week "on" Monday
    recurs: Regex = NEVER  # makes the weekdays of its clause a habit: "each week"
    counts_from: dict[str, int] = field(default_factory=dict)  # with its direction: a week "from" Friday

    # Numbers in words
    numbers: dict[str, int] = field(default_factory=dict)  # the words that spelled numbers are made of
    number_joint: str = NOTHING  # vingt "et" un
    lone_numbers: frozenset[str] = frozenset()  # are no part of a longer number, and no ordinal: "a"
    ordinal_ending: str = NOTHING  # 3"rd"
    spelled_year: str = NOTHING
    year_starts: tuple[str, ...] = ()  # the first words of a spelled year
    centuries: frozenset[str] = frozenset()  # count hundreds at the start of a year: "nineteen" ninety

    # What tells a date from another number
    cues: dict[str, NumberCue] = field(default_factory=dict)  # what the word or two before a number say that it is
    dotted_cues: tuple[str, ...] = ()  # cues that end in a full stop: "approx."
    measures: frozenset[str] = frozenset()  # a number shortly after one of these is a score, a dose or a code
    numbered: dict[str, int] = field(default_factory=dict)  # the highest number that is the word's own: "grade" 5
    which_one: frozenset[str] = frozenset()  # after it, such a word needs no number: "last" cycle 3 May
    units: frozenset[str] = frozenset()  # a number just before one of these is a quantity
    dose_units: frozenset[str] = frozenset()  # the same, even after a cue for a day: "on 10/10/10 mg"
    countables: frozenset[str] = frozenset()  # the units that can also open a clause: "on 3/14 pain began"
    clock_words: frozenset[str] = frozenset()  # make the number before them a time of day: "pm"
    codes: frozenset[str] = frozenset()  # even a whole date just after one of these is a code
    triples: frozenset[str] = frozenset()  # measures that are written like a whole date: Apgar 8/9/10
    of: frozenset[str] = frozenset()  # beside a fraction
    odds: frozenset[str] = frozenset()  # two words that make the next number no year: "one in" 2000
    plural_endings: tuple[str, ...] = ()  # a word that ends so makes the number before it a count
    not_plurals: frozenset[str] = frozenset()  # end so, and are no plural
    streets: frozenset[str] = frozenset()  # can be named after a date
    births: frozenset[str] = frozenset()

    # Relative dates
    phrases: dict[str, Shift | None] = field(default_factory=dict)  # None: a longer phrase that is not a date
    time_units: dict[str, TimeUnit] = field(default_factory=dict)
    count_before: dict[str, Shift] = field(default_factory=dict)  # "il y a" 3 jours
    count_after: dict[str, Shift] = field(default_factory=dict)  # 3 days "later"
    after_comma: str = NOTHING  # those of `count_after` that a comma may precede: 3 days, "post" op
    count_goes_on: str = NOTHING  # after a unit, makes the count no distance: in 3 days" of" treatment
    part_joint: str = NOTHING  # 2 years "and" 3 months
    halves: tuple[str, ...] = ()  # a year "and a half"
    unit_fractions: dict[str, TimeUnit] = field(default_factory=dict)  # 3/"52" ago
    age_endings: tuple[str, ...] = ()  # in 3 year"-old"
    duration: Regex = NEVER  # ends the text before a count that is a length or a bound: "for", "within"
    habit: Regex = NEVER  # ends the text before a phrase that names no one date: "every", "over"
    narrated: Regex = NEVER  # makes "in 3 days" a length rather than an appointment
    day_count: Regex = NEVER  # J+3, POD 3
    day_count_words: tuple[str, ...] = ()
    after_ordinals: tuple[str, ...] = ()  # starts the day count words that follow their count: third "post"op day
    evenings: frozenset[str] = frozenset()  # "the evening after" is usually the same day

    # The events that dates count from
    event_link: Regex = NEVER  # leads from a shift to the event that it counts from
    beside: Regex = NEVER  # all that may stand between a date and the distance that describes it
    event_then_date: Regex = NEVER  # the same, when the distance and its event come first
    event_ends: frozenset[str] = frozenset()  # words that cannot be part of the event's name
    small_words: frozenset[str] = frozenset()
    same_events: tuple[Regex, ...] = (NEVER,)  # each lists the names of one event; surgery comes first
    not_the_event: Regex = NEVER  # "injection site", "after the surgery"

    # Plans
    clause_break: Regex = re.compile("[,;()]| - ")
    plan_words: frozenset[str] = frozenset()  # no plan is looked for in a clause without one of these words
    planned: Regex = NEVER
    planned_after: Regex = NEVER
    future: Regex = NEVER  # after a date that opens its sentence
    story_future: frozenset[str] = frozenset()  # can tell the past: "il sera réélu en 1995"
    done: Regex = NEVER
    past_tense: Regex = NEVER
    undated: Regex = NEVER  # gives a plan its own time, so that it is not the plan of the date before it

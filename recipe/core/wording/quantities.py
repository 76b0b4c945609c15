"""The words that may stand around a measure's name and its values.

A set holds folded words. A `str` is a piece of a regular expression, in lower case, for text that keeps its accents.
"""

from dataclasses import dataclass, field

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class QuantityWording:
    # Between a name and its values. Any other word there means that the number is something else's.
    links: frozenset[str] = frozenset()  # "level", "was", "today"
    conjunctions: frozenset[str] = frozenset()
    sequels: frozenset[str] = frozenset()  # lead from one value to the next, as conjunctions do: "then"
    changes: frozenset[str] = frozenset()  # a number straight after one of these is the size of a change: "rose"
    change_fillers: frozenset[str] = frozenset()  # may stand between that word and the size: rose "about" 2
    change_marks: frozenset[str] = frozenset()  # make a size of the number, whatever came before: "by"
    temperatures: frozenset[str] = frozenset()  # restate the name, so link only in their dimension: fever, "temp" 102
    lengths: frozenset[str] = frozenset()
    masses: frozenset[str] = frozenset()
    comparing: frozenset[str] = frozenset()  # start a comparator: "less"
    normal: frozenset[str] = frozenset()  # a range after one of these is a reference
    abbreviations: frozenset[str] = frozenset()  # names whose full stop ends no sentence: "temp"
    capital_names: str = NOTHING  # links that name another measure when they are in capitals: "GOT"
    openers: frozenset[str] = frozenset()  # a value comes before its name only after one of these: "a" 102 fever
    adjectives: str = NOTHING  # between such a value and the name: 102 "oral" temperature

    # Small words
    of: str = NOTHING  # with the space or the apostrophe that follows it
    amount_of: frozenset[str] = frozenset()  # a drop in hemoglobin "of" 2
    articles: str = NOTHING  # with the space or the apostrophe that follows
    elisions: str = NOTHING  # touch the name: "l'"
    and_: str = NOTHING
    or_: str = NOTHING
    to: str = NOTHING  # joins the ends of a range
    between: str = NOTHING
    from_: str = NOTHING  # makes two values of a range: "from" 1 to 2
    arrives_at: str = NOTHING  # makes a value of what looked like a change: baisse de 12 "à" 9
    times: str = NOTHING  # joins dimensions: 2 "by" 3 cm
    before_listed: str = NOTHING  # before the last value of a list: 20 et "de" 1,4

    short_words: frozenset[str] = frozenset()  # of three letters or fewer. Any other after a number may be a unit.

    # Numbers in words
    numbers: dict[str, int] = field(default_factory=dict)  # by folded word, up to 100
    within_number: str = NOTHING  # vingt "et" un
    point: str = NOTHING
    and_a_half: str = NOTHING

    # Comparators, as phrases with their accents
    at_most: frozenset[str] = frozenset()
    at_least: frozenset[str] = frozenset()
    less_than: frozenset[str] = frozenset()
    more_than: frozenset[str] = frozenset()
    or_more: str = NOTHING  # after the number
    or_less: str = NOTHING

    # Thresholds. These patterns are for folded text.
    conditions: str = NOTHING  # just before the name, make a rule of any number: "if"
    name_leads: str = NOTHING  # may stand between the two: if "the" INR
    rules: str = NOTHING  # earlier in the clause, make a rule of a limit or a range: "contraindicated"
    facts: str = NOTHING  # after these, bring back a result: contraindicated "because"
    reported: str = NOTHING  # between the name and the number, make a result of it: "was"
    any_such: str = NOTHING  # open a clause, just before the name, to speak in general: "an" INR above 5
    definitions: str = NOTHING  # after any number, make a rule of it: "defines"
    rules_after: str = NOTHING  # after a limit or a range: "is required"
    rule_headings: str = NOTHING  # head a list of rules: "inclusion criteria"
    comment_headings: str = NOTHING  # under these, a limit with its class is a legend: "interpretation"
    classes: str = NOTHING  # how their words start: < 5.7 "normal"

    # Which value is the latest. These patterns are for folded text, but for `latest_leads` and `circumstances`.
    latest_leads: str = NOTHING  # start a sentence that gives the next value without the name: "it is now"
    latest: str = NOTHING  # anywhere in the value's clause: "currently"
    earlier: str = NOTHING  # "on admission"
    original: str = NOTHING  # older than the values of other notes too: "at diagnosis"
    compared_with: str = NOTHING  # just before a second value, make it the earlier: 7.1, down "from" 8.4
    circumstances: str = NOTHING  # start words that may be skipped on the way to the next value: 9% "when"
    turns: str = NOTHING  # part the clauses of two values: "whereas"
    unnumbered: str = NOTHING  # a later result with no number: "undetectable"

    # What is not a value of the measure
    goals: str = NOTHING
    before_goal: str = NOTHING  # 7 "is the "goal
    after_goal: str = NOTHING  # goal "is "< 7
    goal_met: str = NOTHING  # is no goal, and is skipped: "at goal", 6.5
    other_names: str = NOTHING  # before the name, make it another's: "urine" creatinine
    name_fillers: str = NOTHING  # may follow these: clearance "of the" creatinine
    name_endings: str = NOTHING  # after the name, make it another's: weight "loss"
    change_nouns: str = NOTHING
    change_noun_fillers: str = NOTHING  # a drop "in her" hemoglobin
    distances: str = NOTHING  # folded, after a length that says where: 9 cm "from the" margin
    located: str = NOTHING  # folded. With `located_from`, on both sides of such a length: "a" 2 cm "de l'"ombilic
    located_from: str = NOTHING
    distance_names: str = NOTHING  # folded, in the name of a measure that is such a length: "margin"
    differences: str = NOTHING  # 2 kg "heavier"
    counted: str = NOTHING  # 3 "episodes"
    references: str = NOTHING  # open a bracket that holds a reference range
    name_stems: str = NOTHING  # its own acronyms that a number completes: "HIV"-1
    day_labels: str = NOTHING  # "day" 3
    months: str = NOTHING
    ordinal_endings: str = NOTHING
    clock: str = NOTHING  # 8 "pm"
    date_cues: str = NOTHING  # "in" 2019

    # The normal range
    upper_normal: str = NOTHING  # "ULN"
    lower_normal: str = NOTHING
    the_normal: str = NOTHING  # with no limit named: 3 times "normal"
    times_normal: str = NOTHING  # 3 "times" normal
    before_normal: str = NOTHING  # 3 times "the" normal
    multiple_links: frozenset[str] = frozenset()  # besides `links`, between a name and its multiple
    factor_leads: str = NOTHING  # make a multiple of a number before a lone N, which could be a flag: "at" 3 N
    restated: str = NOTHING  # lead from a value to its multiple: 105 U/L, "i.e." 3 x ULN
    range_names: str = NOTHING  # start a normal range: "ref"
    range_fillers: str = NOTHING  # may stand around these: ref "range"
    up_to: str = NOTHING
    normal_titles: str = NOTHING  # folded, head a column of normal ranges: "reference"
    low_titles: str = NOTHING  # folded, head a column of their lower limits
    high_titles: str = NOTHING

    # Tables
    row_titles: frozenset[str] = frozenset()  # head a column that holds no result: "date"
    reference_titles: str = NOTHING  # folded, head a column of other numbers than the result: "low", "previous"
    result_titles: str = NOTHING
    limit_rows: str = NOTHING  # start a row of reference values
    flags: str = NOTHING  # after a result: "high"

    # Units. Their symbols are known in every language.
    units: dict[str, str] = field(default_factory=dict)  # by folded spelling, its symbol: {"pounds": "lb"}
    metric_units: dict[str, str] = field(default_factory=dict)  # the same, with prefixes and an s: {"gram": "g"}
    not_units: frozenset[str] = frozenset()  # symbols that are mostly words in prose: "in"
    uses_us_units: bool = False  # whether a bare number may be in pounds or inches, and is in mg/dL if it can be
    per: str = NOTHING
    percent: str = NOTHING
    degrees: str = NOTHING
    cells: str = NOTHING  # "cells"/mm3

"""The words that tell when a mention holds. Each `str` is a pattern for folded text: lower case, no accents."""

from dataclasses import dataclass

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class TimingWording:
    next_item: str = NOTHING  # parts the items of a list, as a comma does: MI 2004 "and" stent 2019
    now: str = NOTHING  # after it, an earlier date no longer holds
    present: str = NOTHING  # verbs of the patient's present state: "takes"
    since: str = NOTHING
    ended: str = NOTHING  # what has stopped since a date did not go on: "quit"
    started: str = NOTHING
    finished: str = NOTHING  # leads to a period's last day: "last dose"
    until: str = NOTHING
    range_opening: str = NOTHING  # "between" March and May
    range_link: str = NOTHING  # March "to" May
    length: str = NOTHING  # "for" 6 months
    each: str = NOTHING  # makes a length that of one cycle: for 14 days "every" 3 weeks
    ongoing: str = NOTHING
    still: str = NOTHING  # says that it is true again at each note: "remains on"
    aside: str = NOTHING  # opens a remark on the thing before it: "which", "with"
    neutral: frozenset[str] = frozenset()  # words that bring in nothing new for a date to belong to
    sequel: str = NOTHING  # goes on with a story: "then"
    narrated: str = NOTHING  # tells a story, besides the past tense
    episode: str = NOTHING  # with a date, opens a story: "admitted"
    passive: str = NOTHING  # a verb whose subject came before: "was inserted"
    new_episode: str = NOTHING  # leaves a story: "recently"
    document: str = NOTHING  # what is quoted under its date: "letter"

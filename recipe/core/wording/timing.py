"""The words that tell which date of a sentence is a mention's. Each is a pattern for text as written, in any case."""

from dataclasses import dataclass

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class TimingWording:
    next_item: str = NOTHING  # parts the items of a list, as a comma does: MI 2004 "and" stent 2019
    now: str = NOTHING  # after it, an earlier date no longer holds
    since: str = NOTHING
    ended: str = NOTHING  # what has stopped since a date did not go on: "quit"
    earlier_value: str = NOTHING  # before a value that is not the latest: 7.1, down "from" 8.4

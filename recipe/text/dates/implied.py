"""The day of an event that is given only by its distance from a date: "on 6/8/01, 1 day post vaccine"."""

from datetime import date

from recipe.text.dates.anchors import is_birth, same_sentence
from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page
from recipe.text.dates.resolve import add_days

_REACH = 120  # characters between the distance and its date
_HOURS = {"hour": 1, "day": 24, "week": 168}


def add_implied(page: Page) -> None:
    """Place each distance that had nothing to count from at the day that it counts from."""
    placed: dict[date, tuple[Mention, Mention]] = {}
    for index, mention in enumerate(page.mentions):
        if mention.when or not mention.shift or not mention.shift.amount:
            continue
        days, odd_hours = divmod(mention.shift.amount * _HOURS.get(mention.shift.unit, 0), 24)
        if days and not odd_hours and (dated := _date_described(page, index)) and dated.when:
            placed.setdefault(add_days(dated.when, -days), (mention, dated))
    if not placed:
        return
    known = {mention.when for mention in page.mentions if mention.precision == "day"}
    for when, (mention, dated) in placed.items():
        if when not in known:
            mention.when, mention.precision, mention.inferred = when, "day", "implied"
            mention.uses_note_date = dated.uses_note_date


def _date_described(page: Page, index: int) -> Mention | None:
    """The date beside the distance that tells of the same day."""
    mention = page.mentions[index]
    sides = [(other, other, mention) for other in page.mentions[max(0, index - 1) : index]]
    sides += [(other, mention, other) for other in page.mentions[index + 1 : index + 2]]
    for other, left, right in sorted(sides, key=lambda side: side[2].start - side[1].end):
        if not other.when or other.precision != "day" or right.start - left.end > _REACH or is_birth(page, other):
            continue
        if same_sentence(page, left, right):
            return other
    return None

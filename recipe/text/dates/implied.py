"""The day of an event that is given only by its distance from a date: "on 6/8/01, 1 day post vaccine"."""

from datetime import date

from recipe.text.dates.anchors import is_birth, same_sentence
from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page
from recipe.text.dates.resolve import add_days

_HOURS = {"hour": 1, "day": 24}  # weeks are rounded too often to give a day


def add_implied(page: Page) -> None:
    """Place each distance that had nothing to count from at the day that it counts from."""
    placed: dict[date, tuple[Mention, Mention]] = {}
    for index, mention in enumerate(page.mentions):
        if mention.when or not mention.shift or not mention.shift.amount or mention.shift.months:
            continue
        if not page.wording.evenings.isdisjoint(page.folded[mention.start : mention.end].split()):
            continue
        days, odd_hours = divmod(mention.shift.amount * _HOURS.get(mention.shift.unit, 0), 24)
        if days and not odd_hours and (dated := _date_described(page, index)) and dated.when:
            placed.setdefault(add_days(dated.when, -days), (mention, dated))
    if not placed:
        return
    known = {mention.when for mention in page.mentions if mention.precision == "day"}
    for when, (mention, dated) in placed.items():
        if when not in known:
            mention.when = when
            mention.precision = "day"
            mention.inferred = "implied"
            mention.uses_note_date = dated.uses_note_date


def _date_described(page: Page, index: int) -> Mention | None:
    """The date beside the distance that tells of the same day."""
    mention = page.mentions[index]
    if index:
        before = page.mentions[index - 1]
        if _is_a_day(page, before) and page.wording.beside.fullmatch(page.folded, before.end, mention.start):
            return before if same_sentence(page, before, mention) else None
    for after in page.mentions[index + 1 : index + 2]:
        # Without a comma or a bracket, "3 days after the biopsy on 3/14" dates the biopsy itself.
        if _is_a_day(page, after) and page.wording.event_then_date.fullmatch(page.folded, mention.end, after.start):
            return after
    return None


def _is_a_day(page: Page, mention: Mention) -> bool:
    return mention.when is not None and mention.precision == "day" and not is_birth(page, mention)

"""One day of a week or a month: "Thursday next week", "le 12 du mois dernier", "the first Monday in July"."""

from calendar import monthrange
from datetime import date, timedelta

from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page

_REACH = 36  # characters


def add_weekday(page: Page, week: Mention) -> None:
    """Take in the weekday that is written just before or after a week."""
    assert week.shift
    weekdays = page.wording.weekdays
    named = page.grammar.weekday_before.search(page.folded, max(0, week.start - _REACH), week.start)
    if named is None:
        named = page.grammar.weekday_after.match(page.folded, week.end)
        if named is None or page.grammar.date_follows.match(page.folded, named.end()):
            return
    week.start = min(week.start, named.start("weekday"))
    week.end = max(week.end, named.end("weekday"))
    week.shift = week.shift._replace(unit="calendar week")
    week.weekday = weekdays[named["weekday"]]


def add_ranked_weekday(page: Page, month: Mention) -> bool:
    """Take in the "first Monday of" before a month, and say whether there is one."""
    if not page.grammar.weekday_in_reach.search(page.folded, max(0, month.start - 22), month.start):
        return False
    ranked = page.grammar.ranked_weekday.search(page.folded, max(0, month.start - 2 * _REACH), month.start)
    if ranked is None:
        return False
    month.start = ranked.start()
    month.rank = page.wording.ranks[ranked["rank"]]
    month.weekday = page.wording.weekdays[ranked["weekday"]]
    return True


def add_day_of_month(page: Page, month: Mention) -> None:
    """Take in the "20th of" or the "first Monday of" before a month that is counted from another."""
    if add_ranked_weekday(page, month):
        return
    numbered = page.grammar.day_of_month.search(page.folded, max(0, month.start - _REACH), month.start)
    if numbered and 0 < (day := page.grammar.number(numbered["day"])) < 32:
        month.start = numbered.start("day")
        month.day = day


def ranked_weekday(month: date, weekday: int, rank: int) -> date | None:
    """The month's first, second... such weekday. A `rank` of -1 is the last.

    >>> ranked_weekday(date(2021, 5, 1), weekday=6, rank=-1)
    datetime.date(2021, 5, 30)
    """
    first_weekday, length = monthrange(month.year, month.month)
    days = range(1 + (weekday - first_weekday) % 7, length + 1, 7)
    if rank > len(days):
        return None
    return month.replace(day=days[rank - 1 if rank > 0 else rank])


def numbered_weekday(near: date, weekday: int, day: int) -> date | None:
    """The "Thursday the 10th" within six weeks of `near`. The closest wins."""
    ahead = (weekday - near.weekday()) % 7
    for days in sorted(range(ahead - 42, 43, 7), key=abs):
        if 1 <= near.toordinal() + days <= date.max.toordinal() and (near + timedelta(days)).day == day:
            return near + timedelta(days)
    return None

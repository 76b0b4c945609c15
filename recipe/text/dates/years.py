"""Years that stand alone: 1998, but not 2000 mg, a count of 1950 or half past seven in the evening."""

import re

from recipe.text.dates.found import Mention, written
from recipe.text.dates.page import Page

_TAIL = re.compile(r"[/-](\d\d)(?![\d/]|[.,-]\d)")
_GOES_ON = re.compile(r"[/.,:-]\d|[a-z]|-[a-z]\d")
_LATEST_WITHOUT_A_NOTE = 2040


def read_year(page: Page, start: int, end: int) -> None:
    folded = page.folded
    if end - start == 2:
        if page.cue(start) in ("period", "either"):
            page.add(written(start - 1, end, folded[start:end], 0))
        return
    year = int(folded[start:end])
    if not page.is_year(year, 1000):
        return
    tail = _TAIL.match(folded, end)
    more = tail or page.grammar.second_year.match(folded, end)
    if not more and _GOES_ON.match(folded, end):
        return
    announced = page.cue(start) == "period"
    if page.is_quantity(more.end() if more else end, after_a_date=announced):
        return
    if announced:
        if " ".join(folded[max(0, start - 9) : start].split()[-2:]) in page.wording.odds:
            return
    elif not _reads_as_a_year(page, start, end, year):
        return

    if tail and 0 < int(tail[1]) <= 12 and (tail[0].startswith("-0") or int(tail[1]) != year % 100 + 1):
        page.add(Mention(start, tail.end(), year, int(tail[1])))
        return
    page.add(Mention(start, end, year))
    if tail and 0 < (span := (int(tail[1]) - year) % 100) < 30:  # 2015-18
        page.add(Mention(tail.start(1), tail.end(), year + span))


def _reads_as_a_year(page: Page, start: int, end: int, year: int) -> bool:
    """For a number with no "en" or "in" before it."""
    folded = page.folded
    cue = page.cue(start)
    after_a_day = page.mentions and page.mentions[-1].day and start - page.last_end() < 3
    if after_a_day and folded[page.last_end() : start] in (" ", ", ") and year % 100 < 60:  # the time of that day
        return False
    if year >= 1900 and page.follows_a_date(start):
        return True
    latest = page.note_date.year + (10 if cue else 1) if page.note_date else _LATEST_WITHOUT_A_NOTE
    if cue in ("time", "measure") or not (1700 if cue else 1900) <= year <= latest:
        return False
    if cue == "either":
        return True
    if start > 1 and folded[start - 1] in "-/" and folded[start - 2].isalpha():  # TTCC-2007
        return False
    after = page.next_word(end)
    counts_things = after.endswith(page.wording.plural_endings) and after not in page.wording.not_plurals
    return not counts_things and not page.is_measured(start, 3 if cue else 2)


def read_spelled_year(page: Page, start: int) -> None:
    year = page.grammar.spelled_year.match(page.folded, start)
    if year and page.cue(start) in ("period", "either") and not page.is_quantity(year.end()):
        number = page.grammar.year(year[0])
        if 1800 <= number < 2100:
            page.add(Mention(start, year.end(), number))

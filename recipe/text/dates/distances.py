"""Distances in several parts: "1 year 3 months", "un an et demi", "two and a half years"."""

import re

from recipe.core.wording.dates import Shift, TimeUnit
from recipe.text.dates.page import Page

Parts = list[tuple[int, TimeUnit]]  # largest unit first
_MONTHS = {"year": 12, "month": 1}
_DAYS = {"week": 7, "day": 1}
_LARGEST_FIRST = ("year", "month", "half month", "week", "day", "hour")
_HALVES: dict[TimeUnit, tuple[int, TimeUnit]] = {"year": (6, "month"), "month": (1, "half month")}
_REACH = 48  # characters
_PART = 28


def distance_from(page: Page, position: int) -> tuple[Parts, int] | None:
    """The distance that starts at `position`, and its end."""
    part = page.grammar.first_part.match(page.folded, position)
    if part is None:
        return None
    parts: Parts = []
    while part and _comes_after(parts, page.wording.time_units[part["unit"]]):
        read = _read_part(page, part)
        if not read:
            return None
        parts += read
        position = part.end()
        part = page.grammar.next_part.match(page.folded, position)
        if part and "," in part[0] and page.next_word(part.end()) in page.wording.of:  # ", 3 mois de repos"
            break
    return parts, position


def distance_until(page: Page, end: int) -> tuple[Parts, int] | None:
    """The distance that stops at `end`, and its start."""
    earliest = max(0, end - _REACH)
    if page.last_end() < end:  # or else the distance was taken for a whole date: "a week ago" yesterday
        earliest = max(earliest, page.last_end())
    parts: Parts = []
    start = end
    part = page.grammar.last_part.search(page.folded, max(earliest, end - _PART), end)
    while part and (read := _read_part(page, part)):
        if parts and not _comes_after(read, parts[0][1]):
            break
        parts = read + parts
        start = part.start()
        if page.wording.time_units.keys().isdisjoint(page.words_before(start, 16)):
            break
        part = page.grammar.earlier_part.search(page.folded, earliest, start)
        if part and ", " in part[0] and is_a_length(page, part.start()):  # "for 2 weeks, 3 days ago"
            break
    return (parts, start) if parts else None


def is_a_length(page: Page, start: int) -> bool:
    """Whether the words before a count make it a length or a bound: "for", "within"."""
    return page.wording.duration.search(page.folded, max(0, start - 24), start) is not None


def _comes_after(parts: Parts, unit: TimeUnit) -> bool:
    return not parts or (unit != "hour" and _LARGEST_FIRST.index(unit) > _LARGEST_FIRST.index(parts[-1][1]))


def _read_part(page: Page, part: re.Match[str]) -> Parts:
    """Empty for half a week or half a day, which is no whole number of days."""
    unit = page.wording.time_units[part["unit"]]
    whole = (page.grammar.number(part["count"]), unit)
    if not (part["half"] or part["half_after"]):
        return [whole]
    return [whole, _HALVES[unit]] if unit in _HALVES else []


def shifted_by(shift: Shift, parts: Parts) -> Shift:
    """`shift`, whose amount is only a direction, over the whole distance. It is as precise as its smallest unit.

    >>> shifted_by(Shift("note", -1), [(1, "year"), (3, "month")])[:3]
    ('note', -15, 'month')
    """
    direction = shift.amount or 0
    count, unit = parts[-1]
    if len(parts) == 1:
        return shift._replace(amount=direction * count, unit=unit)
    months = direction * sum(count * _MONTHS.get(unit, 0) for count, unit in parts)
    days = direction * sum(count * _DAYS.get(unit, 0) for count, unit in parts)
    if unit == "month":
        return shift._replace(amount=months, unit=unit)
    if unit == "half month":
        return shift._replace(amount=direction, unit=unit, months=months)
    return shift._replace(amount=days, unit="day", months=months)


def in_days(parts: Parts) -> int | None:
    """None for a distance in months or years, whose days depend on where it starts."""
    if any(unit not in _DAYS for _, unit in parts):
        return None
    return sum(count * _DAYS[unit] for count, unit in parts)

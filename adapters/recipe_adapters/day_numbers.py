"""Dates written as a number of days. 22420 is 19 May 1961 to Excel, and 20 May 2021 to SAS."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median_low

from recipe_adapters.placeholder_dates import is_placeholder, year_after_next
from recipe_adapters.setting_types import DateOrigin

DAY_ZERO: dict[DateOrigin, date] = {"excel": date(1899, 12, 30), "sas": date(1960, 1, 1), "unix": date(1970, 1, 1)}

_DAYS = re.compile(r"'?(-?\d{1,5})(?:[.,]\d+)?")
_SECONDS = re.compile(r"(-?\d{9,10})(?:[.,]\d+)?")
_SECONDS_IN_A_DAY = 86_400
_AFTER_ANY_YEAR = 2200
_LEAST_POSSIBLE_SHARE = 0.95
_NEAR = timedelta(days=5 * 365)


@dataclass
class OtherDates:
    """What the dates that need no guess show of a site."""

    days: list[date] = field(default_factory=list)  # of notes and events
    births: list[date] = field(default_factory=list)
    origins: set[DateOrigin] = field(default_factory=set)  # of the columns whose numbers fit only one


def day_number(cell: str) -> int | None:
    match = _DAYS.fullmatch(cell)
    return int(match[1]) if match else None


def is_surely_days(number: int) -> bool:
    """A shorter number may be a year, or a slip."""
    return abs(number) >= 10_000


def is_days_of_birth(number: int) -> bool:
    """SAS writes births from 1932 to 1987 in four digits or fewer. An age or a year is not taken for one."""
    return number < -1 or number >= _AFTER_ANY_YEAR


def day_of(cell: str, origin: DateOrigin) -> date | None:
    """SAS and Unix count their times in seconds.

    >>> str(day_of("22420", "sas")), str(day_of("1937125800", "sas"))
    ('2021-05-20', '2021-05-20')
    """
    days = day_number(cell)
    if origin == "excel" and days is not None and not is_surely_days(days) and 1800 <= days < 2200:
        return None  # a year, rather than a day of 1905
    if origin != "excel" and (seconds := _SECONDS.fullmatch(cell)):
        days = int(seconds[1]) // _SECONDS_IN_A_DAY
    return None if days is None else DAY_ZERO[origin] + timedelta(days)


def possible_origins(numbers: Sequence[int]) -> list[DateOrigin]:
    """The origins that put the numbers between 1900 and next year. With none, the export is Excel's, and shifted."""
    possible = [origin for origin in DAY_ZERO if _share_possible(numbers, origin) >= _LEAST_POSSIBLE_SHARE]
    return possible or ["excel"]


def origin_near(numbers: Sequence[int], origins: list[DateOrigin], days: Sequence[date]) -> DateOrigin | None:
    """The one origin that puts the numbers near these days."""
    if not days:
        return None
    distances = {origin: _distance(_middle(numbers, origin), days) for origin in origins}
    least = min(distances.values())
    nearest = [origin for origin in origins if distances[origin] == least]
    if len(nearest) > 1 or least > _NEAR:
        return None
    # Unix is only ten years from SAS, and so is a patient's history from her notes.
    return None if nearest == ["unix"] else nearest[0]


def origin_of_births(numbers: Sequence[int], origins: list[DateOrigin], site: OtherDates) -> DateOrigin | None:
    """Births are not near the site's other days, but they come before the last."""
    if site.days:
        origins = [origin for origin in origins if _middle(numbers, origin) <= max(site.days)]
    if len(origins) == 1:
        return origins[0]
    shared = site.origins.intersection(origins)
    return shared.pop() if len(shared) == 1 else None


def _share_possible(numbers: Sequence[int], origin: DateOrigin) -> float:
    days = [(DAY_ZERO[origin] + timedelta(number)).isoformat() for number in numbers]
    too_late = year_after_next()
    possible = sum("1900" <= day < too_late or (day > too_late and is_placeholder(day, "")) for day in days)
    return possible / len(days)


def _middle(numbers: Sequence[int], origin: DateOrigin) -> date:
    return DAY_ZERO[origin] + timedelta(median_low(numbers))


def _distance(day: date, days: Sequence[date]) -> timedelta:
    """To the period that holds nearly all the days."""
    ordered = sorted(days)
    strays = len(ordered) // 50
    return max(ordered[strays] - day, day - ordered[-1 - strays], timedelta())

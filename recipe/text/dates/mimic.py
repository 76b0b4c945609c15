"""MIMIC's marks of de-identification: `[**1-16**]` is a date, and `[**Last Name 2019**]` holds none."""

import calendar
import re

from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page

MARK = re.compile(r"\[\*\* ?([^\[\]*]{1,80}?) ?\*\*\]")

_YEAR = r"(?P<year>(?:19|2[012])\d\d)"  # shifted for privacy, as far as the 2200s
_MONTH = r"(?P<month>0?[1-9]|1[0-2])"
_DAY = r"(?P<day>0?[1-9]|[12]\d|3[01])"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"{_YEAR}(?:-{_MONTH}(?:-{_DAY})?)?",
        rf"{_MONTH}-{_DAY}",  # the month comes first, whatever the site's date order
        rf"{_MONTH}-?/{_YEAR}",
        rf"(?P<name>[a-z]+) {_YEAR}",
    )
]
_MONTHS = [name.lower() for name in calendar.month_name[1:]]  # the marks are English at any site


def read_mark(page: Page, mark: re.Match[str]) -> None:
    written = next(filter(None, (shape.fullmatch(mark[1]) for shape in _SHAPES)), None)
    if written is None:
        return
    parts = written.groupdict()
    month = int(parts.get("month") or 0)
    if name := parts.get("name"):
        if name not in _MONTHS:
            return
        month = _MONTHS.index(name) + 1
    year = int(parts.get("year") or 0)
    day = int(parts.get("day") or 0)
    page.add(Mention(mark.start(1), mark.end(1), year, month, day))

"""Which of a note's versions is the last."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from recipe_adapters.cell_dates import parse_cell_date

_TIME = re.compile(r"(?<!\d)(\d\d?)[:h](\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:[a-z]{1,8}[ ._-]?)?(\d+(?:[.,]\d+)*)", re.IGNORECASE)
_SURELY_A_DATE = re.compile(r"[/:-]|\.\d{4}|^\d{8}$|[a-z]{3}", re.IGNORECASE)  # 1.2.10 and 2020 are numbers
_LETTER = re.compile("[a-z]", re.IGNORECASE)

_Rank = tuple[float, ...]


def last_version(versions: Iterable[str | None], date_order: str) -> str | None:
    """An empty version comes first. Raises ValueError unless all are dates, all are numbers or all are letters.

    >>> last_version(["9", "10", None], "dmy"), last_version(["28/02/2020 09:00", "01/03/2020 08:00"], "dmy")
    ('10', '01/03/2020 08:00')
    """
    named = [version for version in versions if version is not None]
    if len(named) < 2:
        return next(iter(named), None)
    moments = [_moment(version, date_order) for version in named]
    for ranks in (moments, list(map(_numbers, named)), list(map(_letter, named))):
        if all(ranks):
            return max(zip(ranks, named, strict=True))[1]
    raise ValueError


def _moment(version: str, date_order: str) -> _Rank:
    """Empty when it is no date."""
    day = parse_cell_date(version, date_order, None)
    if day is None or not _SURELY_A_DATE.search(version):
        return ()
    try:
        moment = datetime.fromisoformat(version)
    except ValueError:
        return (_midnight(day.iso) + _seconds(version),)
    return (moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(),)


def _midnight(iso: str) -> float:
    return datetime.fromisoformat(f"{iso}-01-01"[:10]).replace(tzinfo=UTC).timestamp()


def _seconds(version: str) -> float:
    """Since midnight. SAS writes 12MAR2020:10:30:00, whose time is its last."""
    time = _TIME.search(re.sub(r"(?<=\d{4}):", " ", version))
    if time is None:
        return 0
    hour, minute, second, half = time.groups()
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half.lower() == "pm" else 0)
    return 3600 * hours + 60 * int(minute) + float(second or 0)


def _numbers(version: str) -> _Rank:
    """Of `3`, `v3` or `1.10`; a spreadsheet's time, `43902.75`, is one number."""
    match = _NUMBERED.fullmatch(version)
    if match is None:
        return ()
    digits = match[1].replace(",", ".")
    if re.fullmatch(r"\d{5,}\.\d+", digits):
        return (float(digits),)
    return tuple(map(int, digits.split(".")))


def _letter(version: str) -> _Rank:
    return (ord(version.lower()),) if _LETTER.fullmatch(version) else ()

"""Reads a cell that holds one date, however the export spells it."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta, timezone
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from recipe_adapters.installed_languages import export_languages

LAST_SHORT_YEAR = 39  # 39 is 2039 and 40 is 1940, whatever today's date

_FILLERS = ["t|ces?t|[ecmp][sd]t|bst", *(language.date_fillers for language in export_languages())]
_FILLER = re.compile("|".join(_FILLERS))
_WEEKDAYS = {name for language in export_languages() for name in language.weekdays_like_months}
_TIME = re.compile(
    r"(?<=[ t:_,])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)|h|(?= ?[ap]m))(?::\d\d(?:[.,:]\d+)?)? ?(?P<half>[ap]\.?m\.?)?"
    r" ?(?P<zone>(?:z|utc|gmt)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?|z|utc|gmt)?"
)
_NUMERIC = re.compile(r"(\d+)[/.-](\d+)[/.-](\d+)")
_COMPACT = re.compile(r"((?:1[89]|20|99)\d\d)(0\d|1[0-2])(\d\d)(?:t?(\d\d)(\d\d)(?:\d\d(?:\.\d+)?)?(z|[+-]\d{4})?)?")
_DAY_MILLISECONDS = 86_400_000
_LONGEST = 60


class CellDate(NamedTuple):
    iso: str  # at the precision written
    needs_zone: bool = False  # a zoned time, taken as written for want of the site's zone


def parse_cell_date(cell: str, order: str, zone: ZoneInfo | None, *, past: bool = False) -> CellDate | None:
    """None when the cell is not a date. With `past`, as for a birth, a two-digit year is never in the future.

    >>> parse_cell_date("1er août 98", "dmy", None).iso, parse_cell_date("03/2020", "dmy", None).iso
    ('1998-08-01', '2020-03')
    """
    if len(cell) > _LONGEST:
        return None
    last_short_year = _last_short_year(past)
    try:
        if numeric := _NUMERIC.fullmatch(cell):  # nearly every cell, so it skips the rest
            return CellDate(_from_numbers(list(numeric.groups()), order, last_short_year))
        text = _unaccented(cell).lower().strip("' ")
        return _parse(text, order, zone, last_short_year)
    except (ValueError, OverflowError):
        return None


def parse_formatted_date(cell: str, spelling: str, zone: ZoneInfo | None, *, past: bool = False) -> CellDate | None:
    """Like `parse_cell_date`, for a strptime format. ISO is also read, since typed dates arrive that way."""
    try:
        moment = datetime.strptime(cell, spelling)
        if "%y" in spelling:
            moment = moment.replace(year=_full_year(moment.year % 100, _last_short_year(past)))
        return _local_day(moment, zone) if moment.tzinfo else CellDate(moment.date().isoformat())
    except (ValueError, OverflowError):
        return parse_cell_date(cell, "dmy", zone) if re.match(r"\d{4}-\d\d-\d\d", cell) else None


def _unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


@cache
def _months() -> dict[str, int]:
    """By every start of a name, in any installed language, that can be only one month: "juil", but not "jui"."""
    numbers = defaultdict(set)
    for language in export_languages():
        for number, name in enumerate(map(_unaccented, language.month_names.split()), start=1):
            for length in range(3, len(name) + 1):
                numbers[name[:length]].add(number)
    return {start: months.pop() for start, months in numbers.items() if len(months) == 1}


def _last_short_year(past: bool) -> int:
    return date.today().year % 100 if past else LAST_SHORT_YEAR


def _full_year(short: int, last_short_year: int) -> int:
    return short + (2000 if short <= last_short_year else 1900)


def _parse(text: str, order: str, zone: ZoneInfo | None, last_short_year: int) -> CellDate:
    text = re.sub(r"^(\d+)\.0$", r"\1", text)  # a whole number that went through a float
    if compact := _COMPACT.fullmatch(text):
        year, month, day, hour, minute, offset = compact.groups()
        text = f"{year}-{month}-{day}" + (f" {hour}:{minute}{offset or ''}" if hour else "")
    elif re.fullmatch(r"\d{8}", text):
        text = f"{text[:2]}/{text[2:4]}/{text[4:]}"
    elif re.fullmatch(r"-?\d{9,13}", text):  # milliseconds since 1970, as pandas writes dates in JSON
        moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=int(text))
        if int(text) % _DAY_MILLISECONDS == 0:
            return CellDate(moment.date().isoformat())
        if len(text) == 13:
            return _local_day(moment, zone)

    text = re.sub(r"(?<=\d )(\d\d)\.(\d\d)\.(?=\d\d)", r"\1:\2:", text)  # Oracle writes 10.30.00
    time = _TIME.search(text)
    iso = _day(f"{text[: time.start()]} {text[time.end() :]}" if time else text, order, last_short_year)
    if not time or not time["zone"]:
        return CellDate(iso)
    hours = int(time["hour"]) % 12 + 12 * time["half"].startswith("p") if time["half"] else int(time["hour"])
    shift = timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
    midnight = datetime.fromisoformat(iso).replace(tzinfo=timezone(-shift if time["sign"] == "-" else shift))
    return _local_day(midnight + timedelta(hours=hours, minutes=int(time["minute"] or 0)), zone)


def _local_day(moment: datetime, zone: ZoneInfo | None) -> CellDate:
    return CellDate((moment.astimezone(zone) if zone else moment).date().isoformat(), needs_zone=zone is None)


def _day(text: str, order: str, last_short_year: int) -> str:
    words = [word for word in re.findall(r"\d+|[a-z]+|[^\s/.,:_\-\u2010-\u2015]", text) if not _FILLER.fullmatch(word)]
    names = [word for word in words if word in _months()]
    if len(names) == 2 and names[0] in _WEEKDAYS:
        words.remove(names.pop(0))
    numbers = [word for word in words if word not in _months()]
    if len(names) > 1 or not all(map(str.isdigit, numbers)):
        raise ValueError
    if names:
        numbers.insert(1, str(_months()[names[0]]))
        order = "dmy"
    return _from_numbers(numbers, order, last_short_year)


def _from_numbers(numbers: list[str], order: str, last_short_year: int) -> str:
    match numbers:
        case [year] if len(year) == 4 and "1800" <= year < "2200":
            return year
        case [first, second] if sorted(map(len, numbers)) in ([1, 4], [2, 4]):
            year, month = (first, second) if len(first) == 4 else (second, first)
            return date(int(year), int(month), 1).isoformat()[:7]
        case [year, month, day] if len(year) == 4:
            return date(int(year), int(month), int(day)).isoformat()
        case [first, second, year] if len(year) in (2, 4):
            day, month = (first, second) if order == "dmy" else (second, first)
            full_year = int(year) if len(year) == 4 else _full_year(int(year), last_short_year)
            return date(full_year, int(month), int(day)).isoformat()
    raise ValueError

"""Reads a column of dates, parsing each distinct spelling once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters import day_numbers
from recipe_adapters.cell_dates import CellDate, parse_cell_date, parse_formatted_date
from recipe_adapters.cells import as_text, tidy
from recipe_adapters.day_numbers import OtherDates
from recipe_adapters.placeholder_dates import first_ordinary_day, is_placeholder, is_placeholder_cell, year_after_next
from recipe_adapters.setting_types import DateOrigin

UNREADABLE = ("unreadable-date", "swapped-date", "ambiguous-day-number")

_NO_DATE = {"0000-00-00", "00/00/0000", "00000000", "?", ".", "--", "na", "nd", "nr", "unknown", "inconnu", "inconnue"}
_LOCAL_TIME = r"(\d)[T ]\d\d?:\d\d(:\d\d(\.\d+)?)?$"
_SECONDS = r"([T ]\d\d:\d\d):\d\d(\.\d+)?"
_EVE_IN_UTC = r"[T ]2[0-3]:00(:00(\.0+)?)? ?(Z|UTC|\+00(:?00)?)$"
_BARE_NUMBER = r"^'?-?\d{1,5}([.,]\d+)?$"
_FEWEST_SHIFTED, _LEAST_SHIFTED_SHARE = 10, 0.05


@dataclass(frozen=True)
class DateSettings:
    """How one source writes its dates."""

    order: str
    timezone: str | None = None
    spelling: str | None = None
    origin: DateOrigin | None = None


class _Verdict(NamedTuple):
    iso: str | None
    problem: str | None = None


class DateColumn:
    """One date field of one source. `other_dates` is called only if the column's numbers could be read in two ways."""

    def __init__(self, field: str, settings: DateSettings, other_dates: Callable[[], OtherDates] = OtherDates) -> None:
        self.origin = settings.origin
        self._field = field
        self._settings = settings
        self._other_dates = other_dates
        self._all_iso = not settings.spelling  # until a batch shows otherwise
        self._zone = ZoneInfo(settings.timezone) if settings.timezone else None
        self._too_late = year_after_next()
        self._past_days = 0
        self._future_days = 0
        self._read_cell = lru_cache(maxsize=100_000)(self._judge)

    def read(self, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        """The ISO dates (null when blank or unreadable), and for each problem code the rows that have it."""
        dates, marked = self._read(cells)
        if "no-timezone" in marked and _are_local_midnights(cells):
            marked["midnight-in-utc"] = marked.pop("no-timezone")
        return dates, marked

    def _read(self, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        marked = {}
        if pa.types.is_timestamp(cells.type):
            if cells.type.tz and self._zone:
                cells = cells.cast(pa.timestamp(cells.type.unit, self._zone.key))
            elif cells.type.tz:
                marked["no-timezone"] = cells.is_valid()
            cells = pc.local_timestamp(cells).cast(pa.date32())
        if not pa.types.is_date(cells.type):
            cells = as_text(cells, self._field)
        if self._is_plain_iso(cells):
            self._past_days += len(cells)
            return cells.cast(pa.string()), marked
        encoded = cells.dictionary_encode()
        spellings = self._spellings(encoded.dictionary)
        if self.origin is None and not self._settings.spelling:
            self._settle_origin(spellings)
        verdicts = self._without_stray_futures(list(map(self._read_cell, spellings.to_pylist())))
        codes = [verdict.problem for verdict in verdicts]
        for code in sorted(filter(None, set(codes))):
            marked[code] = pc.equal(pa.array(codes, pa.string()), code).take(encoded.indices).fill_null(False)
        return pa.array([verdict.iso for verdict in verdicts], pa.string()).take(encoded.indices), marked

    def _is_plain_iso(self, cells: pa.Array) -> bool:
        """Whether every cell is an ordinary day like 2020-03-12, which Arrow tells at once."""
        if not self._all_iso:
            return False
        try:
            ends = pc.min_max(cells.cast(pa.date32())).as_py()
        except (ValueError, OverflowError):
            self._all_iso = False
            return False
        return all(first_ordinary_day(self._field) <= str(day) < self._too_late for day in ends.values())

    def _spellings(self, cells: pa.Array) -> pa.Array:
        """Without the times, which would make every cell distinct."""
        spellings = tidy(as_text(cells, self._field), self._field)
        if self._settings.spelling or not pc.match_substring(spellings, ":").true_count:
            return spellings
        spellings = pc.replace_substring_regex(spellings, _LOCAL_TIME, r"\1")
        return pc.replace_substring_regex(spellings, _SECONDS, r"\1")

    def _settle_origin(self, spellings: pa.Array) -> None:
        """Finds what bare numbers count from: by their size, by the column's other dates, then by the site's."""
        is_number = pc.match_substring_regex(spellings, _BARE_NUMBER)
        cells = [cell for cell in spellings.filter(is_number).to_pylist() if not is_placeholder_cell(cell)]
        numbers = [number for number in map(day_numbers.day_number, cells) if number is not None]
        if not any(map(self._counts_days, numbers)):
            return
        origins = day_numbers.possible_origins(numbers)
        if len(origins) == 1:
            self.origin = origins[0]
        else:
            written = (self._read_cell(cell).iso for cell in spellings.filter(pc.invert(is_number)).to_pylist())
            days = [first_day(iso) for iso in written if iso]
            self.origin = day_numbers.origin_near(numbers, origins, days) or self._site_origin(numbers, origins)
        self._read_cell.cache_clear()

    def _counts_days(self, number: int) -> bool:
        is_birth = self._field == "birth_date" and day_numbers.is_days_of_birth(number)
        return is_birth or day_numbers.is_surely_days(number)

    def _site_origin(self, numbers: list[int], origins: list[DateOrigin]) -> DateOrigin | None:
        site = self._other_dates()
        if self._field != "birth_date":
            return day_numbers.origin_near(numbers, origins, site.days)
        near_births = day_numbers.origin_near(numbers, origins, site.births)
        return near_births or day_numbers.origin_of_births(numbers, origins, site)

    def _without_stray_futures(self, verdicts: list[_Verdict]) -> list[_Verdict]:
        """A far future date is a slip, unless there are many: de-identified exports shift all their dates."""
        future = sum(verdict.problem == "implausible-date" for verdict in verdicts)
        self._future_days += future
        self._past_days += sum(verdict.iso is not None for verdict in verdicts) - future
        many = max(_FEWEST_SHIFTED, _LEAST_SHIFTED_SHARE * self._past_days)
        if not future or self._future_days > min(self._past_days, many):
            return verdicts
        stray = _Verdict(None, "placeholder-date")
        return [stray if verdict.problem == "implausible-date" else verdict for verdict in verdicts]

    def _judge(self, cell: str | None) -> _Verdict:
        if cell is None or cell.lower() in _NO_DATE:
            return _Verdict(None)
        parsed = self._parse(cell)
        if is_placeholder(parsed.iso, self._field) if parsed else is_placeholder_cell(cell):
            return _Verdict(None, "placeholder-date")
        if parsed is None:
            return _Verdict(None, self._why_unreadable(cell))
        if self._field == "note_date" and len(parsed.iso) < len("2020-03-12"):
            return _Verdict(None, "partial-date")
        if parsed.iso >= self._too_late:
            return _Verdict(parsed.iso, "implausible-date")
        return _Verdict(parsed.iso, "no-timezone" if parsed.needs_zone else None)

    def _parse(self, cell: str) -> CellDate | None:
        is_past = self._field == "birth_date"
        if self._settings.spelling:
            return parse_formatted_date(cell, self._settings.spelling, self._zone, past=is_past)
        if self.origin and cell != "99999" and (day := day_numbers.day_of(cell, self.origin)):
            return CellDate(day.isoformat())
        return parse_cell_date(cell, self._settings.order, self._zone, past=is_past)

    def _why_unreadable(self, cell: str) -> str:
        if self._settings.spelling:
            return "unreadable-date"
        if self._counts_days(day_numbers.day_number(cell) or 0):
            return "ambiguous-day-number"
        other_order = "mdy" if self._settings.order == "dmy" else "dmy"
        return "swapped-date" if parse_cell_date(cell, other_order, self._zone) else "unreadable-date"


def _are_local_midnights(cells: pa.Array) -> bool:
    """Days east of Greenwich that went through UTC all fall on the same hour or two of the day before."""
    times = tidy(as_text(cells.unique(), "time"), "time").drop_null()
    return len(times) > 1 and not pc.match_substring_regex(times, _EVE_IN_UTC).false_count


def first_day(iso: str) -> date:
    """
    >>> str(first_day("2020-03"))
    '2020-03-01'
    """
    return date.fromisoformat(f"{iso}-01-01"[:10])

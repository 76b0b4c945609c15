"""Reads a column of dates, parsing each distinct spelling once."""

from datetime import date
from functools import lru_cache
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cell_dates import parse_cell_date, parse_formatted_date
from recipe_adapters.cells import as_text, tidy

EARLIEST_PLAUSIBLE = "1900-01-02"  # the days before are what databases and spreadsheets write for "unknown"
UNREADABLE = ("unreadable-date", "swapped-date")

_NO_DATE = {"0000-00-00", "00/00/0000", "00000000", "?", ".", "--", "na", "nd", "nr", "unknown", "inconnu", "inconnue"}
_LOCAL_TIME = r"(\d)[T ]\d\d?:\d\d(:\d\d(\.\d+)?)?$"
_SECONDS = r"([T ]\d\d:\d\d):\d\d(\.\d+)?"


class DateColumn:
    """One date field of one source."""

    def __init__(self, field: str, order: str, timezone: str | None, spelling: str | None = None) -> None:
        self._spelling = spelling
        self._all_iso = not spelling  # until a batch shows otherwise
        self._field = field
        self._order = order
        self._zone = ZoneInfo(timezone) if timezone else None
        self._first_implausible_year = str(date.today().year + 2)
        self._read_cell = lru_cache(maxsize=100_000)(self._judge)

    def read(self, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        """The ISO dates (null when blank or unreadable), and for each problem code the rows that have it."""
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
            return cells.cast(pa.string()), marked
        encoded = cells.dictionary_encode()
        spellings = tidy(as_text(encoded.dictionary, self._field), self._field)
        if not self._spelling and pc.match_substring(spellings, ":").true_count:  # times would make every cell distinct
            spellings = pc.replace_substring_regex(spellings, _LOCAL_TIME, r"\1")
            spellings = pc.replace_substring_regex(spellings, _SECONDS, r"\1")
        results = list(map(self._read_cell, spellings.to_pylist()))
        codes = [code for _, code in results]
        for code in sorted(filter(None, set(codes))):
            marked[code] = pc.equal(pa.array(codes, pa.string()), code).take(encoded.indices).fill_null(False)
        return pa.array([iso for iso, _ in results], pa.string()).take(encoded.indices), marked

    def _is_plain_iso(self, cells: pa.Array) -> bool:
        """Whether every cell is a plausible day like 2020-03-12, which Arrow tells at once."""
        if not self._all_iso:
            return False
        try:
            ends = pc.min_max(cells.cast(pa.date32())).as_py()
        except (ValueError, OverflowError):
            self._all_iso = False
            return False
        return all(EARLIEST_PLAUSIBLE <= str(day) < self._first_implausible_year for day in ends.values())

    def _judge(self, cell: str | None) -> tuple[str | None, str | None]:
        if cell is None or cell.lower() in _NO_DATE:
            return None, None
        parse = parse_formatted_date if self._spelling else parse_cell_date
        found = parse(cell, self._spelling or self._order, self._zone, past=self._field == "birth_date")
        if found is None and self._spelling:
            return None, "unreadable-date"
        if found is None:
            swapped = parse_cell_date(cell, "mdy" if self._order == "dmy" else "dmy", self._zone)
            return None, "swapped-date" if swapped else "unreadable-date"
        if self._field == "note_date" and len(found.iso) < len("2020-03-12"):
            return None, "partial-date"
        if not EARLIEST_PLAUSIBLE <= found.iso < self._first_implausible_year:
            return found.iso, "implausible-date"
        return found.iso, "no-timezone" if found.needs_zone else None

"""The dates that systems write for "unknown" or "still open"."""

import re
from datetime import date

# The zero, the least and the greatest date of Excel, SQL Server, MUMPS, SAS and others, and round ends of time.
_PLACEHOLDERS = {
    *("1800-01-01", "1840-12-31", "1841-01-01", "1850-01-01", "1858-11-17", "1888-01-01"),
    *("1899-12-29", "1899-12-30", "1899-12-31", "1900", "1900-01", "1900-01-01", "1900-01-02", "1901-01-01"),
    *("1904-01-01", "2049-12-31", "2050-01-01", "2050-12-31", "2079-06-06", "2099-01-01", "2099-12-31"),
    *("2100-01-01", "2100-12-31", "2199-12-31", "2200-01-01", "2200-12-31"),
}
# Someone was born on these days, but no electronic note was written.
_ZERO_DAYS = {"1960-01-01", "1969-12-31", "1970-01-01"}
_FIRST_YEAR, _LAST_YEAR = "1800", "2250"  # wide, since de-identified exports shift dates by up to two centuries

# These are no date that Python can hold. 2958465 is 9999-12-31 to Excel, and 2936549 to SAS.
_NO_CALENDAR_DAY = re.compile(
    r"-?infinity|[0-2]|9{4,8}|2958465|2936549|00?/0?[01]/1900|0?1/00?/1900"
    r"|(9999|0000|0001)[-/.]\d\d[-/.]\d\d.*|\d\d[-/.]\d\d[-/.](9999|0000).*|99/99/99|00/00/00",
    re.IGNORECASE,
)


def is_placeholder_cell(cell: str) -> bool:
    """
    >>> is_placeholder_cell("9999-99-99"), is_placeholder_cell("2020-03-12")
    (True, False)
    """
    return _NO_CALENDAR_DAY.fullmatch(cell) is not None


def is_placeholder(iso: str, field: str) -> bool:
    """
    >>> is_placeholder("1970-01-01", "note_date"), is_placeholder("1970-01-01", "birth_date")
    (True, False)
    """
    if iso in _PLACEHOLDERS or not _FIRST_YEAR <= iso < _LAST_YEAR:
        return True
    return field == "note_date" and iso in _ZERO_DAYS


def first_ordinary_day(field: str) -> str:
    """No day from this one to the end of next year is a placeholder."""
    return "1970-01-02" if field == "note_date" else "1904-01-02"


def year_after_next() -> str:
    return str(date.today().year + 2)

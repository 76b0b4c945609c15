"""The date that its sentence or its table gives to each value of a measure."""

import re

from recipe.find.note_dates import NoteDates
from recipe.text.layout import table_row
from recipe.text.note import Span
from recipe.text.quantities import Quantity
from recipe.text.quantities.recency import is_aside

_DATE_TITLE = re.compile(r"\d[-/.]\d\d?[-/.]\d|\b(?:19|20)\d\d\b")


def dates_of_values(text: str, name: Span, values: list[Quantity], dates: NoteDates) -> list[str | None]:
    """For the values of one name, in the order of the text.

    >>> from recipe.text.quantities import Measure, measured
    >>> text = "PSA: 12 (01/2020), 8 (06/2020)"
    >>> values = measured(text, 0, 3, Measure("ng/mL"), "en")
    >>> dates_of_values(text, (0, 3), values, NoteDates(text, "en", None, "mdy"))
    ['2020-01', '2020-06']
    """
    found = []
    for place, value in enumerate(values):
        start = min(name[0], value.start)
        date = date_of_cell(text, value.start, dates) or dates.nearest(value.start, value.end)
        if not date and place == 0:  # a date beside the measure's name is its first value's
            date = dates.nearest(start, max(name[1], value.end))
        if date and place + 1 < len(values) and is_aside(text, start, value, values[place + 1], dates.language):
            date = None
        found.append(date)
    return found


def date_of_cell(text: str, offset: int, dates: NoteDates) -> str | None:
    """In a table, the date that is the title of its column."""
    row = table_row(text, offset)
    if row is None or not row.header:
        return None
    start, end = row.header[row.column]
    return dates.nearest(start, end) if _DATE_TITLE.search(text, start, end) else None

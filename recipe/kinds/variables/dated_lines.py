"""The values that are listed under a name, each on a line with its date."""

import re

from recipe.text.quantities import Measure, Quantity, cell_value

_MOST_LINES = 200
_DATE = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?[-/.]\d{4}|(?:\d\d? )?[^\W\d]{3,9}\.? (?:\d\d?, )?\d{4}|(?:19|20)\d\d)"
_REST_OF_TITLE = re.compile(r"[^\d\n.,;]{0,30}\n")
_UNIT = re.compile(r"\(([^()]+)\)")
_DATE_FIRST = re.compile(rf"[-*• \t]*{_DATE}(?:[ \t]*[:=]| -)?[ \t]+(?P<value>[<>≤≥\d][^\n]*?)[ \t\r.,;]*(?:\n|\Z)")
_DATE_LAST = re.compile(rf"[-*• \t]*(?P<value>[<>≤≥\d][^\n(]*?) \({_DATE}\)[ \t\r.,;]*(?:\n|\Z)")


def values_under(text: str, name_end: int, measure: Measure, language: str) -> list[Quantity]:
    r"""
    >>> text = "PSA history:\n01/2020: 12\n06/2020: 8\nHb 13"
    >>> [quantity.value for quantity in values_under(text, 3, Measure("ng/mL"), "en")]
    [12.0, 8.0]
    """
    title = _REST_OF_TITLE.match(text, name_end)
    if not title:
        return []
    unit = _UNIT.search(title[0])
    values = []
    position = title.end()
    for _ in range(_MOST_LINES):
        line = _DATE_FIRST.match(text, position) or _DATE_LAST.match(text, position)
        value = cell_value(line["value"], unit[1] if unit else "", measure, language) if line else None
        if not line or not value:
            break
        values.append(value._replace(start=line.start("value"), end=line.end("value")))
        position = line.end()
    return values

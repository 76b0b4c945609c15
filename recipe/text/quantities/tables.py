"""Read the column under a name in a table's header."""

import re

from recipe.text.quantities.cells import cell_value
from recipe.text.quantities.conversion import Measure
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.units import known_unit, parse_unit
from recipe.text.quantities.wording import LINKS, WORD, plain

_WIDEST_ROW = 400
_MOST_ROWS = 60
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_RULER = re.compile(r"[-=_+|: \t\r]*[-=_]{3}[-=_+|: \t\r]*")
_VALUE_CELL = re.compile(r"(?:[\t|]|  ) ?[<>]?\d[\d.,]*(?![\d/.,-])")
_LIMITS_ROW = re.compile(
    r"\W*(?:r[eé]f|norm|range|goal|target|objectif|cible|valeurs? (?:de r|norm|usu))", re.IGNORECASE
)


def column_values(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    """The values under the name, or None when it is not in a header."""
    floor = max(0, start - _WIDEST_ROW)
    left = text.rfind("\n", floor, start) + 1
    right = text.find("\n", end, end + _WIDEST_ROW)
    if right < 0 or left < floor:
        return None
    header = text[left:right]
    separator = "|" if "|" in header else "\t" if "\t" in header else ""
    if not (separator or "  " in header.strip()) or _VALUE_CELL.search(header):
        return None
    titles = _cells(header, separator)
    column = next((i for i, (_, stop) in enumerate(titles) if stop >= end - left), len(titles) - 1)
    unit = text[end : left + titles[column][1]].strip(" \r,:()[]")
    if known_unit(unit) is None and parse_unit(unit) != parse_unit(measure.unit):
        if not LINKS.issuperset(map(plain, WORD.findall(unit))) or any(map(str.isdigit, unit)):
            return None
        unit = ""
    values = []
    for _ in range(_MOST_ROWS):
        left = right + 1
        row = text[left : left + _WIDEST_ROW].partition("\n")[0]
        right = left + len(row)
        if _RULER.fullmatch(row) or _LIMITS_ROW.match(row):
            continue
        cells = _cells(row, separator)
        if len(cells) < 2:
            break
        at, stop = _cell_under(titles, column, cells, separator)
        cell = row[at:stop].strip()
        if cell and known_unit(cell.strip("()[]")):
            unit = cell.strip("()[]")
        elif (value := cell_value(cell, unit, measure, language)) and value.low is None:
            at = left + row.index(cell, at)
            values.append(value._replace(start=at, end=at + len(cell)))
    return values or None


def _cells(row: str, separator: str) -> list[tuple[int, int]]:
    if not separator:
        return [cell.span() for cell in _ALIGNED_CELL.finditer(row)]
    spans, at = [], 0
    for cell in row.split(separator):
        spans.append((at, at + len(cell)))
        at += len(cell) + 1
    return spans


def _cell_under(
    titles: list[tuple[int, int]], column: int, cells: list[tuple[int, int]], separator: str
) -> tuple[int, int]:
    if separator or len(cells) == len(titles):
        return cells[column] if column < len(cells) else (0, 0)
    left, right = titles[column]
    return next((cell for cell in cells if cell[0] < right and cell[1] > left), (0, 0))

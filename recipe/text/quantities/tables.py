"""Read the column under a name in a table's header."""

import re

from recipe.text.layout.tables import cell_in_column, split_cells
from recipe.text.note import Span
from recipe.text.quantities.cells import cell_value
from recipe.text.quantities.conversion import Measure
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.units import known_unit, parse_unit
from recipe.text.words import plain_word, written_words

_WIDEST_ROW = 400
_MOST_ROWS = 60
_RULER = re.compile(r"[-=_+|: \t\r]*[-=_]{3}[-=_+|: \t\r]*")
_VALUE_CELL = re.compile(r"(?:[\t|]|  ) ?[<>]?\d[\d.,]*(?![\d/.,-])")
_TITLE = re.compile(r"\([^()]*\)|\S+")
_RESULT = re.compile(r"\s+([<>]?-?\d[\d.,]*%?|--?(?!\S))(?: ?(?:\(?[HL]{1,2}\b\)?|[*#]+))*")


def column_values(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    """The values under the name, or None when it is not in a header."""
    floor = max(0, start - _WIDEST_ROW)
    left = text.rfind("\n", floor, start) + 1
    right = text.find("\n", end, end + _WIDEST_ROW)
    if right < 0 or left < floor:
        return None
    if text[right + 1 : right + 9].lstrip(" ")[:1].isdigit() or _RULER.match(text, right + 1):
        counted = _counted_column(text, (left, right), (start, end), measure, language)
    else:
        counted = None
    aligned = _aligned_column(text, (left, right), end, measure, language)
    return aligned if aligned and len(aligned) > len(counted or ()) else counted


def _counted_column(text: str, line: Span, name: Span, measure: Measure, language: str) -> list[Quantity] | None:
    """With single spaces, only counting tells the columns apart. A row of another length gives nothing."""
    grammar = grammar_for(language)
    left, right = line
    start, end = name
    before = _TITLE.findall(text[left:start])
    after = _TITLE.findall(text[end:right])
    others = [title for title in before + after if not _is_unit(title)]
    is_prose = any(title in grammar.links or title[0].isdigit() or title[-1] in ",:;" for title in others)
    if (
        is_prose
        or grammar.links.issuperset(map(plain_word, others))
        or "|" in text[left:right]
        or "\t" in text[left:right]
    ):
        return None
    column = sum(_has_results(title, language) for title in before)
    columns = sum(_has_results(title, language) for title in others) + 1
    unit = after[0].strip("()[]") if after and _is_unit(after[0]) else ""
    values = []
    is_table = False
    for _ in range(_MOST_ROWS):
        left = right + 1
        row = text[left : left + _WIDEST_ROW].partition("\n")[0]
        right = left + len(row)
        if _RULER.fullmatch(row):
            continue
        stamp = grammar.row_stamp.match(row)
        at = stamp.end() if stamp else 0
        results = " " + row[at:]
        cells = list(_RESULT.finditer(results))
        if len(cells) < min(2, columns) or _RESULT.sub("", results).strip():
            break
        is_table = True
        if len(cells) == columns and (value := cell_value(cells[column][1], unit, measure, language)):
            first, last = (left + at - 1 + edge for edge in cells[column].span(1))
            values.append(value._replace(start=first, end=last))
    return values if is_table else None


def _is_unit(title: str) -> bool:
    return title[0] in "([" or (("/" in title or title == "%") and known_unit(title) is not None)


def _has_results(title: str, language: str) -> bool:
    words = written_words(title)
    return bool(words) and not _is_unit(title) and not grammar_for(language).wording.row_titles.issuperset(words)


def _aligned_column(text: str, line: Span, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    grammar = grammar_for(language)
    left, right = line
    header = text[left:right]
    separator = "|" if "|" in header else "\t" if "\t" in header else ""
    if not (separator or "  " in header.strip()) or _VALUE_CELL.search(header):
        return None
    titles = split_cells(header, separator)
    column = next((i for i, (_, stop) in enumerate(titles) if stop >= end - left), len(titles) - 1)
    unit = text[end : left + titles[column][1]].strip(" \r,:()[]")
    if known_unit(unit) is None and parse_unit(unit) != parse_unit(measure.unit):
        if not grammar.links.issuperset(written_words(unit)) or any(map(str.isdigit, unit)):
            return None
        unit = ""
    values = []
    for _ in range(_MOST_ROWS):
        left = right + 1
        row = text[left : left + _WIDEST_ROW].partition("\n")[0]
        right = left + len(row)
        if _RULER.fullmatch(row) or grammar.limits_row.match(row):
            continue
        cells = split_cells(row, separator)
        if len(cells) < 2:
            break
        at, stop = cell_in_column(titles, column, cells, separator)
        cell = row[at:stop].strip()
        if cell and known_unit(cell.strip("()[]")):
            unit = cell.strip("()[]")
        elif (value := cell_value(cell, unit, measure, language)) and value.low is None:
            at = left + row.index(cell, at)
            values.append(value._replace(start=at, end=at + len(cell)))
    return values or None

"""Tables whose cells are parted by bars, tabs or runs of spaces."""

import re
from functools import lru_cache
from typing import NamedTuple

from recipe.text.layout.lines import LONGEST_LINE, NOTES_KEPT, Lines, is_rule, lines_of
from recipe.text.note import Span

_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")


class TableRow(NamedTuple):
    """Every span is in the note, without the spaces around it. An empty cell has an empty span."""

    cells: list[Span]
    column: int  # of the cell that was asked about
    header: list[Span]  # the title above each cell, from the table's first row; empty for that row itself
    separator: str  # a bar, a tab, or "" for aligned spaces


def table_row(text: str, offset: int) -> TableRow | None:
    r"""The row that holds `offset`, or None if its line has fewer than two cells.

    Only its words can tell whether a table's first row holds titles, so that is left to the caller.

    >>> text = "Test\tLow\tResult\nSodium\t135\t128"
    >>> row = table_row(text, text.index("Sodium"))
    >>> [(text[slice(*title)], text[slice(*cell)]) for title, cell in zip(row.header, row.cells)]
    [('Test', 'Sodium'), ('Low', '135'), ('Result', '128')]
    """
    lines = lines_of(text)
    number = lines.number_at(offset)
    line = lines.texts[number]
    separator = separator_of(line)
    if separator is None:
        return None
    cells = split_cells(line, separator)
    start = lines.starts[number]
    column = next((place for place, cell in enumerate(cells) if offset - start < cell[1]), len(cells) - 1)
    first = _first_row(lines, number, separator)
    header = []
    if first != number:
        titles = split_cells(lines.texts[first], separator)
        above = [cell_in_column(cells, place, titles, separator) for place in range(len(cells))]
        header = [_trimmed(lines, first, title) for title in above]
    return TableRow([_trimmed(lines, number, cell) for cell in cells], column, header, separator)


def separator_of(line: str) -> str | None:
    """What parts the cells of a row: a bar, a tab, or "" for aligned spaces. None if the line is no row."""
    if len(line) > LONGEST_LINE:
        return None
    if "|" in line:
        return "|"
    if "\t" in line.lstrip():
        return "\t"
    if "  " in line.strip():
        return ""
    return None


def split_cells(row: str, separator: str) -> list[Span]:
    if not separator:
        return [cell.span() for cell in _ALIGNED_CELL.finditer(row)]
    spans = []
    at = 0
    for cell in row.split(separator):
        spans.append((at, at + len(cell)))
        at += len(cell) + 1
    return spans


def cell_in_column(cells: list[Span], column: int, other_row: list[Span], separator: str) -> Span:
    """The cell of `other_row` that is above or under `cells[column]`."""
    if separator or len(other_row) == len(cells):
        return other_row[column] if column < len(other_row) else (0, 0)
    left, right = cells[column]
    return next((cell for cell in other_row if cell[0] < right and cell[1] > left), (0, 0))


def _first_row(lines: Lines, number: int, separator: str) -> int:
    known = _first_rows(lines)
    rows = [number]
    for above in range(number - 1, -1, -1):
        line = lines.texts[above]
        if rows[-1] in known:
            break
        if is_rule(line):
            continue
        is_one_title = separator == "\t" and line.startswith("\t") and line.strip()  # over a column of values
        if separator_of(line) != separator and not is_one_title:
            break
        rows.append(above)
    first = known.get(rows[-1], rows[-1])
    known.update(dict.fromkeys(rows, first))
    return first


@lru_cache(maxsize=NOTES_KEPT)
def _first_rows(lines: Lines) -> dict[int, int]:
    """The first row of each row's table, as far as they were asked for. It keeps a long table linear."""
    return {}


def _trimmed(lines: Lines, number: int, cell: Span) -> Span:
    written = lines.texts[number][slice(*cell)]
    start = lines.starts[number] + cell[0] + len(written) - len(written.lstrip())
    return start, start + len(written.strip())

"""Which cells of a table hold the values of a name."""

import re

from recipe.core.language import language_for
from recipe.kinds.variables.names import Naming
from recipe.text.fold import fold
from recipe.text.layout import TableRow, table_row
from recipe.text.note import Note, Span

_MOST_ROWS = 30
_RULE = re.compile(r"[-=_+|: \t\r]+\n")


class CellFinder:
    def __init__(self, language: str) -> None:
        self._result_title = re.compile(rf"\b(?:{language_for(language).quantities.result_titles})\b")

    def cells_of(self, naming: Naming) -> list[Span]:
        """In the tidied text: the result in the name's row, or each cell under the name."""
        note = naming.note
        offset = note.original(*naming.span)[0]
        row = table_row(note.text, offset)
        if row is None:
            return []
        if row.header:
            cells = self._under_result(note, row)
        elif naming.group.is_header and row.separator:
            cells = _below(note, row)
        else:
            return []
        return [(note.in_tidy(start), note.in_tidy(end)) for start, end in cells]

    def _under_result(self, note: Note, row: TableRow) -> list[Span]:
        return [
            cell
            for place, (cell, title) in enumerate(zip(row.cells, row.header, strict=True))
            if place > row.column and self._result_title.search(fold(note.text[slice(*title)]))
        ]


def _below(note: Note, header: TableRow) -> list[Span]:
    cells: list[Span] = []
    line_start = note.text.find("\n", header.cells[-1][1]) + 1
    while line_start and len(cells) < _MOST_ROWS:
        if not _RULE.match(note.text, line_start):
            row = table_row(note.text, line_start)
            if row is None or len(row.cells) != len(header.cells):
                break
            cells.append(row.cells[header.column])
        line_start = note.text.find("\n", line_start) + 1
    return cells

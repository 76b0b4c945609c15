"""Find a value's normal range in the table of a note that holds it."""

from recipe.text.fold import plain
from recipe.text.layout import table_row
from recipe.text.layout.tables import TableRow
from recipe.text.note import Span
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.ranges import WrittenRange, range_in_cells
from recipe.text.quantities.units import known_unit

_MOST_ROWS = 60


def range_in_table(text: str, name: Span, value: Quantity, language: str) -> WrittenRange | None:
    r"""From the columns of references in the name's row, or the row of references under the name.

    >>> text = "Test\tLow\tHigh\tResult\nSodium\t135\t145\t128"
    >>> range_in_table(text, (21, 27), Quantity(36, 39, 128), "en")[:2]
    (135.0, 145.0)
    """
    row = table_row(text, value.start)
    if row is None or not row.header:
        return None
    title_start, title_end = row.header[row.column]
    if title_start <= name[0] < title_end:
        return _in_column(text, row, language)
    return _in_row(text, row, language)


def is_under_other_title(text: str, at: int, language: str) -> bool:
    """Whether a table says that the numbers there are no normal range: "Previous", "Goal"."""
    row = table_row(text, at)
    if row is None or not row.header:
        return False
    grammar = grammar_for(language)
    title = plain(text[slice(*row.header[row.column])])
    return bool(grammar.reference_title.search(title)) and not grammar.normal_title.match(title)


def _in_row(text: str, row: TableRow, language: str) -> WrittenRange | None:
    titles = grammar_for(language).normal_title
    cells: dict[str | None, list[str]] = {"low": [], "high": [], "both": []}
    unit = ""
    for column, (title_span, cell) in enumerate(zip(row.header, row.cells, strict=True)):
        title = text[slice(*title_span)]
        if column != row.column and (kind := titles.match(plain(title))):
            cells[kind.lastgroup].append(text[slice(*cell)])
            spelling = title.partition("(")[2].rstrip(")")
            unit = spelling if spelling and known_unit(spelling) else unit
    if any(len(alike) > 1 for alike in cells.values()):  # such as one for each sex
        return None
    low, high, both = ("".join(alike) for alike in cells.values())
    written = range_in_cells(low, high, both, language)
    return written and written._replace(unit=written.unit or unit)


def _in_column(text: str, row: TableRow, language: str) -> WrittenRange | None:
    titles = grammar_for(language).normal_title
    title = row.header[row.column]
    line_end = title[1]
    for _ in range(_MOST_ROWS):
        line_start = text.find("\n", line_end) + 1
        if not 0 < line_start < len(text):
            return None
        line_end = line_start
        other = table_row(text, line_start)
        if other is None or title not in other.header:
            continue
        label = next((text[slice(*cell)] for cell in other.cells if cell[1] > cell[0]), "")
        if titles.match(plain(label)):
            return range_in_cells("", "", text[slice(*other.cells[other.header.index(title)])], language)
    return None

"""Read the results in a name's row, when the table's header tells them from reference values."""

import re
from itertools import compress

from recipe.text.fold import plain
from recipe.text.layout import table_row
from recipe.text.quantities.cells import cell_value
from recipe.text.quantities.conversion import Measure
from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.units import known_unit
from recipe.text.words import plain_words

_TABLE = 1000  # characters from a row back to its header
_DIGIT = re.compile(r"\d")


def row_values(text: str, start: int, end: int, measure: Measure, language: str) -> list[Quantity] | None:
    r"""The values in the columns of results, or None unless the name is in a table with a column of references.

    >>> text = "Test\tLow\tHigh\tResult\nSodium\t135\t145\t128"
    >>> [value.value for value in row_values(text, 21, 27, Measure("mmol/L"), "en")]
    [128.0]
    """
    row = table_row(text, start)
    if row is None or not row.header:
        return None
    grammar = grammar_for(language)
    later = range(row.column + 1, len(row.cells))
    titles = {column: plain(text[slice(*row.header[column])]) for column in later}
    others = [column for column in later if not grammar.reference_title.search(titles[column])]
    name_cell_rest = text[end : row.cells[row.column][1]].strip(" ,:()[]")
    if len(others) == len(later) or not (known_unit(name_cell_rest) or grammar.is_linking(name_cell_rest)):
        return None
    results = [column for column in others if grammar.result_title.search(titles[column])] or others
    spellings = [name_cell_rest, *(text[slice(*row.cells[column])].strip("()[]") for column in others)]
    spellings += [text[slice(*row.header[column])].partition("(")[2].rstrip(")") for column in results]
    unit = next((spelling for spelling in spellings if _is_unit(spelling)), "")
    values = []
    for column in results:
        first, last = row.cells[column]
        if value := cell_value(text[first:last], unit, measure, language):
            values.append(value._replace(start=first, end=last))
    return values


def counted_results(text: str, start: int, values: list[Quantity], language: str) -> list[Quantity] | None:
    """The same where single spaces part the cells, so that only counting tells the results among a row's values."""
    grammar = grammar_for(language)
    *above, _ = text[max(0, start - _TABLE) : start].split("\n")
    header = next((line for line in reversed(above) if line.strip("-=_ \r") and not _DIGIT.search(line)), "")
    words = plain_words(header)
    titles = [word for word in words if grammar.reference_title.match(word) or grammar.result_title.match(word)]
    is_result = [not grammar.reference_title.match(title) for title in titles]
    if all(is_result) or not any(is_result) or len(words) > 2 * len(titles):
        return None
    return list(compress(values, is_result)) if len(titles) == len(values) else []


def _is_unit(cell: str) -> bool:
    """One letter is a flag. An unknown ratio is a unit all the same, so that the value is not read in another."""
    if cell[:1].isalpha() and "/" in cell and len(cell) > 3:
        return True
    return (len(cell) > 1 or cell == "%") and known_unit(cell) is not None

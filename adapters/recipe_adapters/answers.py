"""Known answers for criteria or variables, in any table format."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pyarrow.compute as pc

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import Columns
from recipe_adapters.formulas import DEFUSED
from recipe_adapters.gold import Answer, of_names, read_table
from recipe_adapters.problems import shape
from recipe_adapters.rows import Rows, SourceError

Parse = Callable[[str, str], str | None]
"""From a name and a cell to the value as the results write it. Raises a ValueError that says what is expected."""


def read_answers(path: Path, columns: tuple[str, str], names: Iterable[str], parse: Parse) -> tuple[list[Answer], int]:
    """The rows with these names, in any letter case, and the number of other rows.

    The table may instead have one row for each patient and a column for each name.
    """
    fields, known = ("person_id", *columns), {name.lower(): name for name in names}
    wide = {f"column {name}": name for name in known.values()}

    def answer(person: str | None, name: str | None, cell: str | None, place: str) -> Answer:
        if not person or not name:
            raise SourceError("missing-value", f"person_id or {columns[0]} is empty. Fill it in.", place)
        try:
            return Answer(person, name, parse(known[name.lower()], cell) if cell and name.lower() in known else None)
        except ValueError as error:
            raise SourceError("bad-value", f"a value shaped {shape(cell or '')} is not {error}.", place) from None

    def answers(rows: Rows) -> Iterator[Answer]:
        cells = {field: _texts(rows, field, "value" if field in wide else field) for field in rows.cells}
        is_long = columns[1] in cells and any(cells.get(columns[0], ()))
        if not is_long and not wide.keys() & cells.keys():
            message = (
                f"it needs the columns {' and '.join(columns)}, or one named after any of: {', '.join(wide.values())}."
            )
            raise SourceError("missing-column", message)
        for index, number in enumerate(rows.numbers):
            person, place = cells["person_id"][index], f"{rows.unit} {number}"
            if is_long:
                yield answer(person, cells[columns[0]][index], cells[columns[1]][index], place)
            else:
                filled = (field for field in wide if field in cells and cells[field][index])
                yield from (answer(person, wide[field], cells[field][index], f"{place}, {field}") for field in filled)

    wanted = Columns({field: field for field in fields} | wide, frozenset(fields[:1]))
    return of_names(path, read_table(path, wanted, answers), known.values(), f"{columns[0]} names")


def read_patients(path: Path) -> list[str]:
    """The distinct ids of a table's person_id column."""

    def ids(rows: Rows) -> Iterator[str]:
        return filter(None, _texts(rows, "person_id", "person_id"))

    return list(dict.fromkeys(read_table(path, Columns({"person_id": "person_id"}, frozenset(["person_id"])), ids)))


def _texts(rows: Rows, field: str, kind: str) -> list[str | None]:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    text = pc.replace_substring_regex(as_text(rows.cells[field], kind), DEFUSED, r"\1")
    cells: list[str | None] = tidy(text, kind).to_pylist()
    return cells

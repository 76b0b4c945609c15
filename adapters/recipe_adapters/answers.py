"""Known answers for criteria or variables, in any table format."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import Columns
from recipe_adapters.gold import of_names, read_table
from recipe_adapters.problems import shape
from recipe_adapters.sources.rows import Rows, SourceError


class Answer(NamedTuple):
    """No value means that there is none to find."""

    person_id: str
    name: str
    value: str | None


Parse = Callable[[str, str], str | None]
"""From a name and a cell to the value as the results write it. Raises a ValueError that says what is expected."""


def read_answers(path: Path, columns: tuple[str, str], names: Iterable[str], parse: Parse) -> tuple[list[Answer], int]:
    """The rows with these names, in any letter case, and the number of other rows."""
    fields, known = ("person_id", *columns), {name.lower(): name for name in names}

    def answers(rows: Rows) -> Iterator[Answer]:
        cells = (tidy(as_text(rows.cells[field], field), field).to_pylist() for field in fields)
        for number, person, name, cell in zip(rows.numbers, *cells, strict=True):
            place = f"{rows.unit} {number}"
            if not person or not name:
                raise SourceError("missing-value", f"person_id or {columns[0]} is empty. Fill it in.", place)
            try:
                value = parse(known[name.lower()], cell) if cell and name.lower() in known else None
            except ValueError as error:
                raise SourceError("bad-value", f"a value shaped {shape(cell)} is not {error}.", place) from None
            yield Answer(person, name, value)

    found = read_table(path, Columns({field: field for field in fields}, frozenset(fields)), answers)
    return of_names(path, found, known.values(), f"{columns[0]} names")

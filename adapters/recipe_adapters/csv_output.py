"""Writes the CSV files that people open. Excel shows their accents, and runs none of their cells as a formula."""

from __future__ import annotations

import csv
import shutil
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from recipe_adapters.formulas import FORMULA_START, NEGATIVE_NUMBER, defuse

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

_ENCODING = "utf-8-sig"  # without the byte order mark, Excel reads the file in the system's code page
_LONGEST_HEADER = 1000  # bytes


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]] = ()) -> None:
    with path.open("w", encoding=_ENCODING, newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        for row in chain([header], rows):
            writer.writerow([defuse(cell) if isinstance(cell, str) else cell for cell in row])


def write_query_csv(path: Path, query: DuckDBPyRelation) -> None:
    """The same file as `write_csv` gives. DuckDB writes the rows, since they can be millions."""
    cells = []
    for position, kind in enumerate(query.types, 1):
        if str(kind) == "VARCHAR":
            starts_formula = f"regexp_matches(#{position}, '^(?:{FORMULA_START})')"
            is_number = f"regexp_full_match(#{position}, '{NEGATIVE_NUMBER}')"
            cells.append(f"if({starts_formula} AND NOT {is_number}, '''' || #{position}, #{position})")
        else:
            cells.append(f"#{position}")
    body = path.with_suffix(".rows")
    query.project(", ".join(cells)).write_csv(str(body), header=False)
    write_csv(path, query.columns)
    with body.open("rb") as rows, path.open("ab") as file:
        shutil.copyfileobj(rows, file)
    body.unlink()


def first_line(path: Path) -> str:
    """The header of a file written here, with or without a byte order mark."""
    with path.open("rb") as file:
        return file.readline(_LONGEST_HEADER).decode(_ENCODING, "replace").strip()

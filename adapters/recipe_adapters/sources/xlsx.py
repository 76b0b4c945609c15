"""Excel workbooks. The format keeps its text in one shared table, so a sheet is held whole while it is read."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

from recipe_adapters.archives import check_expansion
from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Rows, SourceError, empty_file
from recipe_adapters.site import Source
from recipe_adapters.sources.delimited import MAX_TITLE_LINES
from recipe_adapters.sources.joined_files import LaterHeaders, is_filler
from recipe_adapters.sources.records import Record, in_batches

MAX_EXPANDED_BYTES = 2_000_000_000


class _Table(NamedTuple):
    header: list[str]
    rows: Iterator[tuple[int, list[Any]]]


def read_xlsx(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_expansion(path, MAX_EXPANDED_BYTES)
        with CalamineWorkbook.from_path(path) as book:
            wanted = source.sheet and source.sheet.casefold()
            names = [name for name in book.sheet_names if wanted in (None, name.strip().casefold())]
            if not names:
                raise SourceError(
                    "missing-sheet", "it has no sheet with the name in `sheet`. Check the name on its tab."
                )
            every_sheet = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
            sheets = (sheet for sheet in every_sheet if sheet.height)
            table = _choose([_find_header(_rows(sheet), columns) for sheet in sheets], columns)
    except (BadZipFile, CalamineError):
        message = "this xlsx file is cut, has a password, or has a stray cell far from its table. Save it again."
        raise SourceError("cut-file", message) from None
    fields = list(columns.require(table.header))
    yield from in_batches(_records(table, columns, fields), fields)


def _rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """Each row with its number. A cell merged down several rows, such as a patient's id, belongs to them all."""
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merged.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: list[tuple[int, int, Any]] = []
    for index, row in enumerate(sheet.iter_rows()):
        if merged:
            carried = [cell for cell in carried if index <= cell[1]]
            carried += [(i, bottom, row[i]) for i, bottom in merged.get(index, ()) if 0 <= i < len(row)]
            for i, _, value in carried:
                row[i] = value
        yield index + 1, row


def _find_header(rows: Iterator[tuple[int, list[Any]]], columns: Columns) -> _Table:
    """The first row that holds every required name, or else the one that comes closest."""
    headers = []
    for _, row in islice(rows, MAX_TITLE_LINES + 1):
        headers.append([str(cell).removesuffix(".0") for cell in row])
        if columns.required <= columns.find(headers[-1]).keys():
            return _Table(headers[-1], rows)
    return _Table(max(headers, key=lambda header: len(columns.find(header))), iter(()))


def _choose(tables: list[_Table], columns: Columns) -> _Table:
    if not tables:
        raise empty_file()
    fitting = [table for table in tables if columns.required <= columns.find(table.header).keys()]
    if len(fitting) > 1:
        message = f"{len(fitting)} of its sheets have these columns. Set `sheet`, with one source for each to read."
        raise SourceError("several-sheets", message)
    return max(fitting or tables, key=lambda table: len(columns.find(table.header)))


def _records(table: _Table, columns: Columns, fields: list[str]) -> Iterator[Record]:
    """In tables pasted below one another, each header sets where the fields are."""
    headers = LaterHeaders(table.header, columns)
    positions = columns.require(table.header)
    for number, row in table.rows:
        is_all_text = all(isinstance(cell, str) for cell in row)
        if row == table.header or (is_all_text and headers.is_header(row)):
            positions = columns.require(headers.checked(list(map(str, row)), f"row {number}"))
        elif not (is_all_text and is_filler(row)):
            yield number, [row[positions[field]] if field in positions else None for field in fields]

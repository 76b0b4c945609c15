"""Tables as a workbook, in which text stays text."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pyarrow.parquet as pq
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from recipe_adapters.errors import RecipeError

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header
_LONGEST_CELL = 32_767
_FIRST_DATE = date(1900, 3, 1)  # Excel has no earlier one, or counts it wrongly


def write_workbook(tables: Sequence[Path], out: Path) -> int:
    """Each Parquet file gives a sheet of its name. Returns the number of rows of the first."""
    settings = {"constant_memory": True, "tmpdir": out.parent, "default_date_format": "yyyy-mm-dd"}
    with Workbook(out, settings) as book:
        book.use_zip64()
        rows = [_write_table(book, table) for table in tables]
    return rows[0]


def _write_table(book: Workbook, table: Path) -> int:
    """The rows past a sheet's limit go on to `results 2`, and so on."""
    with pq.ParquetFile(table) as file:
        header = file.schema_arrow.names
        is_rounded = [(table.stem, title) == ("results", "confidence") for title in header]
        sheet = _add_sheet(book, table.stem, header)
        rows = (row for batch in file.iter_batches() for row in zip(*batch.to_pydict().values(), strict=True))
        for number, row in enumerate(rows):
            full_sheets, line = divmod(number, ROWS_PER_SHEET)
            if full_sheets and not line:
                sheet = _add_sheet(book, f"{table.stem} {full_sheets + 1}", header)
            for column, cell in enumerate(row):
                if isinstance(cell, date) and cell < _FIRST_DATE:
                    _write_text(sheet, line + 1, column, cell.isoformat())
                elif isinstance(cell, str):
                    _write_text(sheet, line + 1, column, cell)
                elif cell is not None:
                    sheet.write(line + 1, column, round(cell, 6) if is_rounded[column] else cell)
        return int(file.metadata.num_rows)


def _add_sheet(book: Workbook, name: str, header: list[str]) -> Worksheet:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, len(header) - 1, 18)
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for column, title in enumerate(header):
        _write_text(sheet, 0, column, title, bold)
    return sheet


def _write_text(sheet: Worksheet, row: int, column: int, text: str, *style: Format) -> None:
    if len(text) > _LONGEST_CELL:
        raise RecipeError(f"An id is over {_LONGEST_CELL:,} characters, which no cell holds. Use results.csv.")
    if text.startswith("<r>"):  # xlsxwriter would take it for its own markup, and copy it in unescaped
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)

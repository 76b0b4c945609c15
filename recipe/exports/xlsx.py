"""A table as a workbook, in which text stays text."""

from pathlib import Path

import pyarrow.parquet as pq
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from recipe_adapters.errors import RecipeError

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header
_LONGEST_CELL = 32_767


def write_workbook(table: Path, out: Path) -> int:
    """Returns the number of rows. Those past a sheet's limit go on to `results 2`, and so on."""
    with pq.ParquetFile(table) as file, Workbook(out, {"constant_memory": True, "tmpdir": out.parent}) as book:
        book.use_zip64()
        header = file.schema_arrow.names
        sheet = _add_sheet(book, "results", header)
        rows = (row for batch in file.iter_batches() for row in zip(*batch.to_pydict().values(), strict=True))
        for number, row in enumerate(rows):
            full_sheets, line = divmod(number, ROWS_PER_SHEET)
            if full_sheets and not line:
                sheet = _add_sheet(book, f"results {full_sheets + 1}", header)
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    _write_text(sheet, line + 1, column, cell)
                elif cell is not None:
                    sheet.write_number(line + 1, column, round(cell, 6))
        return int(file.metadata.num_rows)


def _add_sheet(book: Workbook, name: str, header: list[str]) -> Worksheet:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, len(header) - 1, 18)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, header, book.add_format({"bold": True}))
    return sheet


def _write_text(sheet: Worksheet, row: int, column: int, text: str) -> None:
    if len(text) > _LONGEST_CELL:
        raise RecipeError(f"An id is over {_LONGEST_CELL:,} characters, which no cell holds. Use results.csv.")
    if text.startswith("<r>"):  # xlsxwriter would take it for its own markup, and copy it in unescaped
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)

"""The header and first rows of a table that no site file describes yet."""

import csv
import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from recipe_adapters.archives import check_expansion
from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import ColumnError, Columns, plain_name
from recipe_adapters.rows import Rows, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.delimited import MAX_TITLE_LINES
from recipe_adapters.sources.files import format_of, read_file
from recipe_adapters.sources.xlsx import MAX_EXPANDED_BYTES
from recipe_adapters.text_files import open_text

_SAMPLE_ROWS = 2000
_LONGEST_NAME = 64
_LONGEST_LINE = 200_000
_LIKE_A_CELL = re.compile(r"^[\d\W]+$|\d{3}|\d[/.-]\d")
_HEADER_WORD = re.compile(r"\b(id|ipp|nip|mrn|num|date|dt|patient|person|texte?|txt|code|type|pat|doc|note|body)\b")


def words(name: str) -> str:
    """A column's or a file's name as plain words: `DateDécès_2` is `date deces 2`."""
    unaccented = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return " ".join(re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented).lower()))


def sample_table(path: Path, expected: Collection[str] = ()) -> dict[str, pa.Array]:
    """Each column's first cells, as text. Nothing when no line is surely a header, since its names get quoted.

    `expected` are more names that a header may have.
    """
    source = Source(source=path.name)
    try:
        lines = [[name.strip() for name in line if name.strip()] for line in _first_lines(path, source)]
        header = max((line for line in lines if _is_header(line, expected)), key=len, default=[])
        names = {f"column {i}": name for i, name in enumerate(header) if header.count(name) == 1}
        batches = read_file(path, source, Columns(names, frozenset(names))) if names else iter([])
        rows = next((rows for rows in batches if isinstance(rows, Rows)), None)
    except (SourceError, ColumnError, pa.ArrowException, csv.Error, BadZipFile, OSError, EOFError, ValueError):
        return {}
    columns = {}
    for key, cells in rows.cells.items() if rows else ():
        with suppress(SourceError):  # a list or an image
            columns[names[key]] = tidy(as_text(cells[:_SAMPLE_ROWS], key), key)
    return columns


def _is_header(names: list[str], expected: Collection[str]) -> bool:
    """Two known words, since a row of data can hold one: "Patient seen today"."""
    like_names = [name for name in names if len(name) <= _LONGEST_NAME and not _LIKE_A_CELL.search(name)]
    spellings = set(map(plain_name, expected))
    known = sum(plain_name(name) in spellings or bool(_HEADER_WORD.search(words(name))) for name in like_names)
    return known >= 2 and len(like_names) >= 0.9 * len(names)


def _first_lines(path: Path, source: Source) -> Iterator[list[str]]:
    """Every way of reading the file's first lines as names."""
    match format_of(path, source):
        case "parquet":
            yield pq.read_schema(path).names
        case "xlsx":
            from python_calamine import CalamineError, CalamineWorkbook

            check_expansion(path, MAX_EXPANDED_BYTES)
            with suppress(CalamineError), CalamineWorkbook.from_path(path) as book:
                for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python(nrows=MAX_TITLE_LINES):
                    yield list(map(str, row))
        case "jsonl":
            with open_text(path) as file:
                records = [json.loads(line) for line in islice(file, MAX_TITLE_LINES) if line.strip()]
            yield list({key: None for record in records if isinstance(record, dict) for key in record})
        case _:
            with open_text(path) as file:
                for _ in range(MAX_TITLE_LINES):
                    line = file.readline(_LONGEST_LINE)
                    readings = [next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for mark in ",;\t|"]
                    yield from readings
                    if line.count('"') % 2 or re.search(r"\d{3}.*[,;\t|].*\w|\w.*[,;\t|].*\d{3}", line):
                        return  # the rows have begun, and a line of a note can look like a header

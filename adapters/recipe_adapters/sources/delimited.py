"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Literal

import pyarrow as pa

from recipe_adapters.columns import Columns
from recipe_adapters.rows import (
    BATCH_BYTES,
    BATCH_ROWS,
    MAX_CELL_BYTES,
    BadRow,
    Rows,
    SourceError,
    cut_file,
    empty_file,
)
from recipe_adapters.site import Source
from recipe_adapters.sources.joined_files import LaterHeaders, is_filler
from recipe_adapters.text_files import TextFile, open_text

MAX_TITLE_LINES = 50
_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 200_000
_BLOCK_CHARACTERS = 1 << 15
_END_MARK = "\x1a"
_STEP_ROWS = 32  # rows taken between two looks at the batch's size

_Row = tuple[str, ...]  # not a list, which the garbage collector would visit again and again


@dataclass(frozen=True)
class _Header:
    names: _Row
    separator: str
    padded: bool  # a space follows each separator
    line: int


def read_delimited(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_BYTES))
    with open_text(path, source.encoding) as file:
        header = _find_header(file, columns)
        layout = _Layout(header.names, columns)
        last_is_short = False
        number = header.line + 1
        for rows in _batches(file, header, source.quoted):
            numbers = range(number, number + len(rows))
            number += len(rows)
            yield from layout.sort_out(rows, numbers)
            last_is_short = len(rows[-1]) < len(layout.names) and not layout.fits(rows[-1]) and not is_filler(rows[-1])
        if last_is_short and not _ends_with_line_break(file):
            raise cut_file(f"row {number - 1}")


class _Layout:
    """Where the wanted columns are. In files joined end to end, each header sets that anew."""

    def __init__(self, names: _Row, columns: Columns) -> None:
        self._columns = columns
        self._headers = LaterHeaders(names, columns)
        self._begin(names)

    def _begin(self, names: _Row) -> None:
        self.names = names
        self._positions = self._columns.require(names)
        self._widths: set[int] = set()

    def fits(self, row: _Row) -> bool:
        return len(row) in self._widths

    def sort_out(self, rows: list[_Row], numbers: Sequence[int]) -> Iterator[Rows | BadRow]:
        """Nearly every batch is plain rows, which is told without a look at each."""
        self._widths = self._widths or _widths(self.names, rows)
        if set(map(len, rows)) <= self._widths:
            batch = self._as_batch(rows, numbers)
            doubtful = self._headers.rows_to_look_at(next(iter(batch.cells.values())))
            if not any(is_filler(rows[i]) or self._headers.is_header(rows[i]) for i in doubtful):
                yield batch
                return
        start = 0
        for index, row in enumerate(rows):
            if self._headers.is_header(row):
                yield from self._between_headers(rows[start:index], numbers[start:index])
                self._begin(self._headers.checked(row, f"row {numbers[index]}"))
                start = index + 1
        yield from self._between_headers(rows[start:], numbers[start:])

    def _between_headers(self, rows: list[_Row], numbers: Sequence[int]) -> Iterator[Rows | BadRow]:
        """Drops blank rows and rules, and sets aside those of the wrong width."""
        numbered = [(number, row) for number, row in zip(numbers, rows, strict=True) if not is_filler(row)]
        if numbered and (not self._widths or len(numbered) < len(rows)):
            self._widths |= _widths(self.names, [row for _, row in numbered])
        for number, row in numbered:
            if not self.fits(row):
                self._headers.refuse_if_glued(row, f"row {number}")
                message = (
                    f"the row has {len(row)} cells and the header {len(self.names)}, so it is set aside. "
                    "Put quotes around a cell that holds a separator or a line break."
                )
                yield BadRow("wrong-cell-count", f"row {number}", message)
        if good := [(number, row) for number, row in numbered if self.fits(row)]:
            yield self._as_batch([row for _, row in good], [number for number, _ in good])

    def _as_batch(self, rows: list[_Row], numbers: Sequence[int]) -> Rows:
        arrays = {i: pa.array(list(map(itemgetter(i), rows)), pa.string()) for i in set(self._positions.values())}
        return Rows({field: arrays[i] for field, i in self._positions.items()}, numbers)


def _find_header(file: TextFile, columns: Columns) -> _Header:
    """The header is the first line that holds the most wanted names, and its separator the one that shows them."""
    separators = _SEPARATORS
    best, most = None, -1
    for number in range(1, MAX_TITLE_LINES + 2):
        line = file.readline(_LONGEST_HEADER)
        if declared := re.match(r'"?sep=(.)', line, re.IGNORECASE):
            separators = declared[1]
        elif line.strip():
            for separator in separators:
                names = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                found = columns.find(names)
                if len(found) > most:
                    padded = line.count(separator + " ") == line.count(separator) > 0
                    best, most = _Header(tuple(names), separator, padded, number), len(found)
                if columns.required <= found.keys() and best and best.line == number and len(found) == most:
                    return best
    if best is None:
        raise empty_file()
    columns.require(best.names)
    raise SourceError("missing-column", "no header row was found. Put the names of the columns on the first line.")


def _batches(file: TextFile, header: _Header, quoted: bool) -> Iterator[list[_Row]]:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        _lines(file), delimiter=header.separator, quoting=quoting, skipinitialspace=header.padded, strict=True
    )
    rows: list[_Row] = []
    done, start = header.line, file.buffer.tell()
    try:
        for first in reader:
            rows.extend(map(tuple, chain([first], islice(reader, _STEP_ROWS - 1))))
            if len(rows) >= BATCH_ROWS or file.buffer.tell() - start >= BATCH_BYTES:
                yield rows
                rows, done, start = [], done + len(rows), file.buffer.tell()
    except csv.Error as error:
        if rows:
            yield rows
        raise _quote_error(str(error), f"row {done + len(rows) + 1}") from None
    if rows:
        yield rows


def _lines(file: TextFile) -> Iterator[str]:
    """Without the Ctrl-Z with which DOS's `copy` ends a file."""
    return chain.from_iterable(map(_without_end_mark, iter(lambda: file.readlines(_BLOCK_CHARACTERS), [])))


def _without_end_mark(lines: list[str]) -> list[str]:
    lines[-1] = lines[-1].rstrip(_END_MARK)
    return lines


def _quote_error(cause: str, place: str) -> SourceError:
    if "field limit" in cause:
        message = f"a cell is over {MAX_CELL_BYTES:,} characters, or its quote is never closed. Mend this row."
    elif "end of data" in cause:
        message = "a quote opens here and the file ends before it closes. If the file was cut, copy it again."
    else:
        message = (
            'a quote is left open, or one inside a quoted cell is not doubled (""). '
            "Mend this row, or set `quoted: false` if the export never puts quotes around cells."
        )
    return SourceError("broken-quote", message, place)


def _widths(names: _Row, first_rows: list[_Row]) -> set[int]:
    """How many cells a row may have. Some exports end the header, or every other row, with a separator."""
    named = max(i for i, name in enumerate(names) if name.strip()) + 1
    widths = set(range(named, len(names) + 1))
    if all(len(row) == len(names) + 1 and not row[-1] for row in first_rows if any(row)):
        widths.add(len(names) + 1)
    return widths


def _ends_with_line_break(file: TextFile) -> bool:
    file.buffer.seek(max(file.buffer.tell() - 4, 0))
    return file.buffer.read().rstrip(b"\0\x1a").endswith((b"\n", b"\r"))

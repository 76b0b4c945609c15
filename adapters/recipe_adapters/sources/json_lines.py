"""JSON Lines: one object on each line."""

import json
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe_adapters.columns import Columns
from recipe_adapters.site import Source
from recipe_adapters.sources.rows import (
    BATCH_BYTES,
    BATCH_ROWS,
    MAX_CELL_BYTES,
    BadRow,
    Rows,
    SourceError,
    cut_file,
    empty_file,
)
from recipe_adapters.text_files import open_text

MAX_LINE_CHARACTERS = 6 * MAX_CELL_BYTES  # an escaped character takes six

# Numbers keep their digits: a float would round a long id, and turn the code 250.00 into 250.0.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=Decimal, parse_constant=lambda _: None, strict=False)


def read_json_lines(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    _check_keys(path, source, columns)

    @lru_cache(maxsize=1024)
    def keys_of_fields(keys: tuple[str, ...]) -> list[str | None]:
        found = columns.find(keys)
        return [keys[found[field][0]] if field in found else None for field in columns.names]

    rows: list[list[str | None]] = []
    numbers: list[int] = []
    size = 0
    for number, length, record in _records(path, source):
        if record is None:
            message = "the line is not one JSON object, so it is set aside. Write each record on a single line."
            yield BadRow("invalid-json", f"line {number}", message)
            continue
        try:
            keys = keys_of_fields(tuple(record))
            rows.append([_text(record.get(key), field) for field, key in zip(columns.names, keys, strict=True)])
        except ValueError:
            message = "a value is a list, an object or half of a character, so the line is set aside. Write plain text."
            yield BadRow("not-text", f"line {number}", message)
            continue
        numbers.append(number)
        size += length
        if len(rows) >= BATCH_ROWS or size >= BATCH_BYTES:
            yield _batch(rows, numbers, columns)
            rows, numbers, size = [], [], 0
    if rows:
        yield _batch(rows, numbers, columns)


def _check_keys(path: Path, source: Source, columns: Columns) -> None:
    """Writers leave null values out, so a key is missing only when no line has it."""
    keys: dict[str, None] = {}
    lines = 0
    for _, _, record in _records(path, source):
        lines += 1
        if record and not record.keys() <= keys.keys():
            keys |= dict.fromkeys(record)
            if columns.required <= columns.find(list(keys)).keys():
                return
    if not lines:
        raise empty_file()
    if not keys:
        raise _not_json_lines()
    columns.require(list(keys))


def _not_json_lines() -> SourceError:
    return SourceError("not-json-lines", "this is not JSON Lines. Write one object on each line, with no outer list.")


def _records(path: Path, source: Source) -> Iterator[tuple[int, int, dict[Any, Any] | None]]:
    """Each line's number, length and object; None for a line that is not an object."""
    with open_text(path, source.encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), start=1):
            if len(line) == MAX_LINE_CHARACTERS or (number == 1 and line.startswith("[")):
                raise _not_json_lines()
            if line.isspace():
                continue
            try:
                record = _DECODER.decode(line.removeprefix("\ufeff"))
            except (ValueError, ArithmeticError, RecursionError):
                if line.startswith("{") and not line.endswith(("\n", "\r")):
                    raise cut_file(f"line {number}") from None
                record = None
            yield number, len(line), record if isinstance(record, dict) else None


def _text(value: Any, field: str) -> str | None:
    if isinstance(value, str):
        value.encode()  # raises on half of a surrogate pair, which Arrow cannot hold
        return value
    if isinstance(value, list | dict):
        raise ValueError
    if isinstance(value, Decimal) and field.endswith("_id") and value == value.to_integral_value():
        # From 2**53 a float has lost digits; the exponent lets the mapping step see that.
        return str(int(value)) if value.copy_abs() < 2**53 else f"{value:E}"
    return None if value is None else str(value)


def _batch(rows: list[list[str | None]], numbers: list[int], columns: Columns) -> Rows:
    arrays = (pa.array(cells, pa.string()) for cells in zip(*rows, strict=True))
    return Rows(dict(zip(columns.names, arrays, strict=True)), numbers, "line")

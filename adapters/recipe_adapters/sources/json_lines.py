"""JSON Lines: one object on each line."""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from recipe_adapters.columns import Columns
from recipe_adapters.rows import MAX_CELL_BYTES, BadRow, Rows, SourceError, cut_file, empty_file
from recipe_adapters.site import Source
from recipe_adapters.sources.records import in_batches
from recipe_adapters.text_files import TextFile, open_text

MAX_LINE_CHARACTERS = 6 * MAX_CELL_BYTES  # an escaped character takes six

# Numbers keep their digits: a float would round a long id, and turn the code 250.00 into 250.0.
DECODER = json.JSONDecoder(parse_int=str, parse_float=Decimal, parse_constant=lambda _: None, strict=False)


def read_json_lines(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    _check_keys(path, source, columns)
    pick = columns.picker()
    objects = json_objects(path, source)
    records = (invalid_line(number) if record is None else (number, pick(record)) for number, record in objects)
    return in_batches(records, columns.names, "line")


def invalid_line(number: int) -> BadRow:
    message = "the line is not one JSON object, so it is set aside. Write each record on a single line."
    return BadRow("invalid-json", f"line {number}", message)


def _check_keys(path: Path, source: Source, columns: Columns) -> None:
    """Writers leave null values out, so a key is missing only when no line has it."""
    keys: dict[str, None] = {}
    lines = 0
    for _, record in json_objects(path, source):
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


def json_objects(path: Path, source: Source) -> Iterator[tuple[int, dict[str, Any] | None]]:
    with open_text(path, source.encoding) as file:
        yield from objects_in(file)


def objects_in(
    file: TextFile, is_unwanted: Callable[[str], bool] | None = None
) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Each line's number and object; None for a line that is not an object."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), start=1):
        if len(line) == MAX_LINE_CHARACTERS or (number == 1 and line.startswith("[")):
            raise _not_json_lines()
        if line.isspace() or (is_unwanted and is_unwanted(line)):
            continue
        try:
            record = DECODER.decode(line.removeprefix("\ufeff"))
        except (ValueError, ArithmeticError, RecursionError):
            if line.startswith("{") and not line.endswith(("\n", "\r")):
                raise cut_file(f"line {number}") from None
            record = None
        yield number, record if isinstance(record, dict) else None

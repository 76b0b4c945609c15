"""Batches rows of Python values, for the sources that give one row at a time."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

import pyarrow as pa

from recipe_adapters.markup.scans import PartlyScanned, scanned_pages
from recipe_adapters.rows import BATCH_BYTES, BATCH_ROWS, BadRow, Rows

Record = tuple[int, Sequence[Any]]  # where a user finds the row, and its value for each field

_BLOB_TYPES = {bytes, bytearray, memoryview}
NOT_TEXT = "a value is a list, an object or broken text, so the row is set aside. Write plain UTF-8 text."


def in_batches(
    records: Iterable[Record | BadRow], fields: Iterable[str], unit: str = "row", *, decoded: bool = False
) -> Iterator[Rows | BadRow]:
    """`decoded` says that the notes came out of documents, and hold no markup."""
    fields = list(fields)
    text = fields.index("text") if "text" in fields else None
    held: list[Record] = []
    size = 0
    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        held.append(record)
        if text is not None and isinstance(note := record[1][text], str | bytes | memoryview):
            size += len(note)
            if decoded and isinstance(note, PartlyScanned):
                yield scanned_pages(f"{unit} {record[0]}")
        if len(held) >= BATCH_ROWS or size >= BATCH_BYTES:
            yield from _batch(held, fields, unit, decoded)
            held, size = [], 0
    yield from _batch(held, fields, unit, decoded)


def _batch(records: list[Record], fields: list[str], unit: str, decoded: bool) -> Iterator[Rows | BadRow]:
    if not records:
        return
    numbers, rows = zip(*records, strict=True)
    try:
        cells = {field: column_of(values, field) for field, values in zip(fields, zip(*rows, strict=True), strict=True)}
    except ValueError:
        if len(records) == 1:
            yield BadRow("not-text", f"{unit} {numbers[0]}", NOT_TEXT)
        else:  # halving finds the rows at fault
            yield from _batch(records[: len(records) // 2], fields, unit, decoded)
            yield from _batch(records[len(records) // 2 :], fields, unit, decoded)
    else:
        yield Rows(cells, numbers, unit, decoded)


def column_of(values: Sequence[Any], field: str) -> pa.Array:
    """Raises ValueError for a value that is neither text, a number nor a date."""
    if field == "text" and not _BLOB_TYPES.isdisjoint(map(type, values)):
        return pa.array([_blob(value) for value in values], pa.binary())
    try:
        return pa.array(values, pa.string())
    except TypeError:
        return pa.array([_text(value, field) for value in values], pa.string())


def _blob(value: Any) -> bytes | None:
    """SQLite lets a column mix BLOBs and text. The byte order mark keeps the text out of the source's `encoding`."""
    if type(value) in _BLOB_TYPES:
        return bytes(value)
    text = _text(value, "text")
    return None if text is None else text.encode("utf-8-sig")


def _text(value: Any, field: str) -> str | None:
    """A number that has lost digits keeps its exponent, which lets the mapping step see that."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.15g}"  # a spreadsheet keeps 15 digits
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal) and field.endswith("_id") and value == value.to_integral_value():
        is_exact = value.copy_abs() < 2**53 or value.as_tuple().exponent == 0
        return str(int(value)) if is_exact else f"{value:E}"
    if isinstance(value, bytes | bytearray | memoryview):
        return str(value, "utf-8")
    if isinstance(value, list | dict | tuple | set):
        raise ValueError
    return str(value)

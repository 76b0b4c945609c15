"""Brings each note's rows together, wherever they are in a source. They wait on disk, so memory stays flat."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.database import spilling_database, without_wildcards
from recipe_adapters.rows import BATCH_BYTES, Rows

_TIDIED = ("person_id", "note_id", "part", "version")
_FETCHED_ROWS = 2048
_THREADS = 2

# A row without both ids is a note by itself, which the mapping step then sets aside.
_SORTED = """
SELECT coalesce(first, position) AS note, staged.* FROM staged LEFT JOIN (
    SELECT person_id, note_id, min(position) AS first FROM staged GROUP BY ALL) USING (person_id, note_id)
ORDER BY note, position"""


class RowsByNote:
    """Besides `fields` and `text`, as bytes, its tables say which `note` a row is of, and where it was read."""

    def __init__(self, fields: Iterable[str], folder: Path) -> None:
        self.fields = [field for field in dict.fromkeys((*_TIDIED, *fields)) if field != "text"]
        self._folder = folder
        self._path = folder / "rows.parquet"
        self._schema = pa.schema(
            dict.fromkeys(self.fields, pa.string())
            | {"text": pa.large_binary(), "is_blob": pa.bool_(), "is_decoded": pa.bool_()}
            | {"position": pa.int64(), "file": pa.int64(), "number": pa.int64(), "unit_of_number": pa.string()}
        )
        self._writer = pq.ParquetWriter(self._path, self._schema, compression="lz4", write_statistics=False)
        self._waiting: list[pa.RecordBatch] = []
        self._waiting_bytes = 0
        self._size = 0

    def add(self, rows: Rows, file: int) -> None:
        size = len(rows.numbers)
        columns = {field: _as_stored(rows.cells.get(field), field, size) for field in self.fields}
        text = rows.cells["text"]
        if pa.types.is_dictionary(text.type):
            text = text.dictionary_decode()
        is_blob = pa.types.is_binary(text.type) or pa.types.is_large_binary(text.type)
        columns["text"] = (text if is_blob else as_text(text, "text")).cast(pa.large_binary())
        columns["is_blob"] = pa.repeat(is_blob, size)
        columns["is_decoded"] = pa.repeat(rows.decoded, size)
        columns["position"] = pa.array(np.arange(self._size, self._size + size))
        columns["file"] = pa.repeat(file, size)
        columns["number"] = pa.array(rows.numbers, pa.int64())
        columns["unit_of_number"] = pa.repeat(rows.unit, size)
        self._waiting.append(pa.record_batch(columns, schema=self._schema))
        self._waiting_bytes += self._waiting[-1].nbytes
        self._size += size
        if self._waiting_bytes >= BATCH_BYTES:
            self._write()

    def tables(self) -> Iterator[pa.Table]:
        """Tables of whole notes, in the order of their first rows."""
        self.close()
        with spilling_database(self._folder, _THREADS) as database:
            database.read_parquet(without_wildcards(self._path), hive_partitioning=False).create_view("staged")
            yield from _whole_notes(database.sql(_SORTED).to_arrow_reader(_FETCHED_ROWS))

    def close(self) -> None:
        self._write()
        self._writer.close()

    def _write(self) -> None:
        if self._waiting:
            self._writer.write_table(pa.Table.from_batches(self._waiting).combine_chunks())
        self._waiting = []
        self._waiting_bytes = 0


def _as_stored(cells: pa.Array | None, field: str, size: int) -> pa.Array:
    if cells is None:
        return pa.nulls(size, pa.string())
    text = as_text(cells, field)
    return tidy(text, field) if field in _TIDIED else text


def _whole_notes(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    held_bytes = 0
    for batch in batches:
        last_note_start = pc.index(batch["note"], batch["note"][-1]).as_py()
        held_bytes += batch.nbytes
        if held_bytes >= BATCH_BYTES and last_note_start:
            yield pa.Table.from_batches([*held, batch.slice(0, last_note_start)]).combine_chunks()
            held = [batch.slice(last_note_start)]
            held_bytes = 0
        else:
            held.append(batch)
    if held:
        yield pa.Table.from_batches(held).combine_chunks()

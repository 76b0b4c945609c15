"""Groups notes by shard, on disk. DuckDB's own sort runs out of memory on a gigabyte of long notes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from recipe.engine.file_names import new_name
from recipe.engine.workspace import Workspace

PILE_BYTES = 128 << 20  # sorted in memory at once


@dataclass(frozen=True)
class Shards:
    """Piles of notes, each sorted by shard. A shard has a slice of every pile."""

    piles: list[Path]
    numbers: list[int]

    @classmethod
    def of(cls, work: Workspace, query: str) -> "Shards":
        """The query gives person_id, note_id, `shard` and any other columns, in any order."""
        piles = []
        numbers: set[int] = set()
        for pile in _in_piles(work.db.sql(query).to_arrow_reader(1024)):
            piles.append(work.scratch / f"pile-{new_name()}.arrow")
            numbers.update(pile["shard"].unique().to_pylist())
            with pa.ipc.new_file(piles[-1], pile.schema) as file:
                file.write_table(pile.sort_by("shard").combine_chunks())
        return cls(piles, sorted(numbers))

    def __iter__(self) -> Iterator[pa.Table]:
        return (shard_in(self.piles, number) for number in self.numbers)

    def remove(self) -> None:
        for pile in self.piles:
            pile.unlink()


def shard_in(piles: list[Path], number: int) -> pa.Table:
    """Sorted by patient and note."""
    notes = pa.concat_tables([_slice(pile, number) for pile in piles])
    return notes.sort_by([("person_id", "ascending"), ("note_id", "ascending")])


def _in_piles(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    size = 0
    for batch in batches:
        held.append(batch)
        size += batch.nbytes
        if size >= PILE_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if held:
        yield pa.Table.from_batches(held)


def _slice(pile: Path, number: int) -> pa.Table:
    """A copy, so that the file is not left mapped."""
    with pa.memory_map(str(pile)) as mapped:
        notes = pa.ipc.open_file(mapped).read_all()
        first, stop = np.searchsorted(notes["shard"].to_numpy(), [number, number + 1])
        return notes.drop_columns("shard").take(np.arange(first, stop))

"""A function of patients' notes, as a worker process or a Spark executor runs it."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

MEMOS = "memos"
"""A job with no `per_note` may have this output. When a patient is computed again, a note has its memo as `extra`."""
MEMO_COLUMNS = pa.schema(dict.fromkeys(("person_id", "note_id", "memo"), pa.string()))

Function = Callable[[pa.Table], Sequence[pa.Table]]
"""From all the notes of some patients, sorted, to a table for each output. It is pure. Each table has a person_id."""


@dataclass(frozen=True)
class Job:
    name: str
    label: str
    key: str  # a hash of all that the outputs depend on, besides the notes and the code that `make` imports
    outputs: tuple[str, ...]  # the views that it leaves
    make: Callable[..., Function]  # called once in each worker, with the model's folder and `arguments`
    arguments: tuple[Any, ...] = ()
    model: Path | None = None
    per_note: str | None = None  # a query of person_id, note_id and `extra`, which the function finds in its notes
    parallel: bool = True
    groups: str | None = None  # a query of person_id and `group_number`, from 1, for patients best read together

    def pack(self, path: Path) -> Path:
        """For the workers to read once: the arguments can hold a million terms. The file's name must be new."""
        path.write_bytes(pickle.dumps((self.make, self.arguments)))
        return path


def run_job(packed: Path, model: Path | None, notes: pa.Table) -> list[pa.Table]:
    """The outputs, then the contents of their segment."""
    return [*_function(packed, model)(notes), notes.select(["person_id", "note_id", "patient_hash"])]


@lru_cache(maxsize=1)
def _function(packed: Path, model: Path | None) -> Function:
    make, arguments = pickle.loads(packed.read_bytes())
    function: Function = make(model, *arguments)
    return function


def by_shard(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Batches that are sorted by `shard`, as one table for each shard."""
    pieces = (
        (number, batch.slice(first, size).drop_columns("shard"))
        for batch in batches
        for number, first, size in zip(
            *np.unique(batch["shard"].to_numpy(), return_index=True, return_counts=True), strict=True
        )
    )
    for _, run in groupby(pieces, key=lambda piece: piece[0]):
        yield pa.Table.from_batches([batch for _, batch in run])

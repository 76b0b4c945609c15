"""What every source hands to the mapping step.

A source is one function, a `Reader`. It finds the wanted columns with `Columns.require`, then yields their cells
as they are. Trimming, null words, dates, counting and messages are all done after it, in `mapping.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.columns import Columns
from recipe_adapters.site import Source

BATCH_ROWS = 16_384
BATCH_BYTES = 4 << 20
MAX_CELL_BYTES = 20_000_000


@dataclass(frozen=True)
class Rows:
    """About one batch of cells by field, as text or in the type that the source stores (number, date, time)."""

    cells: dict[str, pa.Array]
    numbers: Sequence[int]  # where a user finds each row
    unit: str = "row"
    decoded: bool = False  # `text` came out of a document, and is not decoded a second time

    def take(self, indices: pa.Array) -> "Rows":
        cells = {field: column.take(indices) for field, column in self.cells.items()}
        return Rows(cells, [self.numbers[i] for i in indices.to_pylist()], self.unit, self.decoded)

    def without(self, field: str) -> "Rows":
        return replace(self, cells={name: column for name, column in self.cells.items() if name != field})

    def only(self, kept: pa.Array) -> "Rows":
        return self.take(pc.indices_nonzero(kept)) if kept.false_count else self


class FullBatches:
    """Joins small batches, since cleaning one has a fixed cost of milliseconds."""

    def __init__(self) -> None:
        self._held: list[Rows] = []
        self._bytes = 0

    def add(self, rows: Rows) -> list[Rows]:
        """Gives what was held, once it is full or cannot take these rows."""
        if not rows.numbers:
            return []
        is_full = self._held and (self._bytes >= BATCH_BYTES or _form(rows) != _form(self._held[0]))
        ready = self.rest() if is_full else []
        self._held.append(rows)
        self._bytes += sum(column.nbytes for column in rows.cells.values())
        return ready

    def rest(self) -> list[Rows]:
        held, self._held, self._bytes = self._held, [], 0
        if not held:
            return []
        cells = {field: pa.concat_arrays([rows.cells[field] for rows in held]) for field in held[0].cells}
        return [replace(held[0], cells=cells, numbers=[number for rows in held for number in rows.numbers])]


def _form(rows: Rows) -> tuple[object, ...]:
    return rows.unit, rows.decoded, {field: column.type for field, column in rows.cells.items()}


@dataclass(frozen=True)
class BadRow:
    """A row that cannot be split into cells. It is set aside, and reading goes on."""

    code: str
    place: str
    message: str


class SkippedRow(BadRow):
    """A row that is set aside through no fault of the export. With no message, it is only counted."""


class SourceError(Exception):
    """The rest of this file cannot be read."""

    def __init__(self, code: str, message: str, place: str = "") -> None:
        self.code = code
        self.message = message
        self.place = place


Reader = Callable[[Path, Source, Columns], Iterator[Rows | BadRow]]


def empty_file() -> SourceError:
    return SourceError("empty-file", "the file is empty. Export it again, or remove it from the site file.")


def cut_file(place: str = "") -> SourceError:
    return SourceError("cut-file", "the file stops short or is damaged. Copy or export it again.", place)

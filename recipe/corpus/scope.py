"""The notes that a recipe is limited to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.site import Site


@dataclass(frozen=True)
class Scope:
    """The notes that a recipe is limited to. None is no limit."""

    patients: set[str] | None
    note_types: set[str] | None

    def keep(self, notes: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return limit(limit(notes, "person_id", self.patients), "note_type", self.note_types)


def local_types(site: Site, names: Iterable[str]) -> tuple[str, ...]:
    """The site's values for a recipe's note types, in lower case."""
    bound = {name.lower(): local for name, local in site.note_types.items()}
    return tuple(local.lower() for name in names for local in bound.get(name.lower(), [name]))


def limit(batches: Iterable[pa.RecordBatch], column: str, allowed: set[str] | None) -> Iterator[pa.RecordBatch]:
    values = pa.array(allowed or [], pa.string())
    for batch in batches:
        cells = batch[column] if column == "person_id" else pc.utf8_lower(batch[column])
        yield batch if allowed is None else batch.filter(pc.is_in(cells, values))

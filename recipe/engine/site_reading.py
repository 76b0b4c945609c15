"""A reading that can tell the checks which source a fault belongs to."""

from collections.abc import Iterator

import pyarrow as pa

from recipe_adapters.reading import Reading
from recipe_adapters.site import Source
from recipe_adapters.yaml_document import KeyPath


class SiteReading(Reading):
    place = ""  # of the source being read. Never a file's name, which can hold a patient's id

    def failed(self, table: str) -> dict[int, int]:
        """The position of each source of `table` that has an error, and how many rows it gave."""
        return {
            int(keys[1]): ledger.counts.used
            for keys, ledger in self._ledgers.items()
            if keys[0] == table and any(problem.severity == "error" for problem in ledger.problems)
        }

    def _read(self, keys: KeyPath, source: Source, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        self.place = f"{self.site.place(keys)}, {self.site.key_name(keys)}"
        return super()._read(keys, source, schema)

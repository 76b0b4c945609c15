"""Turns the concept ids of a result into a unit, an operator or an answer."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from sqlite3 import Connection

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Rows
from recipe_adapters.sources.omop.cells import integers, text_of
from recipe_adapters.sources.scratch import scratch_database, scratch_errors

COLUMNS = Columns(
    {"id": "concept_id", "name": "concept_name", "code": "concept_code", "vocabulary": "vocabulary_id"},
    frozenset({"id", "name"}),
)


class Concepts:
    """The source's CONCEPT table. It has millions of rows, so it is read only once a concept is asked for."""

    def __init__(self, read_table: Callable[[], Iterable[Rows | BadRow]]) -> None:
        self._read_table = read_table
        self._database: Connection | None = None
        self.label = lru_cache(maxsize=100_000)(self._label)

    def _label(self, concept_id: str) -> str:
        """A unit's UCUM code, or another concept's name. `concept|ID` is neither a number nor a known unit."""
        with scratch_errors():
            self._database = self._database or self._load()
            row = self._database.execute("SELECT label FROM concepts WHERE id = ?", (concept_id,)).fetchone()
        return str(row[0]) if row and row[0] else f"concept|{concept_id}"

    def _load(self) -> Connection:
        database = scratch_database(self, "CREATE TABLE concepts (id TEXT, label TEXT);")
        for rows in self._read_table():
            if isinstance(rows, Rows):
                database.executemany("INSERT INTO concepts VALUES (?, ?)", _labels(rows))
        database.execute("CREATE INDEX concepts_by_id ON concepts (id)")
        return database


def _labels(rows: Rows) -> Iterable[tuple[str, str]]:
    names = text_of(rows, "name")
    is_ucum = pc.equal(text_of(rows, "vocabulary"), "UCUM").fill_null(False)
    labels = pc.if_else(is_ucum, pc.coalesce(text_of(rows, "code"), names), names)
    return zip(integers(rows, "id").to_pylist(), labels.to_pylist(), strict=True)


def translate(concept_ids: pa.Array, label: Callable[[str], str | None]) -> pa.Array:
    """Ask for each distinct concept once. Zero stands for no concept."""
    encoded = concept_ids.dictionary_encode()
    labels = [None if concept_id == "0" else label(concept_id) for concept_id in encoded.dictionary.to_pylist()]
    return pa.array(labels, pa.string()).take(encoded.indices)

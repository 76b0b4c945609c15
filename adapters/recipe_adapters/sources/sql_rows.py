"""Selects some columns of a table: of every row, or with the text of only a few."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import sqlalchemy as sa

from recipe_adapters.columns import WantsText
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.sources.database_text import DatabaseText
from recipe_adapters.sources.records import Record, column_of, in_batches

_FETCHED_NOTES = 500
_FETCHED_ROWS = 10_000
_IDS_PER_QUERY = 1000  # Oracle takes no more


class Relation(NamedTuple):
    """A table, a view or a query, with its columns as the connection spells them."""

    clause: sa.TableClause | sa.TextClause
    header: list[str]


def rows_per_fetch(fields: Collection[str]) -> int:
    return _FETCHED_NOTES if "text" in fields else _FETCHED_ROWS


@dataclass(frozen=True)
class SelectedColumns:
    connection: sa.Connection
    text: DatabaseText
    relation: Relation
    positions: dict[str, int]  # of each field in the header

    def all_rows(self) -> Iterator[Rows | BadRow]:
        rows = (row for batch in self._batches(list(self.positions)) for row in batch)
        return in_batches(enumerate(self.text.read_rows(rows), start=1), self.positions)

    def with_few_texts(self, wants_text: WantsText) -> Iterator[Rows | BadRow]:
        """The rows whose text is not wanted, without it. Then the others, asked for by their ids."""
        fields = [field for field in self.positions if field != "text"]
        wanted: dict[Any, int] = {}  # each id in the database's own type, and its row's number
        yield from in_batches(self._unwanted(fields, wants_text, wanted), fields)
        yield from in_batches(self._by_id(wanted), self.positions)

    def _unwanted(self, fields: list[str], wants_text: WantsText, wanted: dict[Any, int]) -> Iterator[Record]:
        """Adds the other rows to `wanted`."""
        id_place = fields.index("note_id")
        numbers = count(1)
        for batch in self._batches(fields):
            rows = list(self.text.read_rows(batch))
            are_wanted = wants_text(column_of([row[id_place] for row in rows], "note_id"))
            for stored, row, is_wanted, number in zip(batch, rows, are_wanted, numbers, strict=False):
                if is_wanted:
                    wanted.setdefault(stored[id_place], number)
                else:
                    yield number, row

    def _by_id(self, wanted: dict[Any, int]) -> Iterator[Record]:
        fields = list(self.positions)
        id_place = fields.index("note_id")
        column = self._column("note_id")
        every_id = list(wanted)
        for first in range(0, len(every_id), _IDS_PER_QUERY):
            ids = set(every_id[first : first + _IDS_PER_QUERY])
            # With no type, the values are not cast, so the column's index serves.
            is_listed = column.in_(sa.bindparam("ids", list(ids - {None}), sa.types.NullType(), expanding=True))
            found = set()
            for batch in self._batches(fields, is_listed | column.is_(None) if None in ids else is_listed):
                rows = [row for row in batch if row[id_place] in ids]  # a collation may take A1 for a1
                found |= {row[id_place] for row in rows}
                yield from zip([wanted[row[id_place]] for row in rows], self.text.read_rows(rows), strict=True)
            if found != ids:
                message = "a note that the database listed was gone when its text was asked for. Run again."
                raise SourceError("source-changed", message)

    def _batches(self, fields: list[str], *conditions: sa.ColumnElement[bool]) -> Iterator[Sequence[Sequence[Any]]]:
        """Rows with a cell for each field."""
        labelled = [self._column(field).label(f"c{place}") for place, field in enumerate(fields)]
        query = sa.select(*labelled).select_from(self.relation.clause).where(*conditions)
        with self.connection.execute(query, execution_options={"yield_per": rows_per_fetch(fields)}) as result:
            yield from result.partitions()

    def _column(self, field: str) -> sa.ColumnClause[Any]:
        return sa.column(self.relation.header[self.positions[field]])

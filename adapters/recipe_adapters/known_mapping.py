"""The mapping step for a source under `known`, whose columns depend on the recipe."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from recipe_adapters.answers import AnswerLayout, clean_cells, places_of
from recipe_adapters.columns import Columns
from recipe_adapters.ledger import Ledger
from recipe_adapters.mapping import Context, Mapping
from recipe_adapters.rows import Rows
from recipe_adapters.site import Site
from recipe_adapters.sources.parts import Part


class KnownMapping(Mapping):
    """Filters, cleans and counts rows as for any source, then gives them as ANSWER_CELLS."""

    def __init__(self, site: Site, layout: AnswerLayout, ledger: Ledger, context: Context) -> None:
        self._layout = layout
        optional = (layout.name_column, layout.value_column, *layout.wide_fields, "place")
        fields = [pa.field("person_id", pa.string(), nullable=False), *((name, pa.string()) for name in optional)]
        super().__init__(site, layout.source, pa.schema(fields), ledger, context)

    def _wanted_columns(self) -> Columns:
        answers = self._layout.columns
        filtered = {field: name for field, name in self.selection.columns.items() if field not in self._source.fixed}
        return Columns(answers.names | filtered, answers.required.union(filtered))

    def _convert(self, rows: Rows, part: Part) -> Iterator[pa.RecordBatch]:
        cells = {field: clean_cells(field, rows.cells[field]) for field in self._schema.names if field in rows.cells}
        cells["place"] = places_of(rows, prefix=f"{part.name}, ")
        for batch in self._in_schema(replace(rows, cells=cells), part):
            yield from self._layout.lengthen({field: batch[field] for field in cells}, batch["place"]).to_batches()

    def _clean(self, field: str, cells: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
        """Only the recipe can tell what an answer's cell means."""
        if field == "person_id":
            return super()._clean(field, cells)
        return cells, {}

"""Tables of answers to criteria or variables: gold, and the site's `known`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import Columns, plain_name
from recipe_adapters.formulas import DEFUSED
from recipe_adapters.frames import TableInput
from recipe_adapters.gold import Answer, of_names, read_table
from recipe_adapters.known_settings import KnownSource, LocalCodes
from recipe_adapters.problems import shape
from recipe_adapters.rows import Rows, SourceError
from recipe_adapters.schema import ANSWER_CELLS

Parse = Callable[[str, str], str | None]
"""From a name and a cell to the value as the results write it. Raises a ValueError that says what is expected."""

WIDE = "column "  # starts the field of a wide table's column, which no other field can then be taken for
_UNMAPPED = KnownSource(source="gold")


@dataclass(frozen=True)
class AnswerLayout:
    """A table is long, with a row for each answer, or wide, with a column for each of the recipe's names."""

    name_column: str
    value_column: str
    names: Sequence[str]
    source: KnownSource = _UNMAPPED

    def name_for(self, typed: str) -> str | None:
        """The recipe's name, whatever the letter case, accents and spaces, unless that makes it two names."""
        if typed in self.names:
            return typed
        alike = [name for name in self.names if plain_name(name) == plain_name(typed)]
        return alike[0] if len(alike) == 1 else None

    @property
    def wide_fields(self) -> dict[str, str]:
        return {WIDE + name: name for name in self.names}

    @property
    def columns(self) -> Columns:
        """A column that the site file names must be there."""
        typed = self.source.columns
        long_fields = ("person_id", self.name_column, self.value_column)
        named = {field: getattr(typed, field, None) for field in long_fields if field not in self.source.fixed}
        renamed = {self.name_for(name): column for name, column in typed.wide.items()}
        named |= {field: renamed.get(name) for field, name in self.wide_fields.items()}
        return Columns(
            names={field: column or self.wide_fields.get(field, field) for field, column in named.items()},
            required=frozenset(field for field, column in named.items() if column or field == "person_id"),
        )

    def is_long(self, cells: Mapping[str, pa.Array]) -> bool:
        names = cells.get(self.name_column)
        return self.value_column in cells and names is not None and names.null_count < len(names)

    def lengthen(self, cells: Mapping[str, pa.Array], places: pa.Array) -> pa.Table:
        """Rows of ANSWER_CELLS from clean cells. Those of a wide table are its filled cells."""
        people = cells["person_id"]
        if self.is_long(cells):
            names = self._recipe_names(cells[self.name_column])
            return self._filled(pa.table([people, names, cells[self.value_column], places], schema=ANSWER_CELLS))
        tables = [ANSWER_CELLS.empty_table()]
        headers = self.columns.names
        for field, name in self.wide_fields.items():
            if field in cells:
                in_column = pc.binary_join_element_wise(places, f"column {headers[field]}", ", ")
                table = pa.table([people, pa.repeat(name, len(people)), cells[field], in_column], schema=ANSWER_CELLS)
                tables.append(self._filled(table).filter(pc.field("cell").is_valid()))
        return pa.concat_tables(tables)

    def _filled(self, table: pa.Table) -> pa.Table:
        """With what the site says that its empty cells mean."""
        cells = table["cell"]
        for name, meaning in self.source.if_empty.items():
            is_meant = pc.and_kleene(cells.is_null(), pc.equal(table["name"], self.name_for(name) or name))
            cells = pc.if_else(is_meant, meaning, cells)
        return table.set_column(table.schema.get_field_index("cell"), table.field("cell"), cells)

    def _recipe_names(self, written: pa.Array) -> pa.Array:
        """A name that is not the recipe's stays as it is written."""
        local_names = LocalCodes(self.source.names)
        encoded = written.dictionary_encode()
        names = [self.name_for(local_names.meaning(name) or name) or name for name in encoded.dictionary.to_pylist()]
        return pa.array(names, pa.string()).take(encoded.indices)


def read_answers(
    table: TableInput, columns: tuple[str, str], names: Iterable[str], parse: Parse
) -> tuple[list[Answer], int]:
    """The rows with these names, and the number of other rows. One unreadable row is an error."""
    layout = AnswerLayout(*columns, list(names))

    def answer(person_id: str | None, name: str | None, cell: str | None, place: str) -> Answer:
        if not person_id or not name:
            raise SourceError("missing-value", f"person_id or {layout.name_column} is empty. Fill it in.", place)
        try:
            return Answer(person_id, name, parse(name, cell) if cell and name in layout.names else None)
        except ValueError as error:
            raise SourceError("bad-value", f"a value shaped {shape(cell or '')} is not {error}.", place) from None

    def answers(rows: Rows) -> Iterator[Answer]:
        cells = {field: clean_cells(field, column) for field, column in rows.cells.items()}
        if not layout.is_long(cells) and not layout.wide_fields.keys() & cells.keys():
            message = (
                f"it needs the columns {' and '.join(columns)}, or one named after any of: {', '.join(layout.names)}."
            )
            raise SourceError("missing-column", message)
        for row in layout.lengthen(cells, places_of(rows)).to_pylist():
            yield answer(**row)

    return of_names(table, read_table(table, layout.columns, answers), layout.names, f"{layout.name_column} names")


def read_patients(table: TableInput) -> list[str]:
    """The distinct ids of a table's person_id column."""

    def ids(rows: Rows) -> Iterator[str]:
        return filter(None, clean_cells("person_id", rows.cells["person_id"]).to_pylist())

    return list(dict.fromkeys(read_table(table, Columns({"person_id": "person_id"}, frozenset(["person_id"])), ids)))


def clean_cells(field: str, cells: pa.Array) -> pa.Array:
    """Tidy text, without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    kind = field if field == "person_id" else "value"
    return tidy(pc.replace_substring_regex(as_text(cells, kind), DEFUSED, r"\1"), kind)


def places_of(rows: Rows, prefix: str = "") -> pa.Array:
    return pa.array([f"{prefix}{rows.unit} {number}" for number in rows.numbers], pa.string())

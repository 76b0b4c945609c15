"""The study's table, its cells with their evidence, and its data dictionary."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import pyarrow as pa

from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.study.cells import Column
from recipe.kinds.study.fields import BOOLEAN, DATE, NUMBER, SQL_TYPES, TEXT, Field

DECIMALS = 4  # of a number in the results, and so when it is scored. The table has them all
DATE_LENGTHS = {"day": 10, "month": 7, "year": 4}  # of the ISO text, by precision

MACROS = """
CREATE MACRO middle_day(first_day, last_day) AS first_day + ((last_day - first_day) // 2)::INTEGER;
CREATE MACRO precision_of(spread) AS
    CASE WHEN spread = 0 THEN 'day' WHEN spread < 32 THEN 'month' WHEN spread >= 32 THEN 'year' END"""


class Output(NamedTuple):
    """A column of the table."""

    field: Field
    table: str
    sql: str  # from that table of cells

    @property
    def is_precision(self) -> bool:
        return self.field.type == TEXT and self.field.belongs_to is not None


def outputs_of(columns: Sequence[Column]) -> Iterator[Output]:
    """A date comes with its precision, and a time to an event with whether the event was observed."""
    for column in columns:
        field, table = column.field, column.table
        if field.type == DATE:
            yield Output(field, table, f"middle_day({table}.value, {table}.last_day)")
            described = f"How well {field.name} is known. A month or a year is given as its middle day."
            precision = Field(
                f"{field.name}_precision", TEXT, "", ("day", "month", "year"), described, belongs_to=field.name
            )
            yield Output(precision, table, f"precision_of({table}.spread)")
        else:
            yield Output(field, table, f"TRY_CAST({table}.value AS {SQL_TYPES[field.type]})")
        if field.event:
            described = f"True where {field.name} ends with the event, and false where it is censored."
            yield Output(
                Field(field.event, BOOLEAN, description=described, belongs_to=field.name), table, f"{table}.observed"
            )


def create_table(work: Workspace, outputs: Sequence[Output]) -> None:
    """Once the cells are filled. Creates `study_table`, and `results`, with a row for each cell, empty ones too."""
    columns = ", ".join(f"{output.sql} AS {identifier(output.field.name)}" for output in outputs)
    joins = " ".join(f"JOIN {table} USING (person_id)" for table in dict.fromkeys(output.table for output in outputs))
    work.db.execute(f"CREATE TABLE study_table AS SELECT person_id, {columns} FROM study_patients {joins}")
    cells = [
        _CELLS.format(name=quoted(output.field.name), text=_as_text(output), table=output.table)
        for output in outputs
        if not output.is_precision
    ]
    work.db.execute(f"CREATE TABLE results AS {' UNION ALL '.join(cells)}")
    work.db.execute(_VIEWS)


def describe_columns(work: Workspace, outputs: Sequence[Output]) -> list[dict[str, Any]]:
    """For the manifest: each field, with its `missing` cells by reason, and how many rest on a `partial` date."""
    described: dict[str, dict[str, Any]] = {
        output.field.name: asdict(output.field) | {"missing": {}, "partial": 0} for output in outputs
    }
    for row in work.rows(_TALLIES):
        described[row["name"]]["partial"] += row["partial"]
        if row["missing"]:
            described[row["name"]]["missing"][row["missing"]] = row["cells"]
    return list(described.values())


def data_dictionary(columns: Sequence[dict[str, Any]]) -> pa.Table:
    rows: list[dict[str, str | None]] = [
        {"column": "person_id", "type": TEXT, "description": "The patient, as the notes name them."}
    ]
    for column in columns:
        row = {key: column[key] or None for key in ("type", "unit", "description", "definition")}
        rows.append(row | {"column": column["name"], "values": "; ".join(column["values"]) or None})
    names = ("column", "type", "unit", "values", "description", "definition")
    return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(names, pa.string())))


def _as_text(output: Output) -> str:
    if output.field.type == DATE:
        lengths = " ".join(f"WHEN '{precision}' THEN {length}" for precision, length in DATE_LENGTHS.items())
        return f"left({output.sql}::TEXT, CASE precision_of(spread) {lengths} END)"
    if output.field.type == NUMBER:
        return rf"regexp_replace(format('{{:.{DECIMALS}f}}', {output.sql}), '\.?0+$', '')"
    return f"{output.sql}::TEXT"


_CELLS = """
SELECT person_id, {name} AS "column", coalesce({text}, '') AS value, coalesce(source, 'calculated') AS source,
    confidence, note_id, start, "end", recipe, if(missing IS NULL, precision_of(spread), NULL) AS "precision", missing
FROM {table} SEMI JOIN study_patients USING (person_id)"""

_VIEWS = """
CREATE VIEW text_results AS FROM results WHERE missing IS NULL;
CREATE VIEW mentions AS
SELECT person_id, note_id, note_date, start, "end", "column", value, confidence AS score
FROM text_results JOIN note_index USING (person_id, note_id)"""

_TALLIES = """
SELECT "column" AS name, missing, count(*) AS cells, count(*) FILTER ("precision" != 'day') AS partial
FROM results GROUP BY ALL ORDER BY cells DESC, missing"""

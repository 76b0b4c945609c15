"""OMOP CDM 5.4: which tables and columns give notes, events and persons. Files and databases share this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import NO_TEXT, as_text, tidy
from recipe_adapters.columns import Columns
from recipe_adapters.site import EventSource, NoteSource, Source
from recipe_adapters.sources.rows import BadRow, Rows

_DOMAINS = {
    "procedure_occurrence": "procedure",
    "condition_occurrence": "condition",
    "drug_exposure": "drug",
    "measurement": "measurement",
    "observation": "observation",
    "death": "death",
}
_SEXES = {"8507": "male", "8532": "female"}


def _coded(prefix: str, date_column: str, **others: str) -> dict[str, str]:
    ends = {"code": "source_value", "concept_id": "concept_id", "source_concept_id": "source_concept_id"}
    return {"event_date": date_column} | {field: f"{prefix}_{end}" for field, end in ends.items()} | others


_RESULT = {"value": "value_as_number", "unit": "unit_source_value", "raw_value": "value_source_value"}
_COLUMNS = {
    "note": {
        "note_id": "note_id",
        "text": "note_text",
        "note_date": "note_date",
        "note_type": "note_source_value",
        "title": "note_title",
    },
    "person": {"year": "year_of_birth", "month": "month_of_birth", "day": "day_of_birth", "sex": "gender_concept_id"},
    "procedure_occurrence": _coded("procedure", "procedure_date"),
    "condition_occurrence": _coded("condition", "condition_start_date"),
    "drug_exposure": _coded("drug", "drug_exposure_start_date"),
    "measurement": _coded("measurement", "measurement_date", **_RESULT),
    "observation": _coded("observation", "observation_date", **_RESULT, string="value_as_string"),
    "death": {"event_date": "death_date"},  # its cause is not an event of that day
}
_REQUIRED = {"person_id", "note_id", "text", "event_date", "concept_id", "year"}


def wanted_tables(source: Source) -> list[str]:
    if isinstance(source, EventSource):
        return [table for table, domain in _DOMAINS.items() if domain in source.domains or not source.domains]
    return ["note" if isinstance(source, NoteSource) else "person"]


def holds_table(path: Path, table: str) -> bool:
    """`NOTE.csv`, `cdm.note.csv.gz`, `note_001.parquet` or anything in a folder named `note`."""
    name = rf"(?i)(\w+\.)?{table}([-_.]?\d+)*(\.(csv|tsv|txt|jsonl|ndjson|json|parquet|pq|xlsx))?(\.gz)?"
    return any(re.fullmatch(name, part) for part in path.parts)


def table_columns(table: str, source: Source, columns: Columns) -> Columns:
    """The standard's columns, under those that the site file names."""
    standard = {"person_id": "person_id"} | _COLUMNS[table]
    typed = source.columns.model_dump()
    own = {field: name for field, name in columns.names.items() if typed.get(field) or field.startswith("where")}
    return Columns(standard | own, frozenset((standard.keys() & _REQUIRED) | own.keys()))


def from_table(table: str, source: Source, read: Iterable[Rows | BadRow]) -> Iterator[Rows | BadRow]:
    for rows in read:
        if isinstance(rows, BadRow):
            yield rows
            continue
        cells = dict(rows.cells)
        size = len(rows.numbers)
        if table == "note":
            cells["note_type"] = _first(cells, size, "note_type", "title")
        elif table == "person":
            cells = {"birth_date": _birth_dates(cells, size)} | cells
            if not source.columns.model_dump().get("sex"):
                concepts = pc.index_in(_integers(cells, size, "sex"), pa.array(list(_SEXES)))
                cells["sex"] = pa.array(list(_SEXES.values())).take(concepts)
        else:
            cells = {"event_type": pa.repeat(_DOMAINS[table], size)} | cells
            cells["code"] = cells["event_type"] if table == "death" else _first(cells, size, "code")
            cells["value"] = _first(cells, size, "value", "string", "raw_value")
            concepts = [_integers(cells, size, field).fill_null("") for field in ("concept_id", "source_concept_id")]
            cells["aliases"] = pc.binary_join_element_wise("concept|", concepts[0], "\nconcept|", concepts[1], "")
        yield replace(rows, cells=cells)


def _first(cells: dict[str, pa.Array], size: int, *fields: str) -> pa.Array:
    found = [tidy(as_text(cells[field], field), fields[0]) for field in fields if field in cells]
    return pc.coalesce(*found) if found else pa.repeat(NO_TEXT, size)


def _integers(cells: dict[str, pa.Array], size: int, field: str) -> pa.Array:
    """A column of integers with a gap in it is often exported as floats."""
    text = _first(cells, size, field)
    return pc.replace_substring_regex(text, r"\.0+$", "") if pc.ends_with(text, ".0").true_count else text


def _birth_dates(cells: dict[str, pa.Array], size: int) -> pa.Array:
    year, month, day = (_integers(cells, size, field) for field in ("year", "month", "day"))
    to_month = pc.binary_join_element_wise(year, month, "-")
    return pc.coalesce(pc.binary_join_element_wise(to_month, day, "-"), to_month, year)

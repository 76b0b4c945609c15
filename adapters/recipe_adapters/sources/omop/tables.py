"""Which tables and columns give notes, events and persons."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Rows
from recipe_adapters.site import EventSource, NoteSource, Source
from recipe_adapters.sources.omop import results
from recipe_adapters.sources.omop.cells import integers, text_of
from recipe_adapters.sources.omop.concepts import Concepts, translate
from recipe_adapters.sources.omop.known_concepts import SEXES

_DOMAINS = {
    "procedure_occurrence": "procedure",
    "condition_occurrence": "condition",
    "drug_exposure": "drug",
    "measurement": "measurement",
    "observation": "observation",
    "death": "death",
}


def _coded(prefix: str, date_column: str) -> dict[str, str]:
    return {
        "event_date": date_column,
        "code": f"{prefix}_source_value",
        "concept_id": f"{prefix}_concept_id",
        "source_concept_id": f"{prefix}_source_concept_id",
    }


_COLUMNS = {
    "note": {
        "note_id": "note_id",
        "text": "note_text",
        "note_date": "note_date",
        "note_type": "note_source_value",
        "title": "note_title",
        "class_concept": "note_class_concept_id",
        "type_concept": "note_type_concept_id",
    },
    "person": {"year": "year_of_birth", "month": "month_of_birth", "day": "day_of_birth", "sex": "gender_concept_id"},
    "procedure_occurrence": _coded("procedure", "procedure_date"),
    "condition_occurrence": _coded("condition", "condition_start_date"),
    "drug_exposure": _coded("drug", "drug_exposure_start_date"),
    "measurement": _coded("measurement", "measurement_date") | results.COLUMNS | results.NORMAL_COLUMNS,
    "observation": _coded("observation", "observation_date") | results.COLUMNS,
    "death": {"event_date": "death_date"},  # its cause is not an event of that day
}
_REQUIRED = {"person_id", "note_id", "text", "event_date", "concept_id", "year"}


def wanted_tables(source: Source) -> list[str]:
    if isinstance(source, EventSource):
        return [table for table, domain in _DOMAINS.items() if domain in source.domains or not source.domains]
    return ["note" if isinstance(source, NoteSource) else "person"]


def table_columns(table: str, source: Source, columns: Columns) -> Columns:
    """The standard's columns, under those that the site file names."""
    standard = {"person_id": "person_id"} | _COLUMNS[table]
    if "text" not in columns.names:  # the notes are only being listed
        standard.pop("text", None)
    named = {field: name for field, name in source.columns.model_dump().items() if name and field in columns.names}
    named |= {field: name for field, name in columns.names.items() if field.startswith("where")}
    return Columns(standard | named, frozenset((standard.keys() & _REQUIRED) | named.keys()), columns.wants_text)


def from_table(
    table: str, source: Source, concepts: Concepts, read: Iterable[Rows | BadRow]
) -> Iterator[Rows | BadRow]:
    """A table's rows, with the fields of the common schema."""
    named = {field for field, name in source.columns.model_dump().items() if name}
    for rows in read:
        if isinstance(rows, BadRow):
            yield rows
        elif table == "note":
            yield replace(rows, cells=rows.cells | _note(rows))
        elif table == "person":
            yield replace(rows, cells=rows.cells | _person(rows, named))
        else:
            yield replace(rows, cells=rows.cells | _event(rows, _DOMAINS[table], named, concepts))


def _note(rows: Rows) -> dict[str, pa.Array]:
    title = text_of(rows, "title").fill_null("")
    note_class = integers(rows, "class_concept").fill_null("")
    concepts = _concept_aliases(rows, "class_concept", "type_concept")
    return {
        "note_type": text_of(rows, "note_type", "title"),
        "aliases": pc.binary_join_element_wise(title, note_class, concepts, "\n"),
    }


def _person(rows: Rows, named: set[str]) -> dict[str, pa.Array]:
    cells = {}
    if "birth_date" not in named:
        cells["birth_date"] = _birth_dates(rows)
    if "sex" not in named:
        cells["sex"] = translate(integers(rows, "sex"), SEXES.get)
    return cells


def _birth_dates(rows: Rows) -> pa.Array:
    year = integers(rows, "year")
    month = pc.binary_join_element_wise(year, integers(rows, "month"), "-")
    day = pc.binary_join_element_wise(month, integers(rows, "day"), "-")
    return pc.coalesce(day, month, year)


def _event(rows: Rows, domain: str, named: set[str], concepts: Concepts) -> dict[str, pa.Array]:
    event_types = rows.cells.get("event_type", pa.repeat(domain, len(rows.numbers)))
    cells = {
        "event_type": event_types,
        "code": event_types if domain == "death" else text_of(rows, "code"),
        "aliases": _concept_aliases(rows, "concept_id", "source_concept_id"),
    }
    if domain in ("measurement", "observation"):
        cells["value"] = results.values(rows, concepts)
        if "unit" not in named:
            cells["unit"] = results.units(rows, concepts)
    return cells


def _concept_aliases(rows: Rows, *fields: str) -> pa.Array:
    aliases = [pc.binary_join_element_wise("concept", integers(rows, field), "|").fill_null("") for field in fields]
    return pc.binary_join_element_wise(*aliases, "\n")

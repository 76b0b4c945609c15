"""The value and the unit of a MEASUREMENT or an OBSERVATION."""

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import NO_TEXT
from recipe_adapters.rows import Rows
from recipe_adapters.sources.omop.cells import integers, text_of
from recipe_adapters.sources.omop.concepts import Concepts, translate
from recipe_adapters.sources.omop.known_concepts import ANSWERS, OPERATORS, UNITS

COLUMNS = {
    "value": "value_as_number",
    "string": "value_as_string",
    "raw_value": "value_source_value",
    "value_concept": "value_as_concept_id",
    "operator_concept": "operator_concept_id",
    "unit": "unit_source_value",
    "unit_concept": "unit_concept_id",
}
NORMAL_COLUMNS = {"normal_low": "range_low", "normal_high": "range_high"}  # only a MEASUREMENT has them


def values(rows: Rows, concepts: Concepts) -> pa.Array:
    """A number after its operator, as in `<6.5`; or else the result's text; or else its concept's name."""
    written = text_of(rows, "value", "string", "raw_value")
    is_number = pc.match_substring_regex(written, r"^[-+]?[.,]?\d").fill_null(False)
    operators = pc.if_else(is_number, _operators(rows, concepts).fill_null(""), "")
    unwritten = pc.if_else(written.is_null(), integers(rows, "value_concept"), NO_TEXT)
    answers = translate(unwritten, lambda concept_id: ANSWERS.get(concept_id) or concepts.label(concept_id))
    return pc.coalesce(pc.binary_join_element_wise(operators, written, ""), answers)


def _operators(rows: Rows, concepts: Concepts) -> pa.Array:
    def sign(concept_id: str) -> str:
        return OPERATORS[concept_id] if concept_id in OPERATORS else concepts.label(concept_id) + " "

    # Many ETLs leave the operator in the source value alone.
    in_source = pc.extract_regex(text_of(rows, "raw_value"), r"^(?P<sign>[<>]=?|[≤≥])\s*[-+]?[.,]?\d")
    return pc.coalesce(translate(integers(rows, "operator_concept"), sign), pc.struct_field(in_source, "sign"))


def units(rows: Rows, concepts: Concepts) -> pa.Array:
    """The standard unit, which is that of the number even where an ETL has converted it."""
    concept_ids = integers(rows, "unit_concept")
    standard = translate(concept_ids, UNITS.get)
    # A unit such as /min or {copies}/mL says less to a recipe than the source's own words.
    is_vague = pc.match_substring_regex(standard, r"^[/{]")
    units = pc.coalesce(pc.if_else(is_vague, NO_TEXT, standard), text_of(rows, "unit"), standard)
    unresolved = pc.if_else(units.is_null(), concept_ids, NO_TEXT)
    return pc.coalesce(units, translate(unresolved, concepts.label))

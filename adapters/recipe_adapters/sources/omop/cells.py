"""Columns of a table as text. One that the table lacks is all nulls."""

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import NO_TEXT, as_text, tidy
from recipe_adapters.rows import Rows


def text_of(rows: Rows, *fields: str) -> pa.Array:
    """For each row, the first of these fields that is filled in."""
    columns = [tidy(as_text(rows.cells[field], field), fields[0]) for field in fields if field in rows.cells]
    return pc.coalesce(*columns) if columns else pa.repeat(NO_TEXT, len(rows.numbers))


def integers(rows: Rows, field: str) -> pa.Array:
    """A column of integers with a gap in it is often exported as floats."""
    text = text_of(rows, field)
    if pc.match_substring(text, ".").true_count or pc.match_substring(text, ",").true_count:
        return pc.replace_substring_regex(text, r"[.,]0+$", "")
    return text

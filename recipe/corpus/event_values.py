"""The codes and the numbers in the site's events."""

from collections.abc import Iterator

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.text.quantities import Measure, cell_value
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape

# A code with a system, such as concept|201826, is compared only with another: C* is not a prefix of it.
CODE_MACROS = """
CREATE OR REPLACE MACRO is_code(typed, code) AS if(
    typed[-1] = '*', starts_with(replace(code, '.', ''), replace(typed[:-2], '.', '')),
    replace(code, '.', '') = replace(typed, '.', ''));
CREATE OR REPLACE MACRO is_among(typed, aliases) AS list_bool_or([
    is_code(typed, alias) FOR alias IN string_split(aliases, chr(10))
    IF alias != '' AND contains(alias, '|') = contains(typed, '|')]);
CREATE OR REPLACE MACRO has_code(codes, code, aliases) AS
    len(codes) = 0 OR list_bool_or([is_code(c, lower(code)) OR is_among(c, lower(aliases)) FOR c IN codes]);"""
"""`has_code` takes a recipe's codes in lower case. With none, every event has it."""

_READ_CELLS = pa.schema(
    {"value": pa.string(), "unit": pa.string(), "number": pa.float64(), "low": pa.float64(), "comparator": pa.string()}
)
_CELLS = """
SELECT value, unit, count(*) AS rows FROM ({events}) WHERE value IS NOT NULL
GROUP BY ALL ORDER BY rows DESC, value, unit"""


def is_supplied(work: Workspace, event_type: str) -> bool:
    return bool(work.rows("FROM read_events WHERE lower(event_type) = lower($name) LIMIT 1", name=event_type))


def events_hash(work: Workspace) -> str:
    """Of `site_events`. Events without a normal range have the hash that earlier runs recorded for them."""
    normals = "normal_low, normal_high, normal_range"
    if work.rows(f"FROM site_events WHERE coalesce({normals}) IS NOT NULL LIMIT 1"):
        return work.table_hash("site_events")
    return work.table_hash(f"(SELECT * EXCLUDE ({normals}) FROM site_events)")


def read_event_values(work: Workspace, events: str, measure: Measure, language: str, place: str) -> Iterator[Problem]:
    """Leaves `read_cells`: the number behind each distinct value and unit of the events that the query gives."""
    cells = work.rows(_CELLS.format(events=events))
    read = []
    unread = []
    for cell in cells:
        quantity = cell_value(cell["value"], cell["unit"] or "", measure, language)
        if quantity and quantity.is_plausible:
            number = {"number": quantity.value, "low": quantity.low, "comparator": quantity.comparator or None}
            read.append(cell | number)
        else:
            unread.append(cell)
    work.db.register("read_cells", pa.Table.from_pylist(read, _READ_CELLS))
    if count := sum(cell["rows"] for cell in unread):
        total = sum(cell["rows"] for cell in cells)
        severity: Severity = "error" if count > max(MAX_BAD_SHARE * 4 * total, 1) else "warning"
        message = (
            f"an event's value, shaped {shape(unread[0]['value'])} with a unit shaped {shape(unread[0]['unit'] or '')}"
            ", is not a plausible number in a unit that converts to the recipe's. Check the value and unit columns."
        )
        yield Problem("unreadable-value", severity, place, message, count)

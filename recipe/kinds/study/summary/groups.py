"""A column's values in the order that they are shown, and the groups of patients that they make."""

from dataclasses import dataclass
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc

from recipe.kinds.study.fields import Field

Value = str | bool | int | float | date

MOST_GROUPS = 12
ALL = "(all)"
MISSING = "(missing)"


@dataclass(frozen=True)
class Groups:
    tables: dict[str, pa.Table]  # by label. No group is empty, and MISSING comes last
    why_none: str = ""


def split(table: pa.Table, by: Field | None) -> Groups:
    if by is None:
        return Groups({})
    column = table[by.name]
    distinct = pc.count_distinct(column).as_py()
    if distinct > MOST_GROUPS:
        return Groups({}, f"{by.name} has {distinct:,} values, and at most {MOST_GROUPS} groups are shown.")
    values = in_order(pc.unique(column).drop_null().to_pylist(), by)
    tables = {label(value): table.filter(pc.equal(column, value)) for value in values}
    if column.null_count:
        tables[MISSING] = table.filter(column.is_null())
    return Groups(tables)


def in_order(values: list[Value], field: Field) -> list[Value]:
    """The recipe's values in its own order, then the others in theirs.

    >>> in_order(["b", "low", "a", "high"], Field("risk", "text", values=("low", "high")))
    ['low', 'high', 'a', 'b']
    """
    declared: list[Value] = [value for value in field.values if value in values]
    return declared + sorted(value for value in values if value not in declared)


def label(value: Value) -> str:
    """
    >>> label(True), label(2.0), label(0.25), label("2.0")
    ('true', '2', '0.25', '2.0')
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value)

"""The limits of normal for each value: those written with it, or else the site's, or else the recipe's."""

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.limits import NO_UNIT, Normal, Value, in_unit, limit_of
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.text.fold import plain
from recipe.text.quantities import Measure, cell_value
from recipe.text.quantities.multiples import LLN, NORMAL_LIMITS, ULN, NormalLimit
from recipe.text.quantities.ranges import in_unit_of, range_in_cells
from recipe_adapters.normal_ranges import SEXES, Sex
from recipe_adapters.problems import Problem, did_you_mean, shape
from recipe_adapters.site import Site

KEYS = {LLN: "low", ULN: "high"}  # in a site file, and at the end of the columns' names

_DEFAULTS = pa.schema(
    {
        "criterion": pa.string(),
        "shown": pa.string(),  # the limit whose origin a mention gives: the upper one, if the criterion uses it
        "origin": pa.string(),
        **{f"{sex}_{key}": pa.float64() for sex in SEXES for key in KEYS.values()},
    }
)
_CELL_NORMALS = pa.schema(
    dict.fromkeys(("value", "unit", "normal_low", "normal_high", "normal_range"), pa.string())
    | dict.fromkeys(("number", "low", "own_low", "own_high"), pa.float64())
)


class _Default(NamedTuple):
    origin: str
    by_sex: dict[Sex, float | None]  # None where the unit does not convert


def relative_values(recipe: CohortRecipe) -> dict[str, Value]:
    """Those with a limit that is a multiple of the normal, by criterion."""
    values = {name: node.criterion.value for name, node in recipe.graph.items()}
    return {name: value for name, value in values.items() if value and value.normal_limits}


def load_default_normals(work: Workspace, site: Site, recipe: CohortRecipe) -> Iterator[Problem]:
    """Creates `default_normals`: each criterion's limits of normal, in its unit, for the values that have none."""
    rows = []
    for name, value in relative_values(recipe).items():
        shown = ULN if ULN in value.normal_limits else LLN
        row: dict[str, object] = {"criterion": name, "shown": KEYS[shown]}
        defaults = {which: default for which in NORMAL_LIMITS if (default := _default(site, name, value, which))}
        for which, default in defaults.items():
            row |= {f"{sex}_{KEYS[which]}": number for sex, number in default.by_sex.items()}
        rows.append(row | {"origin": defaults[shown].origin if shown in defaults else None})
        if any(None in default.by_sex.values() for default in defaults.values()):
            message = (
                f"its unit is missing, or does not convert to {value.unit}, which criterion {name} is in. "
                "Correct the unit or, between mass and moles, give the recipe a molar_mass."
            )
            yield Problem("normal-range-unit", "error", f"normal_ranges, {_range_name(name, value)}", message)
    work.db.register("default_normals", pa.Table.from_pylist(rows, _DEFAULTS))


def _range_name(criterion: str, value: Value) -> str:
    return (value.normal and value.normal.name) or criterion


def _default(site: Site, criterion: str, value: Value, which: NormalLimit) -> _Default | None:
    wanted = plain(_range_name(criterion, value))
    of_site = next((limits for name, limits in site.normal_ranges.items() if plain(name) == wanted), Normal())
    of_recipe = value.normal or Normal()
    for origin, limits, usual_unit in (("site", of_site, NO_UNIT), ("recipe", of_recipe, value.measure.unit)):
        if limit := limit_of(limits, which):
            unit = limits.unit or usual_unit
            return _Default(origin, {sex: in_unit(limit.of(sex), unit, value.measure) for sex in SEXES})
    return None


def defaults_differ_by_sex(work: Workspace) -> bool:
    return bool(work.rows("FROM default_normals WHERE female_low != male_low OR female_high != male_high"))


def read_event_normals(work: Workspace, name: str, measure: Measure, language: str) -> Iterator[Problem]:
    """Adds to `cell_normals` the range behind each distinct result of the criterion's events that has one."""
    read = []
    unread = []
    for cell in work.rows(_CELLS_WITH_NORMALS, name=name):
        quantity = cell_value(cell["value"], cell["unit"] or "", measure, language)
        if quantity is None:
            continue
        cells = [cell[field] or "" for field in ("normal_low", "normal_high", "normal_range")]
        written = range_in_cells(cells[0], cells[1], cells[2], language)
        quantity, normal = in_unit_of(quantity, written, measure) if written else (quantity, None)
        if not normal:
            unread.append((" ".join(cells).strip(), cell["rows"]))
        elif quantity.is_plausible:
            numbers = {"number": quantity.value, "low": quantity.low, "own_low": normal.low, "own_high": normal.high}
            read.append(cell | numbers)
    work.db.register("read_normals", pa.Table.from_pylist(read, _CELL_NORMALS))
    work.db.execute("INSERT INTO cell_normals BY NAME SELECT $1 AS criterion, * FROM read_normals", [name])
    if unread:
        message = (
            f"an event's normal range, shaped {shape(unread[0][0])}, is not one such as 10-35 or < 35 in the value's "
            "unit, so the site's or the recipe's is used. Check the columns of the normal range."
        )
        count = sum(rows for _, rows in unread)
        yield Problem("unreadable-normal-range", "warning", f"criterion {name}", message, count)


def missing_normals(work: Workspace, site: Site, recipe: CohortRecipe) -> Iterator[Problem]:
    """Counts the values that a criterion cannot judge. Needs `mentions` and `table_evidence`."""
    for name, value in relative_values(recipe).items():
        needed = [which for which in (LLN, ULN) if which in value.normal_limits]
        lacks = " OR ".join(_LACKS.format(key=KEYS[which], limit=quoted(which)) for which in needed)
        counts = work.row(_COUNT_LACKING.format(lacks=lacks), name=name)
        if not counts["lacking"]:
            continue
        range_name = _range_name(name, value)
        keys = "".join(f"{KEYS[which]}: NUMBER, " for which in needed)
        others = [other for other in site.normal_ranges if plain(other) != plain(range_name)]
        message = (
            f"{counts['lacking']:,} of its {counts['total']:,} values have no {' or no '.join(needed)} written with "
            f"them, and give unknown. Add your laboratory's to the site file: "
            f'normal_ranges: {{"{range_name}": {{{keys}unit: "{value.unit}"}}}}.{did_you_mean(range_name, others)}'
        )
        yield Problem("no-normal-range", "warning", f"criterion {name}", message)


_CELLS_WITH_NORMALS = """
SELECT value, unit, normal_low, normal_high, normal_range, count(*) AS rows FROM criterion_events
WHERE criterion = $name AND value IS NOT NULL AND coalesce(normal_low, normal_high, normal_range) IS NOT NULL
GROUP BY ALL ORDER BY rows DESC, value, unit, normal_low, normal_high, normal_range"""

_LACKS = "(coalesce(normal_{key}, female_{key}) IS NULL AND multiple_of IS DISTINCT FROM {limit})"
_COUNT_LACKING = """
SELECT count(*) AS total, count(*) FILTER ({lacks}) AS lacking
FROM (FROM mentions UNION ALL BY NAME FROM table_evidence) JOIN default_normals USING (criterion)
WHERE criterion = $name AND set_aside IS NULL AND coalesce(value, multiple) IS NOT NULL"""


def _applied(key: str) -> str:
    """Of a patient of unknown sex, only a limit that holds for both."""
    female = f"female_{key}"
    male = f"male_{key}"
    default = f"CASE WHEN sex = 'male' THEN {male} WHEN sex = 'female' OR {female} = {male} THEN {female} END"
    return f"coalesce(m.normal_{key}, {default}) AS normal_{key}"


APPLIED_NORMALS = f"{_applied('low')}, {_applied('high')}"
"""For a mention `m`, joined to `patients` and `default_normals`. So is the next."""
NORMAL_ORIGIN = """CASE
    WHEN multiple IS NOT NULL OR if(shown = 'high', m.normal_high, m.normal_low) IS NOT NULL THEN 'note'
    ELSE origin END"""

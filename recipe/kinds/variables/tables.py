"""Merges the mentions patient by patient, and leaves the run's tables in the database."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.arrow import table_of
from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.merge import Mention, Merger
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE
from recipe.kinds.variables.settings import VariablesRecipe

_IN_ORDER = ("person_id", "note_date", "note_id", "start", "variable")
_MERGED = pa.schema(
    {
        **dict.fromkeys(("person_id", "variable", "value", "note_id"), pa.string()),
        **dict.fromkeys(("start", "end"), pa.int32()),
        "side": pa.string(),
        "note_date": pa.date32(),
        "note_type": pa.string(),
        "confidence": pa.float64(),  # of a result; a value in conflict has none
        "conflict": pa.bool_(),
        "reported": pa.string(),
        "reason": pa.string(),
    }
)
_SHARED = _MERGED.get_field_index("confidence")  # the columns before it are a mention's first

_VIEWS = """
CREATE VIEW text_results AS
SELECT person_id, variable, value, 'text' AS source, confidence, note_id, start, "end", side, conflict
FROM merged WHERE confidence IS NOT NULL;
CREATE VIEW results AS
FROM text_results t ANTI JOIN reviewed r ON (t.person_id, t.variable) = (r.person_id, r.name)
UNION ALL BY NAME
SELECT r.person_id, name AS variable, r.value, 'review' AS source, note_id, start, "end", side, false AS conflict
FROM reviewed r LEFT JOIN text_results t ON (t.person_id, t.variable, t.value) = (r.person_id, r.name, r.value)
WHERE r.value != 'not stated' AND NOT (r.value = 'no' AND list_contains([{presences}]::TEXT[], name));
CREATE VIEW conflicts AS
SELECT person_id, variable, value, reported, reason, side, note_id, note_date, note_type, start, "end"
FROM merged WHERE confidence IS NULL
UNION ALL BY NAME
SELECT person_id, variable, concat_ws('/', f.value, total) AS value, r.value AS reported, set_aside AS reason, f.side,
    f.note_id, f.note_date, note_type, f.start, f."end"
FROM found f JOIN note_index USING (person_id, note_id) LEFT JOIN results r USING (person_id, variable)
WHERE set_aside = '{impossible}' AND variable IN ({shown});
CREATE VIEW wide AS
SELECT person_id, {columns} FROM (SELECT DISTINCT person_id FROM note_index) LEFT JOIN results USING (person_id)
GROUP BY person_id"""

_COUNTS = f"""
SELECT variable, coalesce(COLUMNS(* EXCLUDE (variable)), 0) FROM (
    FROM (SELECT unnest($names) AS variable)
    LEFT JOIN (SELECT variable, count(*) AS patients FROM results GROUP BY ALL) USING (variable)
    LEFT JOIN (
        SELECT variable, count(DISTINCT person_id) FILTER (reason != '{IMPOSSIBLE}') AS conflicts,
            count(*) FILTER (reason = '{IMPOSSIBLE}') AS impossible
        FROM conflicts GROUP BY ALL) USING (variable))"""

PERSONS = """
SELECT person_id, sex, birth_date, date_sub('year', first_day(birth_date), first_note)::INTEGER AS age
FROM known_patients JOIN (SELECT person_id, min(note_date) AS first_note FROM note_index GROUP BY ALL) USING (person_id)
ORDER BY person_id"""


def merge_patients(found: pa.Table, notes: pa.Table, recipe: VariablesRecipe, merger: Merger) -> pa.Table:
    """Each patient's values, and the mentions in conflict."""
    counted = found.filter(pc.equal(found["set_aside"].fill_null(BOUND), BOUND))
    counted = counted.sort_by([(name, "ascending", "at_start") for name in _IN_ORDER])
    keys, types = ("person_id", "note_id"), notes["note_type"].to_pylist()
    type_of = dict(zip(zip(*(notes[key].to_pylist() for key in keys), strict=True), types, strict=True))
    columns = {name: counted[name].to_pylist() for name in Mention._fields if name != "note_type"}
    columns["note_type"] = [type_of[key] for key in zip(*map(columns.__getitem__, keys), strict=True)]
    rows = list(_merged(map(Mention, *map(columns.__getitem__, Mention._fields)), recipe.shown, merger))
    return table_of(rows, _MERGED)


def create_tables(work: Workspace, recipe: VariablesRecipe) -> dict[str, dict[str, int]]:
    """Needs `merged` and `reviewed`. Creates `results`, `conflicts` and `wide`, and counts each variable's rows."""
    literals = {name: quoted(name) for name in recipe.shown}
    columns = ", ".join(
        f"min(results.value) FILTER (results.variable = {own}) AS {identifier(name)}" for name, own in literals.items()
    )
    presences = ", ".join(own for name, own in literals.items() if recipe.variables[name].type == "presence")
    work.db.execute(
        _VIEWS.format(presences=presences, impossible=IMPOSSIBLE, shown=", ".join(literals.values()), columns=columns)
    )
    counts = {row.pop("variable"): row for row in work.rows(_COUNTS, names=recipe.shown)}
    return {name: counts[name] for name in recipe.shown}


def _merged(mentions: Iterable[Mention], shown: list[str], merger: Merger) -> Iterator[tuple[Any, ...]]:
    for _, own in groupby(mentions, lambda mention: mention.person_id):
        outcomes = merger.merge(own)
        for outcome in map(outcomes.__getitem__, shown):
            kept, is_conflict = outcome.kept, bool(outcome.seen) and outcome.is_conflict
            if kept:
                yield *kept[:_SHARED], outcome.confidence, is_conflict, None, None
            for mention in outcome.seen if is_conflict else ():
                yield *mention[:_SHARED], None, True, kept and kept.value, outcome.reason

"""Merges the mentions patient by patient, and leaves the run's tables in the database."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.engine.workspace import Workspace
from recipe.tasks.variables.merge import Mention, Merger
from recipe.tasks.variables.reading import BOUND, IMPOSSIBLE
from recipe.tasks.variables.settings import VariablesRecipe

_BATCH = 20_000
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

_COUNTED = f"""
SELECT {", ".join(f'"{name}"' for name in Mention._fields)}
FROM found JOIN (SELECT person_id, note_id, note_type FROM note_index) USING (person_id, note_id)
WHERE set_aside IS NULL OR set_aside = '{BOUND}' ORDER BY person_id, note_date NULLS FIRST, note_id, start, variable"""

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
CREATE VIEW seen AS SELECT person_id FROM note_index LIMIT 0;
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
SELECT (SELECT count(*) FROM results WHERE variable = $name) AS patients,
    count(DISTINCT person_id) FILTER (reason != '{IMPOSSIBLE}') AS conflicts,
    count(*) FILTER (reason = '{IMPOSSIBLE}') AS impossible
FROM conflicts WHERE variable = $name"""

PERSONS = """
SELECT person_id, sex, birth_date, date_sub('year', first_day(birth_date), first_note)::INTEGER AS age
FROM known_patients JOIN (SELECT person_id, min(note_date) AS first_note FROM note_index GROUP BY ALL) USING (person_id)
ORDER BY person_id"""


def merge_patients(work: Workspace, recipe: VariablesRecipe, merger: Merger) -> dict[str, dict[str, int]]:
    """Needs `reviewed`. Creates `results`, `conflicts` and `wide`, and counts each variable's rows."""
    path, rows = work.scratch / "merged.parquet", _merged(work, recipe, merger)
    with pq.ParquetWriter(path, _MERGED) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), _MERGED))
    work.view("merged", [path])
    quoted = {name: "'" + name.replace("'", "''") + "'" for name in recipe.shown}
    columns = ", ".join(
        f'min(results.value) FILTER (results.variable = {own}) AS "{name}"' for name, own in quoted.items()
    )
    presences = ", ".join(own for name, own in quoted.items() if recipe.variables[name].type == "presence")
    work.db.execute(
        _VIEWS.format(presences=presences, impossible=IMPOSSIBLE, shown=", ".join(quoted.values()), columns=columns)
    )
    return {name: work.row(_COUNTS, name=name) for name in recipe.shown}


def _merged(work: Workspace, recipe: VariablesRecipe, merger: Merger) -> Iterator[tuple[Any, ...]]:
    cursor, shown = work.db.execute(_COUNTED), recipe.shown
    mentions = (Mention(*row) for batch in iter(lambda: cursor.fetchmany(_BATCH), []) for row in batch)
    for _, own in groupby(mentions, lambda mention: mention.person_id):
        outcomes = merger.merge(own)
        for outcome in map(outcomes.__getitem__, shown):
            kept, is_conflict = outcome.kept, bool(outcome.seen) and outcome.is_conflict
            if kept:
                yield *kept[:_SHARED], outcome.confidence, is_conflict, None, None
            for mention in outcome.seen if is_conflict else ():
                yield *mention[:_SHARED], None, True, kept and kept.value, outcome.reason

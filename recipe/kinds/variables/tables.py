"""Merges the mentions patient by patient, and leaves the run's tables in the database."""

from collections.abc import Iterator
from itertools import groupby
from typing import TypedDict

import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.outcomes import Outcome, ValueMention
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, UNCERTAIN
from recipe.kinds.variables.settings import VariablesRecipe

_IN_ORDER = ("person_id", "note_date", "note_id", "start", "variable")
_MERGED = pa.schema(
    {
        "person_id": pa.string(),
        "variable": pa.string(),
        "value": pa.string(),
        "note_id": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "side": pa.string(),
        "note_date": pa.date32(),
        "note_type": pa.string(),
        "confidence": pa.float64(),  # of a result; a value in conflict has none
        "conflict": pa.bool_(),
        "reported": pa.string(),
        "reason": pa.string(),
    }
)

_VIEWS = """
CREATE VIEW text_results AS
SELECT person_id, variable, value, 'text' AS source, confidence, note_id, start, "end", side, conflict
FROM merged WHERE confidence IS NOT NULL;
CREATE VIEW results AS
FROM text_results t ANTI JOIN reviewed r ON (t.person_id, t.variable) = (r.person_id, r.name)
UNION ALL BY NAME
SELECT r.person_id, name AS variable, r.value, 'review' AS source, note_id, start, "end", side, false AS conflict
FROM reviewed r LEFT JOIN text_results t ON (t.person_id, t.variable, t.value) = (r.person_id, r.name, r.value)
WHERE r.value != 'not stated';
CREATE VIEW conflicts AS
SELECT person_id, variable, value, reported, reason, side, note_id, note_date, note_type, start, "end"
FROM merged WHERE confidence IS NULL
UNION ALL BY NAME
SELECT person_id, variable, concat_ws('/', f.value, total) AS value, r.value AS reported, set_aside AS reason, f.side,
    f.note_id, f.note_date, note_type, f.start, f."end"
FROM found f JOIN note_index USING (person_id, note_id) LEFT JOIN results r USING (person_id, variable)
WHERE set_aside = '{impossible}' AND variable IN ({shown});
CREATE VIEW wide AS
WITH unsettled AS (
    SELECT person_id, string_agg(DISTINCT variable, '; ' ORDER BY variable) AS names
    FROM conflicts c ANTI JOIN reviewed r ON (c.person_id, c.variable) = (r.person_id, r.name) GROUP BY person_id)
SELECT person_id, {columns}, min(unsettled.names) AS variables_in_conflict
FROM (SELECT DISTINCT person_id FROM note_index) LEFT JOIN results USING (person_id)
LEFT JOIN unsettled USING (person_id)
GROUP BY person_id"""

_TALLIES = f"""
SELECT variable,
    (SELECT count(*) FROM results WHERE variable = shown.variable
        AND NOT (value = 'no' AND list_contains($presences::TEXT[], variable))) AS patients,
    count(DISTINCT person_id) FILTER (reason != '{IMPOSSIBLE}') AS conflicts,
    count(*) FILTER (reason = '{IMPOSSIBLE}') AS impossible
FROM (SELECT unnest($names) AS variable) shown LEFT JOIN conflicts USING (variable)
GROUP BY variable"""

PERSONS = """
SELECT person_id, sex, birth_date, date_sub('year', first_day(birth_date), first_note)::INTEGER AS age
FROM known_patients JOIN (SELECT person_id, min(note_date) AS first_note FROM note_index GROUP BY ALL) USING (person_id)
ORDER BY person_id"""


class Tally(TypedDict):
    """What the manifest says of a variable."""

    patients: int  # with a value, other than a presence's no
    conflicts: int  # patients with one
    impossible: int  # values


def merge_patients(mentions: pa.Table, notes: pa.Table, shown: list[str], merger: Merger) -> pa.Table:
    """Each patient's values, and the mentions in conflict."""
    rows: list[dict[str, object]] = []
    for _, of_patient in groupby(_counted(mentions, notes), lambda mention: mention.person_id):
        outcomes = merger.merge(of_patient)
        for name in shown:
            rows += _rows(outcomes[name])
    return pa.Table.from_pylist(rows, _MERGED)


def create_tables(work: Workspace, recipe: VariablesRecipe) -> dict[str, Tally]:
    """Needs `merged` and `reviewed`. Creates `results`, `conflicts` and `wide`, and counts each variable's rows."""
    shown = recipe.shown
    presences = [name for name in shown if recipe.variables[name].type == "presence"]
    columns = [f"min(results.value) FILTER (results.variable = {quoted(name)}) AS {identifier(name)}" for name in shown]
    views = _VIEWS.format(
        impossible=IMPOSSIBLE,
        shown=", ".join(map(quoted, shown)),
        columns=", ".join(columns),
    )
    work.db.execute(views)
    tallies = {
        row["variable"]: Tally(patients=row["patients"], conflicts=row["conflicts"], impossible=row["impossible"])
        for row in work.rows(_TALLIES, names=shown, presences=presences)
    }
    return {name: tallies[name] for name in shown}


def _counted(mentions: pa.Table, notes: pa.Table) -> Iterator[ValueMention]:
    """The values, bounds, denials and suspicions, patient by patient and in the order of time."""
    note_types = {
        (note["person_id"], note["note_id"]): note["note_type"]
        for note in notes.select(["person_id", "note_id", "note_type"]).to_pylist()
    }
    bears_on_value = pc.is_in(mentions["set_aside"].fill_null(""), pa.array(["", BOUND, UNCERTAIN]))
    counted = mentions.filter(pc.or_(bears_on_value, mentions["is_denial"]))
    counted = counted.sort_by([(name, "ascending", "at_start") for name in _IN_ORDER])
    for row in counted.select([name for name in ValueMention._fields if name != "note_type"]).to_pylist():
        yield ValueMention(**row, note_type=note_types[row["person_id"], row["note_id"]])


def _rows(outcome: Outcome) -> Iterator[dict[str, object]]:
    if outcome.kept:
        yield outcome.kept._asdict() | {"confidence": outcome.confidence, "conflict": outcome.is_conflict}
    if outcome.seen and outcome.is_conflict:
        reported = outcome.kept.value if outcome.kept else None
        for mention in outcome.seen:
            conflict = {"value": mention.as_written, "conflict": True, "reported": reported, "reason": outcome.reason}
            yield mention._asdict() | conflict

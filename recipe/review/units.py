"""Every question that could be asked of a run, with the model's answer and how doubtful it is."""

from glob import escape
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace
from recipe.review.answers import IS_SCORING, Key
from recipe.review.questions import Question
from recipe_adapters.errors import RecipeError
from recipe_adapters.formulas import DEFUSED

DOUBTFUL = 0.05
_MOST_TO_TRAIN = 5000
_ISO_LENGTHS = {"year": 4, "month": 7, "day": 10}
# The columns of a result's name and value, and of what a mention is about.
_COLUMNS = {
    "event_dates": ("event_type", "event_date", "date"),
    "cohort": ("criterion", "status", "criterion"),
    "variables": ("variable", "value", "variable"),
}


def load_units(work: Workspace, folder: Path, recipe: Any, questions: dict[str, Question]) -> None:
    """Creates `findings`, `places` and `units`. A unit is `given` when the model's value is not its `nothing`."""
    for table in ("patients", "results", "text_results", "mentions", "notes"):
        if not (path := folder / f"{table}.parquet").is_file():
            raise RecipeError(f"{folder} has lost its {path.name}. Run the command that made it again.")
        work.view("note_index" if table == "notes" else table, [path])
    name, value, about = _COLUMNS[recipe.task]
    for view, table in (("findings", "results"), ("by_text", "text_results")):
        work.db.execute(f"CREATE VIEW {view} AS SELECT * RENAME ({name} AS name, {value} AS value) FROM {table}")
    work.db.execute(f'CREATE VIEW places AS SELECT person_id, {about} AS about, note_id, start, "end" FROM mentions')
    asked = [(name, own.nothing, list(own.evidence)) for name, own in questions.items() if own.is_asked]
    if not asked:
        raise RecipeError("The recipe has only criteria that are copied from tables, so there is nothing to review.")
    work.db.register("asked", pa.table(list(zip(*asked, strict=True)), names=["name", "none", "evidence"]))
    if recipe.task == "event_dates":
        query = " UNION ALL ".join(
            _DATES.format(column=identifier(f"p_{name}"), name=quoted(name), shortest=_ISO_LENGTHS[event.precision])
            for name, event in recipe.events.items()
        )
    else:
        query = _VALUES
    work.db.execute(f"CREATE TABLE units AS {query}")


def training_units(work: Workspace, folder: Path, recipe: Any) -> dict[Key, str]:
    """With the model's answer. Names take turns, and so do suspect cases, doubtful finds and doubtful misses."""
    suspects = [_SUSPECTS[recipe.task]]
    for file, (name, candidate) in _LISTED.items():
        if (path := folder / file).is_file():
            read_list = _READ_LIST.format(name=name, candidate=candidate)
            try:
                work.db.execute(read_list, {"path": escape(str(path)), "defused": DEFUSED})
            except duckdb.Error:
                raise RecipeError(f"{path} is not as the run wrote it. Run again, or move it away.") from None
            suspects.append("FROM listed")
    query = _TRAINING.format(suspects=" UNION ".join(suspects))
    return {row[:3]: row[3] for row in work.db.execute(query, {"seed": recipe.seed}).fetchall()}


# A month that fits a day which the model gives has merged into that day, and is no question of its own.
_DATES = """
SELECT person_id, {name} AS name, date AS candidate, g.value IS NOT NULL AS given, if(given, 'yes', 'no') AS value,
    if(given, 1 - confidence, probability) AS doubt, m.note_id
FROM (
    SELECT person_id, date, max({column}) AS probability, min(note_id) AS note_id
    FROM mentions WHERE length(date) >= {shortest} GROUP BY ALL) m
LEFT JOIN (SELECT *, value AS date FROM by_text WHERE name = {name}) g USING (person_id, date)
ANTI JOIN (
    SELECT person_id, left(value, size) AS date FROM by_text, (VALUES (4), (7)) sizes(size)
    WHERE name = {name} AND length(value) > size) USING (person_id, date)"""

# Rules give no confidence. A mention that they set aside is likelier to be their mistake than one that they count.
_VALUES = f"""
WITH mentioned AS (
    SELECT DISTINCT person_id, name, true AS is_mentioned
    FROM places JOIN (SELECT name, unnest(evidence) AS about FROM asked) USING (about))
SELECT person_id, name, '' AS candidate, coalesce(t.value NOT IN (none, 'unknown'), false) AS given,
    coalesce(t.value, none) AS value,
    greatest(1 - confidence, CASE WHEN t.value = 'unknown' THEN 0.5 WHEN is_mentioned AND NOT given THEN 0.3
        WHEN given AND confidence IS NULL THEN {DOUBTFUL} ELSE 0 END) AS doubt, NULL::TEXT AS note_id
FROM patients CROSS JOIN asked LEFT JOIN by_text t USING (person_id, name)
LEFT JOIN mentioned USING (person_id, name)"""

_SUSPECTS = {
    "event_dates": "SELECT person_id, name, conflicting_text_date FROM findings",
    "cohort": """
        SELECT person_id, name, '' FROM findings f JOIN by_text t USING (person_id, name) WHERE f.value != t.value""",
    "variables": "SELECT person_id, name, '' FROM by_text WHERE conflict",
}
_LISTED = {"suspect_labels.csv": ("event_type", "date"), "conflicts.csv": ("variable", "''")}
_READ_LIST = r"""
CREATE TABLE listed AS
SELECT regexp_replace(person_id, $defused, '\1'), regexp_replace({name}, $defused, '\1'), {candidate}
FROM read_csv($path, header = true, all_varchar = true, hive_partitioning = false)"""

_TRAINING = f"""
WITH suspects(person_id, name, candidate) AS ({{suspects}}),
doubted AS (
    SELECT u.*, s.person_id IS NOT NULL AS is_suspect, draw($seed, concat_ws('|', person_id, name, candidate)) AS lot
    FROM units u LEFT JOIN (SELECT DISTINCT * FROM suspects) s USING (person_id, name, candidate)
    WHERE NOT {IS_SCORING} AND (doubt >= {DOUBTFUL} OR s.person_id IS NOT NULL))
SELECT person_id, name, candidate, value FROM doubted
ORDER BY row_number() OVER (
    PARTITION BY name, is_suspect, given AND NOT is_suspect ORDER BY if(is_suspect, 0, abs(doubt - 0.5)), lot), lot
LIMIT {_MOST_TO_TRAIN}"""

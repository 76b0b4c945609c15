"""Every question that could be asked of a run, with the model's answer and how doubtful it is."""

from glob import escape
from typing import Any

import duckdb
import pyarrow as pa

from recipe.core.run import Run
from recipe.core.sql import identifier
from recipe.engine.workspace import Workspace
from recipe.kinds.kind import Kind
from recipe.review.answers import IS_SCORING, Key
from recipe.review.items import Suggestion
from recipe_adapters.errors import RecipeError
from recipe_adapters.formulas import DEFUSED

DOUBTFUL = 0.05
_MOST_TO_TRAIN = 5000
_ASKED = pa.schema(
    {
        "name": pa.string(),
        "many": pa.bool_(),
        "none": pa.string(),
        "undecided": pa.string(),
        "evidence": pa.list_(pa.string()),
    }
)


def load_units(work: Workspace, run: Run, kind: Kind[Any]) -> None:
    """Creates `findings`, `shown_findings`, `places` and `units`. A `given` unit has a value other than `nothing`."""
    asked = [
        {
            "name": name,
            "many": question.many,
            "none": question.nothing,
            "undecided": question.unknown,
            "evidence": [name, *question.evidence],
        }
        for name, question in kind.questions.items()
        if question.reads_notes
    ]
    if not asked:
        raise RecipeError("The recipe has only criteria that are copied from tables, so there is nothing to review.")
    kind.open_tables(work, run)
    work.db.register("asked", pa.Table.from_pylist(asked, _ASKED))
    work.db.execute(f"CREATE VIEW remarks AS SELECT * RENAME (question AS name) FROM ({kind.remarks_query()})")
    work.db.execute(_VIEWS)
    work.db.execute(f"CREATE TABLE units AS ({_OF_MANY_VALUES}) UNION ALL ({_OF_ONE_VALUE})")


def training_units(work: Workspace, run: Run, kind: Kind[Any]) -> dict[Key, Suggestion]:
    """With the model's answer. Names take turns, and so do suspect cases, doubtful finds and doubtful misses."""
    suspects = [kind.suspects_query()]
    if kind.suspect_list and (path := run.folder / kind.suspect_list.file).is_file():
        column = kind.suspect_list.value_column
        read_list = _READ_LIST.format(name=kind.question_column, candidate=identifier(column) if column else "''")
        try:
            work.db.execute(read_list, {"path": escape(str(path)), "defused": DEFUSED})
        except duckdb.Error:
            raise RecipeError(f"{path} is not as the run wrote it. Run again, or move it away.") from None
        suspects.append("FROM listed")
    query = _TRAINING.format(suspects=" UNION ".join(suspects))
    return {row[:3]: Suggestion(*row[3:]) for row in work.db.execute(query, {"seed": kind.recipe.seed}).fetchall()}


# A place is about a question or, where the question has many values, about one of them.
_VIEWS = """
CREATE VIEW findings AS SELECT * RENAME (question AS name) FROM results;
CREATE VIEW by_text AS SELECT * RENAME (question AS name) FROM text_results;
CREATE VIEW shown_findings AS
SELECT person_id, name, f.value, f.source, f.confidence,
    coalesce(r.inferred AND f.source != 'review', false) AS inferred,
    t.value AS contradiction,
    coalesce(f.note_id, t.note_id) AS note_id, coalesce(f.start, t.start) AS start, coalesce(f."end", t."end") AS "end"
FROM findings f LEFT JOIN remarks r USING (person_id, name)
LEFT JOIN (FROM by_text SEMI JOIN (FROM remarks WHERE known IS NOT NULL) USING (person_id, name)) t
    USING (person_id, name);
CREATE VIEW places AS
SELECT DISTINCT person_id, if(many, date, question) AS about, note_id, start, "end"
FROM mentions LEFT JOIN asked ON question = name"""

# A month that fits a day which the model gives has merged into that day, and is no question of its own.
_OF_MANY_VALUES = """
WITH offered AS (
    SELECT person_id, name, value AS candidate, max(score) AS probability, min(note_id) AS note_id
    FROM mentions JOIN asked ON question = name WHERE many AND value IS NOT NULL GROUP BY ALL),
merged AS (
    SELECT person_id, name, left(value, size) AS candidate FROM by_text, (VALUES (4), (7)) sizes(size)
    WHERE length(value) > size)
SELECT person_id, name, candidate, t.value IS NOT NULL AS given, if(given, 'yes', 'no') AS value,
    if(given, 1 - confidence, probability) AS doubt, offered.note_id
FROM offered LEFT JOIN (SELECT *, value AS candidate FROM by_text) t USING (person_id, name, candidate)
ANTI JOIN merged USING (person_id, name, candidate)"""

# Rules give no confidence. A mention that they set aside is likelier to be their mistake than one that they count.
_OF_ONE_VALUE = f"""
WITH single AS (FROM asked WHERE NOT many),
mentioned AS (
    SELECT DISTINCT person_id, name, true AS is_mentioned
    FROM mentions JOIN (SELECT name, unnest(evidence) AS question FROM single) USING (question))
SELECT person_id, name, '' AS candidate,
    coalesce(t.value != none AND t.value IS DISTINCT FROM undecided, false) AS given, coalesce(t.value, none) AS value,
    greatest(1 - confidence, CASE WHEN t.value = undecided THEN 0.5 WHEN is_mentioned AND NOT given THEN 0.3
        WHEN given AND confidence IS NULL THEN {DOUBTFUL} ELSE 0 END) AS doubt, NULL::TEXT AS note_id
FROM patients CROSS JOIN single LEFT JOIN by_text t USING (person_id, name)
LEFT JOIN mentioned USING (person_id, name)"""

_READ_LIST = r"""
CREATE TABLE listed AS
SELECT regexp_replace(person_id, $defused, '\1'), regexp_replace({name}, $defused, '\1'), {candidate}
FROM read_csv($path, header = true, all_varchar = true, hive_partitioning = false)"""

# A patient whom the model learned from is never scored, so any such patient's suspect label can be asked about.
_TRAINING = f"""
WITH suspects(person_id, name, candidate) AS ({{suspects}}),
doubted AS (
    SELECT u.*, coalesce(inferred, false) AS inferred, known, s.person_id IS NOT NULL AS is_suspect,
        draw($seed, concat_ws('|', person_id, name, candidate)) AS lot
    FROM units u LEFT JOIN (SELECT DISTINCT * FROM suspects) s USING (person_id, name, candidate)
    LEFT JOIN remarks USING (person_id, name) JOIN patients USING (person_id)
    WHERE (known IS NOT NULL AND seen) OR (NOT {IS_SCORING} AND (doubt >= {DOUBTFUL} OR s.person_id IS NOT NULL)))
SELECT person_id, name, candidate, value, inferred, known FROM doubted
ORDER BY row_number() OVER (
    PARTITION BY name, is_suspect, known IS NULL, given AND NOT is_suspect
    ORDER BY CASE WHEN known IS NOT NULL THEN doubt WHEN is_suspect THEN 0 ELSE abs(doubt - 0.5) END, lot), lot
LIMIT {_MOST_TO_TRAIN}"""

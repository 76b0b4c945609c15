"""Every question that could be asked of a run, with the model's answer and how doubtful it is."""

from typing import Any

import pyarrow as pa

from recipe.core.run import Run
from recipe.core.tables import RESULTS
from recipe.engine.workspace import Workspace
from recipe.kinds.kind import Kind

DOUBTFUL = 0.05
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
    """Creates `units`, and the views that the page reads. A `given` unit has a value other than `nothing`."""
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
    kind.open_tables(work, run)
    work.db.register("asked", pa.Table.from_pylist(asked, _ASKED))
    work.db.execute(f"CREATE VIEW remarks AS SELECT * RENAME (question AS name) FROM ({kind.remarks_query()})")
    work.db.execute(f"CREATE VIEW conflicting AS {kind.conflicts_query()}")
    work.declare("hidden_results", RESULTS, kind.hidden_results_query(work, run))
    work.db.execute(_VIEWS)
    work.db.execute(f"CREATE TABLE units AS ({_OF_MANY_VALUES}) UNION ALL ({_OF_ONE_VALUE})")


# A place is about a question or, where the question has many values, about one of them.
_VIEWS = """
CREATE VIEW findings AS SELECT * RENAME (question AS name) FROM results;
CREATE VIEW by_text AS SELECT * RENAME (question AS name) FROM text_results;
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

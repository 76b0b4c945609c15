"""From the dates that the model accepts, and the site's tables, to each patient's timeline."""

from typing import Any

from recipe.engine.workspace import Workspace
from recipe.supervise.review import create_reviewed


def build_timeline(work: Workspace, tolerance_days: int) -> None:
    """From `accepted` and `events`, creates `text_results`, which owes nothing to the tables, and `results`."""
    work.db.execute(_finest("text_dates", _PRECISE_ENOUGH))
    work.db.execute(_finest("table_dates", "(SELECT person_id, event_type, event_date FROM events)"))
    work.db.execute(_TEXT_RESULTS)
    create_reviewed(work)
    correct_timeline(work, tolerance_days)


def correct_timeline(work: Workspace, tolerance_days: int) -> None:
    """Creates `results`, with the answers that `reviewed` now has."""
    work.db.execute(_RESULTS, {"tolerance": tolerance_days})


def describe_timeline(work: Workspace) -> dict[str, dict[str, Any]]:
    """For each event type, how many rows and patients come from the tables, and how many the text adds."""
    return {row.pop("event_type"): row for row in work.rows(_PREVALENCE)}


def _finest(name: str, dates: str) -> str:
    """A month or a year merges into a finer date that fits it."""
    return f"""
    CREATE OR REPLACE TABLE {name} AS
    SELECT coarse.* FROM {dates} coarse ANTI JOIN {dates} fine
        ON (fine.person_id, fine.event_type) = (coarse.person_id, coarse.event_type)
        AND fine.event_date != coarse.event_date AND starts_with(fine.event_date, coarse.event_date)"""


_PRECISE_ENOUGH = """(
    SELECT accepted.* FROM accepted JOIN event_types USING (event_type) WHERE length(event_date) >= shortest_date)"""

_KEEP = """
QUALIFY keep = 'all' OR 1 = row_number() OVER (
    PARTITION BY person_id, event_type
    ORDER BY if(keep = 'first', event_date, NULL), if(keep = 'last', event_date, NULL) DESC,
        list_position(['review', 'both', 'table', 'text'], source), length(event_date) DESC, confidence DESC,
        note_id, start, event_date)"""

_TEXT_RESULTS = f"""
CREATE OR REPLACE TABLE text_results AS
SELECT person_id, event_type, event_date, source, confidence, note_id, start, "end"
FROM (SELECT *, 'text' AS source FROM text_dates) JOIN event_types USING (event_type)
{_KEEP}"""

_RESULTS = f"""
CREATE OR REPLACE TABLE results AS
WITH answers AS (SELECT person_id, name AS event_type, date AS event_date, value = 'yes' AS is_right FROM reviewed),
rejected AS (FROM answers WHERE NOT is_right),
by_text AS (FROM text_dates ANTI JOIN rejected USING (person_id, event_type, event_date)),
by_table AS (FROM table_dates ANTI JOIN rejected USING (person_id, event_type, event_date)),
agreed AS (
    SELECT x.*, t.event_date AS table_date
    FROM by_text x JOIN by_table t USING (person_id, event_type)
    WHERE first_day(x.event_date) <= last_day_of(t.event_date) + $tolerance::INTEGER
        AND first_day(t.event_date) <= last_day_of(x.event_date) + $tolerance::INTEGER),
confirmed AS (
    SELECT * EXCLUDE (event_date, table_date), 'both' AS source,
        if(length(agreed.event_date) > length(table_date), agreed.event_date, table_date) AS finest
    FROM agreed
    QUALIFY 1 = row_number() OVER (
        PARTITION BY person_id, event_type, finest ORDER BY confidence DESC, note_id, start)),
merged AS (
    SELECT * RENAME (finest AS event_date) FROM confirmed
    UNION ALL BY NAME
    SELECT *, 'text' AS source FROM by_text ANTI JOIN agreed USING (person_id, event_type, event_date)
    UNION ALL BY NAME
    SELECT *, 'table' AS source FROM by_table
    ANTI JOIN (SELECT person_id, event_type, table_date AS event_date FROM agreed)
        USING (person_id, event_type, event_date)),
added AS (
    SELECT DISTINCT ON (a.person_id, a.event_type, a.event_date) a.* EXCLUDE (is_right), 'review' AS source,
        m.note_id, m.start, m."end"
    FROM (FROM answers WHERE is_right) a
    LEFT JOIN merged m USING (person_id, event_type, event_date)
    ORDER BY m.note_id, m.start),
corrected AS (FROM added UNION ALL BY NAME FROM merged ANTI JOIN added USING (person_id, event_type, event_date)),
finest AS (
    SELECT coarse.* FROM corrected coarse ANTI JOIN corrected fine
        ON (fine.person_id, fine.event_type) = (coarse.person_id, coarse.event_type)
        AND 'review' IN (fine.source, coarse.source)
        AND fine.event_date != coarse.event_date AND starts_with(fine.event_date, coarse.event_date)),
kept AS (FROM finest JOIN event_types USING (event_type) {_KEEP}),
conflicts AS (
    SELECT person_id, event_type, event_date AS conflicting_text_date
    FROM text_results ANTI JOIN agreed USING (person_id, event_type, event_date))
SELECT person_id, event_type, event_date, source, confidence, note_id, start, "end",
    if(keep = 'best' AND source IN ('table', 'both'), conflicting_text_date, NULL) AS conflicting_text_date
FROM kept LEFT JOIN (FROM conflicts SEMI JOIN (FROM event_types WHERE keep = 'best') USING (event_type))
    USING (person_id, event_type)"""

_PREVALENCE = """
WITH with_notes AS (FROM results SEMI JOIN note_index USING (person_id)),
in_tables AS (
    SELECT event_type, count(DISTINCT person_id) AS patients_in_tables
    FROM events SEMI JOIN note_index USING (person_id) GROUP BY ALL),
in_text AS (SELECT event_type, count(DISTINCT person_id) AS patients_in_text FROM text_results GROUP BY ALL),
in_either AS (SELECT event_type, count(DISTINCT person_id) AS patients_in_either FROM with_notes GROUP BY ALL),
sources AS (
    SELECT event_type, count(*) FILTER (source = 'table') AS "table", count(*) FILTER (source = 'both') AS "both",
        count(*) FILTER (source = 'text') AS "text", count(*) FILTER (source = 'review') AS review,
        count(conflicting_text_date) AS conflicts
    FROM results GROUP BY ALL)
SELECT event_type, coalesce(COLUMNS(* EXCLUDE (event_type, position)), 0)
FROM (
    FROM (SELECT event_type, position FROM event_types) LEFT JOIN in_tables USING (event_type)
    LEFT JOIN in_text USING (event_type) LEFT JOIN in_either USING (event_type) LEFT JOIN sources USING (event_type))
ORDER BY position"""

"""Silver labels: the dates written in a patient's notes, matched to that patient's table dates."""

from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.table import TableLabels

# How far an unmatched date is trusted to be a negative. The table may lack the patient's other events of that type,
# and is likelier to when it has none of them at all.
OTHER_DATE_WEIGHT = 0.7
OTHER_TYPE_WEIGHT = 0.3
PROXIMITY_CHARACTERS = 1500


@dataclass
class TableDates(TableLabels):
    recipe: EventDatesRecipe

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        """Needs `mentions`, `events` and `event_types`.

        Creates `labelled_mentions`, those of the patients with a table row; `matches`, with the event types that each
        fits; and `examples`, those that are voted on.
        """
        settings = self.recipe.labels
        work.db.execute(_CANDIDATES, {"days_only": self.recipe.method != "default"})
        work.db.execute(_MATCHES, {"tolerance": settings.tolerance_days})
        work.db.execute(_EXAMPLES, {"once": settings.written_once})
        if settings.negatives != "all":
            near = settings.negatives == "proximity"
            work.db.execute(_DRAW_NEGATIVES, {"seed": self.recipe.seed, "near": near, "sigma": PROXIMITY_CHARACTERS})
        return work.db.sql(_VOTES)


# Planned dates and relatives' dates never reach a timeline, so they teach nothing. The paper matches days only.
_CANDIDATES = """
CREATE OR REPLACE TABLE labelled_mentions AS
SELECT person_id, note_id, start, date, "precision", first_day(date) AS first_day, last_day_of(date) AS last_day
FROM mentions SEMI JOIN events USING (person_id)
WHERE NOT planned AND NOT family AND ("precision" = 'day' OR NOT $days_only)"""

# A written month matches a table day inside it. A table month only casts doubt on the days inside it.
_MATCHES = """
CREATE OR REPLACE TABLE matches AS
SELECT person_id, note_id, start, event_type,
    bool_or(length(event_date) >= length(date)) AS sure
FROM labelled_mentions m JOIN events e USING (person_id)
WHERE m.first_day <= e.last_day + $tolerance::INTEGER AND e.first_day <= m.last_day + $tolerance::INTEGER
GROUP BY ALL"""

_EXAMPLES = """
CREATE OR REPLACE TABLE examples AS
WITH matched AS (
    SELECT person_id, note_id, start, min(priority) FILTER (sure) AS priority
    FROM matches JOIN event_types USING (event_type) GROUP BY ALL)
SELECT person_id, note_id, start, priority, matched.start IS NOT NULL AS matched
FROM labelled_mentions LEFT JOIN matched USING (person_id, note_id, start)
QUALIFY NOT $once OR count(*) OVER (PARTITION BY person_id, note_id, date) = 1"""

# As many negatives as the largest class, from notes that hold a match. Ordering by ln(u) / weight is a weighted
# draw without replacement (Efraimidis and Spirakis, 2006).
_DRAW_NEGATIVES = """
CREATE OR REPLACE TABLE examples AS
WITH positives AS (SELECT * FROM examples WHERE priority IS NOT NULL),
class_sizes AS (
    SELECT count(*) AS size
    FROM positives JOIN matches USING (person_id, note_id, start) JOIN event_types USING (event_type, priority)
    WHERE sure GROUP BY event_type),
closeness AS (
    SELECT n.person_id, n.note_id, n.start, sum(exp(-0.5 * pow((n.start - p.start) / $sigma, 2))) AS weight
    FROM examples n JOIN positives p USING (person_id, note_id) WHERE NOT n.matched GROUP BY ALL),
drawn AS (
    SELECT * FROM closeness
    QUALIFY row_number() OVER (
        ORDER BY ln(draw($seed, concat_ws('|', person_id, note_id, start))) / if($near, weight + 1e-30, 1) DESC
    ) <= (SELECT max(size) FROM class_sizes))
SELECT * FROM positives
UNION ALL SELECT * FROM examples SEMI JOIN drawn USING (person_id, note_id, start)"""

# A site that has no table of some type says nothing of it, and leaves it to seeds, a teacher or other sites.
_VOTES = f"""
SELECT x.person_id, t.event_type AS question, x.note_id, x.start,
    coalesce(sure AND t.priority = x.priority, false) AS label,
    CASE
        WHEN NOT sure THEN 0
        WHEN sure OR complete THEN 1
        WHEN known.person_id IS NULL THEN {OTHER_TYPE_WEIGHT}
        WHEN keep = 'best' THEN 1
        ELSE {OTHER_DATE_WEIGHT}
    END::FLOAT AS weight
FROM examples x CROSS JOIN event_types t
LEFT JOIN matches USING (person_id, note_id, start, event_type)
LEFT JOIN (SELECT DISTINCT person_id, event_type FROM events) known USING (person_id, event_type)
WHERE complete OR t.event_type IN (SELECT event_type FROM events)"""

"""Silver labels: the dates written in a patient's notes, matched to that patient's table dates."""

from collections.abc import Sequence

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.gold import register_gold
from recipe.kinds.event_dates.settings import ISO_LENGTHS, EventDatesRecipe
from recipe.supervise.reviewed import Reviewed, register_reviewed
from recipe_adapters.gold import Answer

# How far an unmatched date is trusted to be a negative. The table may lack the patient's other events of that type,
# and is likelier to when it has none of them at all.
OTHER_DATE_WEIGHT = 0.7
OTHER_TYPE_WEIGHT = 0.3
PROXIMITY_CHARACTERS = 1500


def load_events(work: Workspace, recipe: EventDatesRecipe, complete_types: set[str]) -> None:
    """Creates `event_types` and `events`: the site's distinct events of the recipe's types, in any letter case."""
    complete = {name.lower() for name in complete_types}
    priority = recipe.labels.priority
    types = [
        {
            "event_type": name,
            "position": position,
            "keep": event.keep,
            "shortest_date": ISO_LENGTHS[event.precision],
            "complete": name.lower() in complete,
            "priority": priority.index(name) if name in priority else len(priority),
        }
        for position, (name, event) in enumerate(recipe.events.items())
    ]
    work.db.register("event_types", pa.Table.from_pylist(types))
    work.db.execute("""
        CREATE OR REPLACE TABLE events AS
        SELECT DISTINCT person_id, t.event_type, event_date,
            first_day(event_date) AS first_day, last_day_of(event_date) AS last_day
        FROM site_events e JOIN event_types t ON lower(e.event_type) = lower(t.event_type)""")


def align(
    work: Workspace, recipe: EventDatesRecipe, gold: Sequence[Answer] = (), reviewed: Sequence[Reviewed] = ()
) -> None:
    """Creates `labels`: a row for each event type and each mention that can be learned from. Gold overrides silver."""
    register_reviewed(work.db, (row for row in reviewed if row.teaches))
    register_gold(work.db, gold, "gold")
    work.db.execute(_CANDIDATES, {"days_only": recipe.method != "default"})
    work.db.execute(_MATCHES, {"tolerance": recipe.labels.tolerance_days})
    work.db.execute(_EXAMPLES, {"once": recipe.labels.written_once})
    if recipe.labels.negatives != "all":
        near = recipe.labels.negatives == "proximity"
        work.db.execute(_DRAW_NEGATIVES, {"seed": recipe.seed, "near": near, "sigma": PROXIMITY_CHARACTERS})
    work.db.execute(_GOLD_LABELS)
    work.db.execute(_REVIEW_LABELS)
    work.db.execute(_LABELS)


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

# A site that has no table of some type says nothing of it, and leaves it to the sites that it trains with.
_LABELS = f"""
CREATE OR REPLACE VIEW labels AS
SELECT x.person_id, x.note_id, x.start, t.event_type, t.position,
    coalesce(sure AND t.priority = x.priority, false) AS label,
    CASE
        WHEN NOT sure THEN 0
        WHEN sure OR complete THEN 1
        WHEN t.event_type NOT IN (SELECT event_type FROM events) THEN 0
        WHEN known.person_id IS NULL THEN {OTHER_TYPE_WEIGHT}
        WHEN keep = 'best' THEN 1
        ELSE {OTHER_DATE_WEIGHT}
    END::FLOAT AS weight
FROM examples x CROSS JOIN event_types t
ANTI JOIN gold USING (person_id, event_type)
ANTI JOIN review_labels USING (person_id, note_id, start, event_type)
LEFT JOIN matches USING (person_id, note_id, start, event_type)
LEFT JOIN (SELECT DISTINCT person_id, event_type FROM events) known USING (person_id, event_type)
UNION ALL FROM gold_labels UNION ALL FROM review_labels"""

# A reviewer's yes or no speaks for the mentions of that one date.
_REVIEW_LABELS = """
CREATE OR REPLACE TABLE review_labels AS
SELECT person_id, note_id, start, event_type, position, r.value = 'yes' AS label, 1::FLOAT AS weight
FROM mentions JOIN (SELECT *, name AS event_type FROM reviewed) r USING (person_id, date)
JOIN event_types USING (event_type) ANTI JOIN gold USING (person_id, event_type)
WHERE NOT planned AND NOT family"""

# Gold with offsets speaks for its own notes only. Without them, every mention of a gold date is a positive.
_GOLD_LABELS = """
CREATE OR REPLACE TABLE gold_labels AS
SELECT person_id, m.note_id, m.start, event_type, position,
    coalesce(bool_or(coalesce(g.start < m."end" AND m.start < g."end", starts_with(event_date, date))), false) AS label,
    (label OR NOT coalesce(bool_or(g.start IS NULL AND starts_with(date, event_date)), false))::FLOAT AS weight
FROM mentions m JOIN gold g USING (person_id) JOIN event_types USING (event_type)
WHERE NOT planned AND NOT family AND coalesce(g.note_id = m.note_id, true)
GROUP BY person_id, m.note_id, m.start, event_type, position"""

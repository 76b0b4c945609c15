"""From what a source says of a patient's dates to votes on the mentions of those dates."""

from duckdb import DuckDBPyRelation

from recipe.core.sql import identifier
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource


class OnMentions(LabelSource):
    """Another source, whose votes on dates become votes on `mentions`."""

    def __init__(self, source: LabelSource) -> None:
        self.source = source
        self.name = source.name
        self.rank = source.rank

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        self.source.cast(work, "date_votes")
        query = _OF_ALL_DATES if self.source.lists_all else _OF_SOME_DATES
        table = identifier(f"mention_votes_of_{self.name}")
        work.db.execute(f"CREATE OR REPLACE TABLE {table} AS {query}")
        return work.db.sql(f"FROM {table}")


# A yes or a no speaks for one mention, or else for every mention of that one date.
_OF_SOME_DATES = """
SELECT person_id, question, m.note_id, m.start, label, weight
FROM mentions m JOIN date_votes v USING (person_id)
WHERE NOT planned AND NOT family
    AND coalesce(v.note_id = m.note_id, true)
    AND coalesce(v.start = m.start, v.value = m.date)"""

# A list with offsets speaks for its own notes only. Without them, every mention of a listed date is a positive, and a
# day inside a listed month teaches nothing. The dates also stay as votes on the patient, to silence weaker sources.
_OF_ALL_DATES = """
WITH compared AS (
    SELECT person_id, question, m.note_id, m.start,
        bool_or(label AND coalesce(v.start < m."end" AND m.start < v."end", starts_with(v.value, m.date))) AS agrees,
        bool_or(v.start IS NULL AND starts_with(m.date, v.value)) AS may_agree,
        max(weight) AS trust
    FROM mentions m JOIN date_votes v USING (person_id)
    WHERE NOT planned AND NOT family AND coalesce(v.note_id = m.note_id, true)
    GROUP BY person_id, question, m.note_id, m.start)
SELECT person_id, question, note_id, start,
    agrees IS true AS label,
    if(may_agree AND agrees IS NOT true, 0, trust) AS weight
FROM compared
UNION ALL BY NAME
SELECT person_id, question, value, label, weight FROM date_votes"""

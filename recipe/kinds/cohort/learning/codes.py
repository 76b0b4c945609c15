"""What the site's event table says of each patient, for each learned criterion."""

from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from recipe.core.checksums import fingerprint
from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.decide import Decisions
from recipe.kinds.cohort.evidence import EVENT_TIMING
from recipe.kinds.cohort.graph import uses_events
from recipe.kinds.cohort.learning.criterion import LearnedCriterion, learned_criteria
from recipe.kinds.cohort.learning.seeds import NO_SEED
from recipe.kinds.cohort.settings import MET, CohortRecipe
from recipe.supervise.table import TableLabels


@dataclass
class Codes(TableLabels):
    recipe: CohortRecipe
    complete_types: set[str]  # the event types of which the site says that no row is missing

    def key(self, work: Workspace) -> str:
        return fingerprint(super().key(work), sorted(self.complete_types))

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        """Creates each criterion's `coded`, a table of person_id and `coded`, which is null where it says nothing."""
        decisions = Decisions(work, self.recipe, with_tables=True)
        queries = [self._apply(criterion, decisions) for criterion in learned_criteria(self.recipe)]
        return work.db.sql(" UNION ALL ".join(queries))

    def _apply(self, criterion: LearnedCriterion, decisions: Decisions) -> str:
        decided = {"positive": NO_SEED, "negative": NO_SEED}
        for side, seed in self.recipe.graph[criterion.name].parts.items():
            if uses_events(self.recipe, seed):
                decided[side] = decisions.table(seed)
        event = (criterion.settings.event or "").lower()
        parameters = {
            "name": criterion.name,
            "event": event,
            "coded": (criterion.settings.coded or "").lower(),
            "complete": event in map(str.lower, self.complete_types),
        }
        table = criterion.table("coded")
        decisions.work.db.execute(_CODED.format(table=table, timing=EVENT_TIMING, **decided), parameters)
        return _VOTES.format(name=quoted(criterion.name), value=quoted(MET), table=table)


# A seed that is met by rows of the table counts as a code. `coded` speaks for the absence of an event only at a site
# that supplies that type.
_CODED = """
CREATE OR REPLACE TABLE {table} AS
WITH timed AS (
    SELECT person_id, lower(e.event_type) AS event_type, CASE {timing} END AS set_aside
    FROM site_events e JOIN patients USING (person_id) JOIN windows w ON w.criterion = $name
    WHERE lower(e.event_type) IN ($event, $coded)),
codes AS (
    SELECT person_id,
        bool_or(event_type = $event AND set_aside IS NULL) AS has_event,
        bool_or(event_type = $event AND set_aside = 'undated') AS has_undated_event,
        bool_or(event_type = $coded) AS was_coded
    FROM timed GROUP BY ALL)
SELECT person_id,
    CASE
        WHEN has_event OR (positive.met AND positive.in_table) THEN true
        WHEN has_undated_event THEN NULL
        WHEN negative.met AND negative.in_table THEN false
        WHEN $complete THEN false
        WHEN was_coded AND $event IN (SELECT lower(event_type) FROM read_events) THEN false
    END AS coded
FROM {positive} positive JOIN {negative} negative USING (person_id) LEFT JOIN codes USING (person_id)"""

_VOTES = "SELECT person_id, {name} AS question, {value} AS value, coded AS label FROM {table} WHERE coded IS NOT NULL"

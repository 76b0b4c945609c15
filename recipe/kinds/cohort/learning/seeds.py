"""What the seed rules of each learned criterion find in the notes."""

from dataclasses import dataclass

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.decide import Decisions
from recipe.kinds.cohort.graph import needed_for
from recipe.kinds.cohort.learning.criterion import LearnedCriterion, learned_criteria
from recipe.kinds.cohort.settings import MET, CohortRecipe
from recipe.supervise.seeds import SeedLabels

NO_SEED = "(SELECT person_id, false AS met, false AS in_table, NULL AS evidence FROM patients)"
"""Stands for the decision of a seed that the recipe does not give."""


@dataclass
class CriterionSeeds(SeedLabels):
    recipe: CohortRecipe

    def verdicts(self, work: Workspace) -> str:
        """Needs `mentions` and `unread`. Creates two tables for each criterion.

        `seed_matches` has the seeds' mentions in the notes that are read, counted or not. `seed_verdicts` has a row
        for each patient: `speaks_for`, `speaks_against`, and a summary of their matches.
        """
        criteria = learned_criteria(self.recipe)
        by_text = Decisions(work, self.recipe, with_tables=False)
        return " UNION ALL ".join(self._apply(criterion, by_text) for criterion in criteria)

    def _apply(self, criterion: LearnedCriterion, by_text: Decisions) -> str:
        decided = {"positive": NO_SEED, "negative": NO_SEED}
        mentions = [_NO_MENTIONS]
        for side, seed in self.recipe.graph[criterion.name].parts.items():
            decided[side] = by_text.table(seed)
            names = ", ".join(map(quoted, needed_for(self.recipe, seed)))
            mentions.append(_MENTIONS_OF_SIDE.format(side=side, names=names))
        name = quoted(criterion.name)
        matches = criterion.table("seed_matches")
        verdicts = criterion.table("seed_verdicts")
        by_text.work.db.execute(_MATCHES.format(matches=matches, mentions=" UNION ALL ".join(mentions), name=name))
        by_text.work.db.execute(_VERDICTS.format(verdicts=verdicts, matches=matches, **decided))
        return f"SELECT person_id, {name} AS question, '{MET}' AS value, speaks_for, speaks_against FROM {verdicts}"


_NO_MENTIONS = "SELECT *, '' AS side FROM mentions WHERE false"
_MENTIONS_OF_SIDE = "SELECT *, '{side}' AS side FROM mentions WHERE criterion IN ({names})"

_MATCHES = """
CREATE OR REPLACE VIEW {matches} AS
FROM ({mentions}) ANTI JOIN (FROM unread WHERE criterion = {name}) USING (person_id, note_id)"""

# A seed that rests only on notes outside the window does not speak.
_VERDICTS = """
CREATE OR REPLACE TABLE {verdicts} AS
WITH matched AS (
    SELECT person_id,
        count(*) FILTER (side = 'positive' AND set_aside IS NULL) AS matches_for,
        count(*) FILTER (side = 'negative' AND set_aside IS NULL) AS matches_against,
        bool_or(negated) AS negated,
        bool_or(uncertain) AS uncertain,
        bool_or(family) AS family,
        bool_and(historical) AS historical,
        bool_or(set_aside = 'excluded') AS excluded,
        arg_min(
            {{note_id: note_id, start: start, "end": "end"}},
            (set_aside IS NOT NULL, side != 'positive', DATE '9999-01-01' - day, note_id, start, "end")) AS evidence
    FROM {matches} GROUP BY ALL)
SELECT person_id, matched.* EXCLUDE (person_id),
    CASE
        WHEN positive.evidence IS NULL OR matches_for > 0 THEN positive.met
        WHEN positive.met IS NULL AND matches_for = 0 THEN NULL
        ELSE false
    END AS speaks_for,
    coalesce(negative.met AND (negative.evidence IS NULL OR matches_against > 0), false) AS speaks_against
FROM {positive} positive JOIN {negative} negative USING (person_id) LEFT JOIN matched USING (person_id)"""

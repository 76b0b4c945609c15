"""From evidence to a status for each patient and criterion."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from recipe.core.sql import quoted
from recipe.corpus.event_values import is_supplied
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort import verdicts
from recipe.kinds.cohort.graph import needed_for, uses_events
from recipe.kinds.cohort.settings import CohortRecipe


@dataclass
class Decisions:
    """Creates a table for each criterion, with a row for each patient. Its columns are described in `verdicts`.

    A table's name says what it depends on, so those that owe nothing to tables or to a review are made only once.
    """

    work: Workspace
    recipe: CohortRecipe
    with_tables: bool  # without them, the site's events are left out, which gives what the text alone says
    learned: dict[str, str] = field(default_factory=dict)  # the query that decides each learned criterion
    known: frozenset[str] = frozenset()  # the criteria whose rows give way to those of `known_values`
    corrected: frozenset[str] = frozenset()  # the criteria whose rows give way to those of `reviewed`
    _tables: dict[str, str] = field(default_factory=dict)

    def table(self, name: str) -> str:
        """Decides the criterion and its parts, unless that is done."""
        if name not in self._tables:
            for needed in needed_for(self.recipe, name):
                if needed not in self._tables:
                    self._tables[needed] = self._create(needed)
        return self._tables[name]

    def results(self, names: Iterable[str]) -> str:
        """A query with the columns of the results."""
        return " UNION ALL ".join(map(self._results_of, names))

    def _results_of(self, name: str) -> str:
        by_review = "by_review" if name in self.corrected else "false"
        return _RESULTS.format(name=quoted(name), table=self.table(name), by_review=by_review)

    def _create(self, name: str) -> str:
        table = f"decision_{list(self.recipe.graph).index(name)}"
        has_events = self.with_tables and uses_events(self.recipe, name)
        if has_events:
            table += "_with_tables"
        has_known = not self.known.isdisjoint(needed_for(self.recipe, name))
        if has_known:
            table += "_with_known"
        if self.corrected and not self.corrected.isdisjoint(needed_for(self.recipe, name)):
            table += "_corrected"
        query = self._query(name)
        if name in self.known:
            query = _KNOWN.format(query=query, name=quoted(name))
        if name in self.corrected:
            query = _CORRECTED.format(query=query, name=quoted(name))
        self.work.db.execute(f"CREATE TABLE IF NOT EXISTS {table} AS {query}")
        return table

    def _query(self, name: str) -> str:
        criterion, parts = self.recipe.graph[name]
        evidence = verdicts.evidence_for(name, self.with_tables)
        match criterion.decided_by:
            case "learn":
                return self.learned[name]
            case "logic":
                return verdicts.by_logic(criterion, [self._tables[part] for part in parts.values()])
            case "sex" | "age":
                return verdicts.by_person(criterion)
            case "rules":
                return verdicts.by_rules(criterion, evidence)
            case "value":
                return verdicts.by_value(criterion, evidence)
            case "terms":
                return verdicts.by_presence(criterion, evidence, can_tell=True)
            case "event":
                can_tell = self.with_tables and is_supplied(self.work, str(criterion.event))
                return verdicts.by_presence(criterion, evidence, can_tell)


_RESULTS = """
SELECT person_id, {name} AS criterion,
    CASE met WHEN true THEN 'met' WHEN false THEN 'not met' ELSE 'unknown' END AS status,
    CASE
        WHEN {by_review} THEN 'review'
        WHEN in_table AND in_text THEN 'both'
        WHEN in_table THEN 'table'
        ELSE 'text'
    END AS source,
    confidence, evidence.note_id AS note_id, evidence.start AS start, evidence."end" AS "end"
FROM {table}"""

_KNOWN = """
WITH compared AS (
    SELECT decided.*, known.value = 'met' AS table_says
    FROM ({query}) decided LEFT JOIN (FROM known_values WHERE question = {name}) known USING (person_id))
SELECT person_id,
    coalesce(table_says, compared.met) AS met,
    in_text AND table_says IS NULL AS in_text,
    in_table OR table_says IS NOT NULL AS in_table,
    if(table_says IS NULL, confidence, NULL) AS confidence,
    if(table_says IS NULL OR table_says = compared.met, evidence, NULL) AS evidence
FROM compared"""

_CORRECTED = """
WITH compared AS (
    SELECT decided.*,
        CASE answer.value WHEN 'met' THEN true WHEN 'not met' THEN false END AS reviewer_says,
        answer.value IS NOT NULL AS by_review
    FROM ({query}) decided LEFT JOIN (FROM reviewed WHERE name = {name}) answer USING (person_id))
SELECT person_id, by_review,
    if(by_review, reviewer_says, compared.met) AS met,
    in_text OR by_review AS in_text,
    in_table AND NOT by_review AS in_table,
    if(by_review, NULL, confidence) AS confidence,
    if(by_review AND reviewer_says IS DISTINCT FROM compared.met, NULL, evidence) AS evidence
FROM compared"""

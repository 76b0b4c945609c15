"""What the seed rules, the event table and gold say of each patient, for each learned criterion."""

from dataclasses import dataclass

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.decide import Decisions, needed_for, uses_events
from recipe.kinds.cohort.evidence import EVENT_TIMING
from recipe.kinds.cohort.settings import CohortRecipe, Learn

KNOWN, SEEDS = "known", "seeds"  # the labels that a model is judged by: codes and gold, or else the seeds
FEWEST = 10  # examples on each side


@dataclass(frozen=True)
class Silver:
    """`table` has a row for each patient:

    `seeded` is the seeds' verdict, `seed_label` the same where it is fit to learn from, and `spoke` whether they found
    anything. `coded` is the event table's label, and
    `known` that or gold's, `picked` if it comes from a review.
    `rules` are inputs for a model. `characters` is how much there is to read.
    """

    name: str
    number: int
    settings: Learn

    @property
    def table(self) -> str:
        return f"silver_{self.number}"

    @property
    def matches(self) -> str:
        """A view of the seeds' mentions, counted or not, in the notes that are read."""
        return f"seed_matches_{self.number}"

    @property
    def file_name(self) -> str:
        return f"criterion-{self.number}.safetensors"


def learned_criteria(recipe: CohortRecipe) -> list[Silver]:
    numbered = enumerate(recipe.graph.items())
    return [Silver(name, number, criterion.learn) for number, (name, (criterion, _)) in numbered if criterion.learn]


def seeds_of(recipe: CohortRecipe, name: str) -> list[str]:
    return [other for other in needed_for(recipe, name) if other != name]


def label_patients(work: Workspace, recipe: CohortRecipe, complete_types: set[str]) -> None:
    """Needs `mentions` and `gold`. Creates `unread`, and each learned criterion's table and view."""
    criteria, complete = learned_criteria(recipe), {name.lower() for name in complete_types}
    work.db.execute(_UNREAD.format(names=", ".join(quoted(silver.name) for silver in criteria)))
    by_text, with_tables = (Decisions(work, recipe, tables) for tables in (False, True))
    for silver in criteria:
        name, seeds = quoted(silver.name), recipe.graph[silver.name][1]
        tables, every = {}, []
        for side in ("positive", "negative"):
            seed = seeds.get(side)
            tables[side] = by_text.table(seed) if seed else _NO_SEED
            tables[f"{side}_rows"] = with_tables.table(seed) if seed and uses_events(recipe, seed) else _NO_SEED
            if seed:
                every.append(_SIDE.format(side=side, names=", ".join(map(quoted, needed_for(recipe, seed)))))
        mentions = " UNION ALL ".join(every) or "SELECT *, '' AS side FROM mentions WHERE false"
        work.db.execute(_MATCHES.format(view=silver.matches, mentions=mentions, name=name))
        event, coded = ((typed or "").lower() for typed in (silver.settings.event, silver.settings.coded))
        work.db.execute(
            _SILVER.format(table=silver.table, matches=silver.matches, name=name, timing=EVENT_TIMING, **tables),
            {"event": event, "coded": coded, "complete": event in complete},
        )


_NO_SEED = """(
    SELECT person_id, false AS met, false AS in_table,
        NULL::STRUCT(note_id TEXT, start INTEGER, "end" INTEGER) AS evidence
    FROM patients)"""

# The notes outside a criterion's window, or after the index date.
_UNREAD = """
CREATE OR REPLACE VIEW unread AS
SELECT criterion, person_id, note_id FROM note_index JOIN patients USING (person_id), windows
WHERE criterion IN ({names}) AND (
    note_date > index_date OR (span IS NOT NULL AND (note_date >= index_date - span) IS NOT true))"""

_SIDE = "SELECT *, '{side}' AS side FROM mentions WHERE criterion IN ({names})"
_MATCHES = """
CREATE OR REPLACE VIEW {view} AS
FROM ({mentions}) ANTI JOIN (FROM unread WHERE criterion = {name}) USING (person_id, note_id)"""

# `coded` speaks for the absence of an event only at a site that supplies that type.
_SILVER = """
CREATE OR REPLACE TABLE {table} AS
WITH timed AS (
    SELECT person_id, lower(e.event_type) AS kind, CASE {timing} END AS set_aside
    FROM site_events e JOIN patients USING (person_id) JOIN windows w ON w.criterion = {name}
    WHERE lower(e.event_type) IN ($event, $coded)),
codes AS (
    SELECT person_id, bool_or(kind = $event AND set_aside IS NULL) AS has_event, bool_or(kind = $coded) AS is_coded,
        bool_or(kind = $event AND set_aside = 'undated') AS is_undated
    FROM timed GROUP BY ALL),
matched AS (
    SELECT person_id, count(*) FILTER (side = 'positive' AND set_aside IS NULL) AS pros,
        count(*) FILTER (side = 'negative' AND set_aside IS NULL) AS cons,
        bool_or(negated) AS negated, bool_or(uncertain) AS uncertain, bool_or(family) AS family,
        bool_and(historical) AS historical, bool_or(set_aside = 'excluded') AS excluded,
        arg_min({{note_id: note_id, start: start, "end": "end"}}, (
            set_aside IS NOT NULL, side != 'positive', DATE '9999-01-01' - day, note_id, start, "end")) AS evidence
    FROM {matches} GROUP BY ALL),
sizes AS (
    SELECT person_id, sum(characters) AS characters
    FROM note_index ANTI JOIN (FROM unread WHERE criterion = {name}) USING (person_id, note_id) GROUP BY ALL),
judged AS (
    SELECT person_id, characters, m.* EXCLUDE (person_id), g.met AS gold, coalesce(g.picked, false) AS picked,
        CASE WHEN yes.evidence IS NULL OR pros > 0 OR (yes.met IS NULL AND pros = 0) THEN yes.met ELSE false END AS pro,
        coalesce(no.met AND (no.evidence IS NULL OR cons > 0), false) AS con,
        CASE WHEN has_event OR (yes_rows.met AND yes_rows.in_table) THEN true WHEN is_undated THEN NULL
            WHEN no_rows.met AND no_rows.in_table THEN false
            WHEN $complete OR (is_coded AND $event IN (SELECT lower(event_type) FROM read_events)) THEN false
        END AS coded
    FROM patients JOIN {positive} yes USING (person_id) JOIN {negative} no USING (person_id)
    JOIN {positive_rows} yes_rows USING (person_id) JOIN {negative_rows} no_rows USING (person_id)
    LEFT JOIN codes USING (person_id) LEFT JOIN matched m USING (person_id) LEFT JOIN sizes USING (person_id)
    LEFT JOIN (FROM gold WHERE criterion = {name}) g USING (person_id))
SELECT person_id, characters, evidence, coded, coalesce(gold, coded) AS known, picked,
    CASE WHEN pro THEN true WHEN con THEN false ELSE pro END AS seeded,
    CASE WHEN pro AND NOT con THEN true WHEN con AND pro IS NOT true THEN false END AS seed_label,
    coalesce(pro OR con OR evidence IS NOT NULL, false) AS spoke,
    [coalesce(input, 0) FOR input IN [pro::DOUBLE, con::DOUBLE, ln(1 + pros), ln(1 + cons), negated::DOUBLE,
        uncertain::DOUBLE, family::DOUBLE, historical::DOUBLE, excluded::DOUBLE]] AS rules
FROM judged"""

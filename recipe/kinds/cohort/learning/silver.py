"""The silver standard: all that is known of each patient, for each learned criterion."""

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.criterion import LearnedCriterion
from recipe.supervise.source import Rank

RULE_INPUTS = 9  # the length of `rule_inputs`


def create_silver(work: Workspace, criterion: LearnedCriterion) -> None:
    """Needs `patient_labels`, with the votes of the seeds and the codes. Creates `silver`, with a row for each patient.

    - `label`: the one to learn from, if any, with its `trust`. `is_noisy` if a noisy source has had its say in it,
      `is_known` if it is from a stronger one, and `is_picked` if that is a review.
    - `coded`: the event table's label. `seeded`: the seeds' verdict, even where their two sides disagree.
    - `seeds_spoke`: whether they found anything, counted or not. `evidence`: their best match.
    - `rule_inputs`: what they found, as numbers for a model. `characters`: how much there is to read.
    """
    query = _SILVER.format(
        silver=criterion.table("silver"),
        seed_verdicts=criterion.table("seed_verdicts"),
        coded=criterion.table("coded"),
    )
    work.db.execute(query, {"name": criterion.name, "noisy": Rank.NOISY.value, "review": Rank.REVIEW.value})


# Saved models depend on the order of `rule_inputs`.
_SILVER = """
CREATE OR REPLACE TABLE {silver} AS
WITH sizes AS (
    SELECT person_id, sum(characters) AS characters
    FROM note_index ANTI JOIN (FROM unread WHERE criterion = $name) USING (person_id, note_id) GROUP BY ALL)
SELECT person_id, characters, evidence, coded,
    met AS label,
    coalesce(rank > $noisy, false) AS is_known,
    coalesce(rank = $noisy, false) AS is_noisy,
    coalesce(trust, 1) AS trust,
    coalesce(rank = $review, false) AS is_picked,
    CASE WHEN speaks_for THEN true WHEN speaks_against THEN false ELSE speaks_for END AS seeded,
    coalesce(speaks_for OR speaks_against OR evidence IS NOT NULL, false) AS seeds_spoke,
    [coalesce(input, 0) FOR input IN [
        speaks_for::DOUBLE, speaks_against::DOUBLE, ln(1 + matches_for), ln(1 + matches_against),
        negated::DOUBLE, uncertain::DOUBLE, family::DOUBLE, historical::DOUBLE, excluded::DOUBLE]] AS rule_inputs
FROM {seed_verdicts} JOIN {coded} USING (person_id)
LEFT JOIN sizes USING (person_id)
LEFT JOIN (FROM patient_labels WHERE criterion = $name) USING (person_id)"""

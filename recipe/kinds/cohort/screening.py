"""Who is eligible, in what order to read their records, and where the others were lost."""

from typing import Any

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe


def screen(work: Workspace, recipe: CohortRecipe) -> dict[str, Any]:
    """Needs `parts`. Creates `eligible`, and gives the counts for the report."""
    required = recipe.required
    work.db.execute(_SCREENED, {"names": list(required), "wanted": list(required.values())})
    work.db.execute(_ELIGIBLE)
    statuses = {(row["criterion"], row["status"]): row["patients"] for row in work.rows(_STATUSES)}
    touched = {row["criterion"]: row["patients"] for row in work.rows(_TOUCHED)}
    steps = work.rows(_ATTRITION, steps=len(required))
    return {
        "criteria": {
            name: {status: statuses.get((name, status), 0) for status in (MET, NOT_MET, UNKNOWN)}
            | {"touched": touched.get(name, 0)}
            for name in recipe.shown
        },
        "attrition": [
            {"criterion": name, "wanted": required[name]} | step for name, step in zip(required, steps, strict=True)
        ],
    }


_SCREENED = """
CREATE OR REPLACE TABLE screened AS
WITH steps AS (
    SELECT unnest($names) AS criterion, unnest($wanted) AS wanted, generate_subscripts($names, 1) AS step)
SELECT person_id, min(step) FILTER (status NOT IN (wanted, 'unknown')) AS lost_at,
    min(step) FILTER (status = 'unknown') AS unsure_at, count(*) FILTER (status = 'unknown') AS unknowns,
    string_agg(criterion, '; ' ORDER BY step) FILTER (status = 'unknown') AS to_check,
    min(confidence) AS confidence, count(note_id) AS supported
FROM parts JOIN steps USING (criterion) GROUP BY ALL"""

# The surest first: fewest unknowns, then the weakest learned decision, then the most evidence, then the latest seen.
_ELIGIBLE = """
CREATE OR REPLACE VIEW eligible AS
SELECT row_number() OVER (
        ORDER BY unknowns, coalesce(confidence, 1) DESC, supported DESC, last_note DESC NULLS LAST, person_id) AS rank,
    person_id, if(unknowns = 0, 'eligible', 'possible') AS status, to_check, confidence, index_date
FROM screened JOIN patients USING (person_id) WHERE lost_at IS NULL"""

_STATUSES = "SELECT criterion, status, count(*) AS patients FROM results GROUP BY ALL"

_TOUCHED = """
SELECT criterion, count(*) FILTER (note_id IS NOT NULL OR (source != 'text' AND status = 'met')) AS patients
FROM results GROUP BY ALL"""

_ATTRITION = """
SELECT coalesce(sum(patients) FILTER (coalesce(least(lost_at, unsure_at) > step, true)), 0) AS sure,
    coalesce(sum(patients) FILTER (coalesce(lost_at > step, true) AND unsure_at <= step), 0) AS possible
FROM generate_series(1, $steps::INTEGER) AS steps(step),
    (SELECT lost_at, unsure_at, count(*) AS patients FROM screened GROUP BY ALL)
GROUP BY step ORDER BY step"""

"""Who is eligible, in what order to read their records, and where the others were lost."""

from typing import TypedDict

from recipe.core.screening import ELIGIBLE, EXCLUDED, POSSIBLE
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe


class AttritionStep(TypedDict):
    """The patients who are left once a criterion has its wanted status."""

    criterion: str
    wanted: str
    sure: int
    possible: int  # not ruled out, but with an unknown


class Screening(TypedDict):
    criteria: dict[str, dict[str, int]]  # patients by status, and `touched`: those with any evidence
    attrition: list[AttritionStep]


def rank_patients(work: Workspace, recipe: CohortRecipe, patients: str) -> None:
    """Needs `parts`. Creates `conditions` and `standing`. `patients` has their `last_note` and `index_date`."""
    required = recipe.required
    work.db.execute(_STEPS, {"names": list(required), "wanted": list(required.values())})
    work.db.execute(_SCREENED + _STANDING.format(patients=patients))


def screen(work: Workspace, recipe: CohortRecipe) -> Screening:
    """Needs `parts` and `results`. Creates `eligible`, and gives the counts for the report."""
    required = recipe.required
    rank_patients(work, recipe, "patients")
    work.db.execute(_ELIGIBLE)
    counts = {row.pop("criterion"): row for row in work.rows(_COUNTS)}
    nobody = dict.fromkeys((MET, NOT_MET, UNKNOWN, "touched"), 0)
    attrition = [
        AttritionStep(criterion=name, wanted=required[name], sure=left["sure"], possible=left["possible"])
        for name, left in zip(required, work.rows(_ATTRITION, steps=len(required)), strict=True)
    ]
    return Screening(criteria={name: counts.get(name, nobody) for name in recipe.shown}, attrition=attrition)


_STEPS = """
CREATE OR REPLACE TABLE steps AS
SELECT unnest($names) AS criterion, unnest($wanted) AS wanted, generate_subscripts($names, 1) AS step"""

_SCREENED = """
CREATE OR REPLACE VIEW conditions AS
SELECT person_id, step, criterion AS question, wanted, status AS value FROM parts JOIN steps USING (criterion);
CREATE OR REPLACE TABLE screened AS
SELECT person_id,
    min(step) FILTER (status NOT IN (wanted, 'unknown')) AS lost_at,
    min(step) FILTER (status = 'unknown') AS unsure_at,
    count(*) FILTER (status = 'unknown') AS unknowns,
    string_agg(criterion, '; ' ORDER BY step) FILTER (status = 'unknown') AS to_check,
    min(confidence) AS confidence,
    count(note_id) AS supported
FROM parts JOIN steps USING (criterion) GROUP BY ALL;"""

# The surest first: fewest unknowns, then the weakest learned decision, then the most evidence, then the latest seen.
_STANDING = f"""
CREATE OR REPLACE VIEW standing AS
SELECT row_number() OVER (
        ORDER BY lost_at DESC NULLS FIRST, unknowns, coalesce(confidence, 1) DESC, supported DESC,
            last_note DESC NULLS LAST, person_id) AS rank,
    person_id,
    CASE WHEN lost_at IS NOT NULL THEN '{EXCLUDED}' WHEN unknowns > 0 THEN '{POSSIBLE}' ELSE '{ELIGIBLE}' END AS status,
    to_check, confidence, index_date
FROM screened JOIN {{patients}} USING (person_id)"""

_ELIGIBLE = f"CREATE OR REPLACE VIEW eligible AS FROM standing WHERE status != '{EXCLUDED}'"

_COUNTS = """
SELECT criterion,
    count(*) FILTER (status = 'met') AS met,
    count(*) FILTER (status = 'not met') AS "not met",
    count(*) FILTER (status = 'unknown') AS unknown,
    count(*) FILTER (note_id IS NOT NULL OR (source != 'text' AND status = 'met')) AS touched
FROM results GROUP BY ALL"""

_ATTRITION = """
SELECT coalesce(sum(patients) FILTER (coalesce(least(lost_at, unsure_at) > step, true)), 0) AS sure,
    coalesce(sum(patients) FILTER (coalesce(lost_at > step, true) AND unsure_at <= step), 0) AS possible
FROM generate_series(1, $steps::INTEGER) AS steps(step),
    (SELECT lost_at, unsure_at, count(*) AS patients FROM screened GROUP BY ALL)
GROUP BY step ORDER BY step"""

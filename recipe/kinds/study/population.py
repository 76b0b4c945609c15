"""Who is in the study, and where the others were lost."""

from collections.abc import Iterator
from typing import TypedDict

from recipe.core.run import Run
from recipe.core.screening import ELIGIBLE, EXCLUDED
from recipe.corpus.persons import describe_patients
from recipe.engine.workspace import Workspace
from recipe.kinds.study.cells import Cells, Column
from recipe.kinds.study.plan import Plan
from recipe.kinds.study.rules.calculated import Fact
from recipe.kinds.study.settings import INDEX_DATE
from recipe_adapters.problems import Problem

_FIRST_STEP = "With a note"


class AttritionStep(TypedDict):
    step: str
    definition: str
    patients: int  # who are left after it
    excluded: int
    unknown: int  # left out too, because it cannot be told


def describe(work: Workspace, plan: Plan) -> Iterator[Problem]:
    """Creates `patient_facts`."""
    rules = [column.rule for column in plan.by_table.values()]
    has_persons = bool(work.rows("FROM persons LIMIT 1"))
    yield from describe_patients(
        work, has_persons and Fact("sex") in rules, has_persons and Fact("birth_date") in rules
    )
    work.db.execute(_FACTS)


def select_population(cells: Cells, plan: Plan) -> list[AttritionStep]:
    """Creates `population`, with the step that each patient `left_at`, and the view `study_patients` of the others."""
    work = cells.work
    work.db.execute(_EVERYONE)
    attrition = [_count(work, _FIRST_STEP, "")]
    for name, column, is_met in _steps(plan):
        cells.fill(column.table)
        work.db.execute(_LEAVE.format(table=column.table, is_met=is_met), {"step": name})
        attrition.append(_count(work, name, column.field.definition))
    return attrition


def step_names(plan: Plan) -> list[str]:
    return [_FIRST_STEP, *(name for name, _, _ in _steps(plan))]


def _steps(plan: Plan) -> Iterator[tuple[str, Column, str]]:
    """Each with the SQL that says whether a patient passes it."""
    if index := plan.columns.get(INDEX_DATE):
        yield "With an index date", index, "if(absent, false, value = value)"
    yield from ((column.field.name, column, "value") for column in plan.steps)


def open_population(work: Workspace, run: Run) -> None:
    """Of a finished run, as `Kind.open_screening` describes. A patient's steps end at the one that they left at."""
    work.view("population", [run.parquet("population")])
    work.db.execute(_STEPS, {"names": [step["step"] for step in run.manifest["attrition"][1:]]})
    work.db.execute(_STANDING)


def _count(work: Workspace, step: str, definition: str) -> AttritionStep:
    counts = work.row(_COUNTS, step=step)
    return AttritionStep(
        step=step,
        definition=definition,
        patients=counts["patients"],
        excluded=counts["excluded"],
        unknown=counts["unknown"],
    )


_FACTS = """
CREATE TABLE patient_facts AS
SELECT person_id, sex, birth_date, first_note::TEXT AS first_note, last_note::TEXT AS last_note, last_event
FROM known_patients
JOIN (SELECT person_id, min(note_date) AS first_note FROM note_index GROUP BY ALL) USING (person_id)
LEFT JOIN (SELECT person_id, max(event_date) AS last_event FROM site_events GROUP BY ALL) USING (person_id)"""

_EVERYONE = """
CREATE TABLE population AS SELECT person_id, NULL::TEXT AS left_at, NULL::TEXT AS unknown FROM patient_facts;
CREATE VIEW study_patients AS SELECT person_id FROM population WHERE left_at IS NULL"""

_LEAVE = """
UPDATE population p SET left_at = $step, unknown = if({is_met} IS NULL, missing, NULL)
FROM {table} c WHERE c.person_id = p.person_id AND left_at IS NULL AND {is_met} IS NOT true"""

_COUNTS = """
SELECT count(*) FILTER (left_at IS NULL) AS patients,
    count(*) FILTER (left_at = $step AND unknown IS NULL) AS excluded,
    count(*) FILTER (left_at = $step AND unknown IS NOT NULL) AS unknown
FROM population"""

_STEPS = "CREATE TABLE steps AS SELECT unnest($names::TEXT[]) AS question, generate_subscripts($names, 1) AS step"

_STANDING = f"""
CREATE VIEW standing AS
SELECT person_id, row_number() OVER (ORDER BY left_at IS NOT NULL, unknown IS NULL, person_id) AS rank,
    if(left_at IS NULL, '{ELIGIBLE}', '{EXCLUDED}') AS status, value AS index_date
FROM population LEFT JOIN (FROM text_results WHERE question = '{INDEX_DATE}') USING (person_id);
CREATE VIEW conditions AS
SELECT person_id, s.step, s.question, 'met' AS wanted,
    CASE WHEN s.question IS DISTINCT FROM left_at THEN 'met' WHEN unknown IS NULL THEN 'not met' ELSE 'unknown' END
        AS value
FROM population LEFT JOIN steps last ON last.question = left_at JOIN steps s ON s.step <= coalesce(last.step, s.step)"""

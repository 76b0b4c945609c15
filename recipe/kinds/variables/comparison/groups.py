"""Who is in a group: from a file of patients, a cohort run, or conditions."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import of_known_patients
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.comparison.conditions import NO, UNKNOWN, YES
from recipe_adapters.answers import read_patients
from recipe_adapters.errors import RecipeError
from recipe_adapters.frames import TableInput
from recipe_adapters.gold import Answer


@dataclass(frozen=True)
class PatientGroup:
    name: str
    truth: Numbers  # YES, NO or UNKNOWN for each patient of the run
    defined_by: frozenset[str] = frozenset()
    not_in_run: int = 0

    def rest(self) -> "PatientGroup":
        return PatientGroup("the rest", YES - self.truth)


def listed(work: Workspace, table: TableInput) -> PatientGroup:
    return _matched(work, table.name, dict.fromkeys(read_patients(table), YES), NO)


def screened(work: Workspace, name: str, parts: Path, wanted: dict[str, str]) -> PatientGroup:
    """The patients of a cohort run who have each wanted status. Of those that it has not read, nothing is known."""
    work.view("cohort_parts", [parts])
    truths = work.db.execute(_SCREENED, {"names": list(wanted), "wanted": list(wanted.values())}).fetchall()
    work.db.execute("DROP VIEW cohort_parts")
    return _matched(work, name, dict(truths), UNKNOWN)


def _matched(work: Workspace, name: str, truths: dict[str, float], otherwise: float) -> PatientGroup:
    if not truths:
        raise RecipeError(f"The group {name} has no patient.")
    try:
        # The id as written rides along as the answer's name.
        rows, _ = of_known_patients(work.db, [Answer(id_, id_, None) for id_ in truths], "patients")
    except RecipeError as error:
        raise RecipeError(str(error).replace("the gold file", f"the group {name}")) from None
    matched = [truths[row.name] for row in rows]
    work.db.register("members", pa.table({"person_id": [row.person_id for row in rows], "truth": matched}))
    truth = np.asarray(work.db.sql(_TRUTH, params=[otherwise]).to_arrow_table()[0].to_numpy())
    not_in_run = list(truths.values()).count(YES) - matched.count(YES)
    return PatientGroup(name, truth, not_in_run=not_in_run)


_SCREENED = f"""
SELECT person_id, min(CASE status WHEN wanted THEN {YES} WHEN 'unknown' THEN {UNKNOWN} ELSE {NO} END)::DOUBLE
FROM cohort_parts JOIN (SELECT unnest($names) AS criterion, unnest($wanted) AS wanted) USING (criterion)
GROUP BY person_id"""

_TRUTH = """
SELECT coalesce(max(truth), ?) FROM patients LEFT JOIN members USING (person_id)
GROUP BY person_id ORDER BY person_id"""

"""`recipe evaluate`."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.api.files import AnyPath, task_named
from recipe.engine.gold import of_known_patients
from recipe.engine.scoring import Score
from recipe.engine.workspace import temporary_workspace
from recipe.runs.manifest import read_manifest
from recipe_adapters.errors import RecipeError

_SEEN = "SELECT person_id FROM patients SEMI JOIN gold USING (person_id) WHERE seen"
_GIVEN = "SELECT person_id, {}, {} FROM text_results SEMI JOIN gold USING (person_id)"


@dataclass(frozen=True)
class Evaluation:
    task: str
    scores: dict[str, Score]  # by event type, criterion or variable, then "all"
    details: dict[str, Any]  # the task's other measures
    patients: int
    left_out: int  # gold patients that the model was trained or tuned on
    without_notes: int  # gold patients that the run does not have
    other_rows: int  # gold rows with a name that the recipe does not have

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(folder: AnyPath, gold: AnyPath) -> Evaluation:
    """Score what the text alone gave, on the gold patients that the model has not learned from."""
    folder, gold = Path(folder).absolute(), Path(gold)
    manifest = read_manifest(folder)
    task = task_named(manifest["recipe"]["task"])
    recipe = task.settings.model_validate(manifest["recipe"])
    rows, other_rows = task.read_gold(gold, manifest["date_order"], recipe)
    with temporary_workspace() as work:
        for name in ("patients", "text_results"):
            if not (path := folder / f"{name}.parquet").is_file():
                raise RecipeError(f"{folder} has lost its {path.name}. Run the command that made it again.")
            work.view(name, [path])
        rows, without_notes = of_known_patients(work.db, rows, "patients")
        patients = {row.person_id for row in rows}
        work.db.register("gold", pa.table({"person_id": list(patients)}))
        seen = work.db.execute(_SEEN).fetchall()
        given = work.db.execute(_GIVEN.format(*task.answer)).fetchall()
    patients -= {person for (person,) in seen}
    if not patients:
        raise RecipeError(f"The model learned from every patient of {gold}. Score it on patients with no table row.")
    scores, details = task.score(recipe, [row[:3] for row in rows if row.person_id in patients], given)
    return Evaluation(recipe.task, scores, details, len(patients), len(seen), without_notes, other_rows)

"""`recipe evaluate`."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from recipe.api.files import AnyPath
from recipe.engine.workspace import temporary_workspace
from recipe.runs.manifest import read_manifest
from recipe.tasks.event_dates.gold import of_known_patients, register_gold
from recipe.tasks.event_dates.scoring import Score, score_rows
from recipe_adapters.errors import RecipeError
from recipe_adapters.gold import read_gold

_SEEN = "SELECT person_id FROM patients SEMI JOIN gold USING (person_id) WHERE seen"
_GIVEN = "SELECT person_id, event_type, event_date FROM text_results SEMI JOIN gold USING (person_id)"


@dataclass(frozen=True)
class Evaluation:
    scores: dict[str, Score]  # by event type, then "all"
    patients: int
    left_out: int  # gold patients that the model was trained or tuned on
    without_notes: int  # gold patients that the run does not have
    other_rows: int  # gold rows of event types that the recipe does not name

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(folder: AnyPath, gold: AnyPath) -> Evaluation:
    """Score what the text alone gave, on the gold patients that the model has not learned from."""
    folder, gold = Path(folder).absolute(), Path(gold)
    manifest = read_manifest(folder)
    rows, other_rows = read_gold(gold, manifest["date_order"], manifest["recipe"]["events"])
    with temporary_workspace() as work:
        for name in ("patients", "text_results"):
            if not (path := folder / f"{name}.parquet").is_file():
                raise RecipeError(f"{folder} has lost its {path.name}. Run the command that made it again.")
            work.view(name, [path])
        rows, without_notes = of_known_patients(work.db, rows, "patients")
        patients = {row.person_id for row in rows}
        register_gold(work.db, rows, "gold")
        seen = work.db.execute(_SEEN).fetchall()
        given = work.db.execute(_GIVEN).fetchall()
    patients -= {person for (person,) in seen}
    if not patients:
        raise RecipeError(f"The model learned from every patient of {gold}. Score it on patients with no table row.")
    scores = score_rows([row[:3] for row in rows if row.person_id in patients], given)
    return Evaluation(scores, len(patients), len(seen), without_notes, other_rows)

"""`recipe evaluate`."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.api.files import AnyPath
from recipe.runs.folder import SEEN_PATIENTS
from recipe.runs.manifest import read_manifest
from recipe.tasks.event_dates.scoring import Score, score_rows
from recipe_adapters.errors import RecipeError
from recipe_adapters.gold import read_gold


@dataclass(frozen=True)
class Evaluation:
    scores: dict[str, Score]  # by event type, then "all"
    patients: int
    left_out: int  # gold patients that the model was trained or tuned on

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(folder: AnyPath, gold: AnyPath) -> Evaluation:
    """Score what the text alone gave, on the gold patients that the model has not learned from."""
    folder, gold = Path(folder), Path(gold)
    manifest = read_manifest(folder)
    rows = [row[:3] for row in read_gold(gold, manifest["date_order"], manifest["recipe"]["events"])]
    patients = {person for person, _, _ in rows}
    seen = {person for (person,) in _rows_of(patients, folder / f"{SEEN_PATIENTS}.parquet", "person_id")}
    if seen == patients:
        raise RecipeError(f"The model learned from every patient of {gold}. Score it on patients with no table row.")
    if not _rows_of(patients, folder / "mentions.parquet", "person_id"):
        raise RecipeError(f"No patient of {gold} has a date in this run's notes. Check that person_id is the same id.")
    given = _rows_of(patients, folder / "text_results.parquet", "person_id", "event_type", "event_date")
    return Evaluation(score_rows([row for row in rows if row[0] not in seen], given), len(patients - seen), len(seen))


def _rows_of(patients: set[str], path: Path, *columns: str) -> list[Any]:
    if not path.exists():
        return []
    table = pq.read_table(path, columns=list(columns), filters=[("person_id", "in", pa.array(patients))])
    return list(zip(*table.to_pydict().values(), strict=True))

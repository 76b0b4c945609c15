"""`recipe evaluate`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, overload

import pyarrow as pa

from recipe.api.files import AnyPath, task_named
from recipe.core.manifest import read_manifest
from recipe.engine.workspace import temporary_workspace
from recipe.evaluation.gold import of_known_patients
from recipe.evaluation.scoring import Row, Score
from recipe.review.use import ReviewScores, score_review
from recipe_adapters.csv_output import first_line, write_csv
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.output_files import draft_of

_SEEN = "SELECT person_id FROM patients SEMI JOIN gold USING (person_id) WHERE seen"
_GIVEN = 'SELECT person_id, {}, {}, note_id, start, "end" FROM text_results SEMI JOIN gold USING (person_id)'


@dataclass(frozen=True)
class Evaluation:
    task: str
    scores: dict[str, Score]  # by event type, criterion or variable, then "all"
    details: dict[str, Any]  # the task's other measures
    patients: int
    left_out: int  # gold patients that the model was trained or tuned on
    without_notes: int  # gold patients that the run does not have
    other_rows: int  # gold rows with a name that the recipe does not have
    disagreements: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@overload
def evaluate(folder: AnyPath, gold: None = None, *, disagreements: AnyPath | None = None) -> ReviewScores: ...
@overload
def evaluate(folder: AnyPath, gold: AnyPath, *, disagreements: AnyPath | None = None) -> Evaluation: ...
def evaluate(
    folder: AnyPath, gold: AnyPath | None = None, *, disagreements: AnyPath | None = None
) -> Evaluation | ReviewScores:
    """Score what the text alone gave, on the gold patients that the model has not learned from.

    `disagreements` is a CSV file to write, with each answer that differs from gold and its place in the notes.
    Without `gold`, the scores are estimated from the scoring answers of the folder's review.
    """
    if gold is None:
        if disagreements is not None:
            raise ConfigError("--disagreements needs --gold.")
        return score_review(Path(folder).absolute())
    folder, gold = Path(folder).absolute(), Path(gold)
    manifest = read_manifest(folder)
    task = task_named(manifest["recipe"]["task"])
    recipe: Any = task.settings.model_validate(manifest["recipe"])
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
    truths = [row[:3] for row in rows if row.person_id in patients]
    scores, details = task.score(recipe, truths, [row[:3] for row in given])
    if recipe.task == "variables":
        from recipe.kinds.variables.gold import absences

        given += [(*row, None, None, None) for row in absences(recipe, truths, given)]
    differing = list(_disagreements(recipe.task, truths, given, scores))
    if disagreements is not None:
        _write(Path(disagreements), task.answer[0], differing)
    counts = len(patients), len(seen), without_notes, other_rows, len(differing)
    return Evaluation(recipe.task, scores, details, *counts)


def _disagreements(
    task: str, gold: Sequence[Row], given: Sequence[tuple[Any, ...]], scored: Collection[str]
) -> Iterator[tuple[Any, ...]]:
    """Rows of a patient, a name, gold's answer, the text's answer and its place."""
    truths: dict[tuple[str, str], set[Any]] = defaultdict(set)
    answers: dict[tuple[str, str], dict[str, list[Any]]] = defaultdict(dict)
    for person, name, truth in gold:
        if name in scored:
            truths[person, name] |= {truth} - {None}
    for person, name, value, *place in given:
        answers[person, name][value] = place
    for key, known in sorted(truths.items()):
        for value, place in sorted(answers[key].items()):
            # As in the scores, unknown counts as not met, and equivocal as no value.
            counted = "not met" if (task, value) == ("cohort", "unknown") else value
            if counted not in known and (task, value) != ("variables", "equivocal"):
                yield *key, "; ".join(sorted(known)) or None, value, *place
        if task == "event_dates":
            yield from ((*key, missed, None, None, None, None) for missed in sorted(known - answers[key].keys()))


def _write(path: Path, name: str, rows: Sequence[tuple[Any, ...]]) -> None:
    header = ("person_id", name, "gold", "found", "note_id", "start", "end")
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ConfigError(f"{path}: give --disagreements the name of a .csv file.")
    if path.exists() and first_line(path) != ",".join(header):
        raise ConfigError(
            f"{path} is not a list of disagreements as written here, and would be lost. Choose another name."
        )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_of(path) as draft:
        write_csv(draft, header, rows)

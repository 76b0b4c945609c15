"""`recipe evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, overload

import pyarrow as pa

from recipe.core.display import Block
from recipe.core.run import AnyPath, Run
from recipe.engine.workspace import temporary_workspace
from recipe.evaluation.gold import of_known_patients
from recipe.evaluation.judging import Disagreement, Judgement
from recipe.evaluation.scoring import Score
from recipe.kinds.registry import kind_of
from recipe.review.use import ReviewScores, score_review
from recipe_adapters.csv_output import first_line, write_csv
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.gold import Answer
from recipe_adapters.output_files import draft_of

_SEEN = "SELECT person_id FROM patients SEMI JOIN gold USING (person_id) WHERE seen"
_GIVEN = 'SELECT person_id, question, value, note_id, start, "end" FROM text_results SEMI JOIN gold USING (person_id)'


@dataclass(frozen=True)
class Evaluation:
    task: str
    scores: dict[str, Score]  # by event type, criterion or variable, then "all"
    details: dict[str, Any]  # the kind's other measures
    patients: int
    left_out: int  # gold patients that the model was trained or tuned on
    without_notes: int  # gold patients that the run does not have
    other_rows: int  # gold rows with a name that the recipe does not have
    disagreements: int
    display: list[Block] = field(default_factory=list, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "display"}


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
    if gold is not None:
        return _against_gold(Run.open(folder), Path(gold), disagreements)
    if disagreements is not None:
        raise ConfigError("--disagreements needs --gold.")
    return score_review(Run.open(folder))


def _against_gold(run: Run, path: Path, disagreements: AnyPath | None) -> Evaluation:
    kind = kind_of(run)
    gold = kind.read_gold(path, run.date_order)
    with temporary_workspace() as work:
        kind.open_tables(work, run)
        known, without_notes = of_known_patients(work.db, gold.answers, "patients")
        patients = {answer.person_id for answer in known}
        work.db.register("gold", pa.table({"person_id": list(patients)}))
        seen = {person_id for (person_id,) in work.db.execute(_SEEN).fetchall()}
        given = [Answer(*row) for row in work.db.execute(_GIVEN).fetchall()]
    if patients <= seen:
        raise RecipeError(f"The model learned from every patient of {path}. Score it on patients with no table row.")
    scored = {name for name, question in kind.questions.items() if question.reads_notes}
    truths = [answer for answer in known if answer.person_id not in seen and answer.name in scored]
    if not truths:
        raise RecipeError("Gold has only names that are hidden or copied from tables, which are not scored.")

    judgement = Judgement(kind.questions, truths, given)
    scores = judgement.scores()
    details = kind.other_measures(judgement.truths(), judgement.answers(), scores)
    differing = list(judgement.disagreements())
    if disagreements is not None:
        _write(Path(disagreements), kind.question_column, differing)
    return Evaluation(
        task=run.task,
        scores=scores,
        details=details,
        patients=len(patients - seen),
        left_out=len(seen),
        without_notes=without_notes,
        other_rows=gold.other_rows,
        disagreements=len(differing),
        display=kind.show_scores(scores, details),
    )


def _write(path: Path, question_column: str, rows: Sequence[Disagreement]) -> None:
    header = ("person_id", question_column, *Disagreement._fields[2:])
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ConfigError(f"{path}: give --disagreements the name of a .csv file.")
    if path.exists() and first_line(path) != ",".join(header):
        raise ConfigError(
            f"{path} is not a list of disagreements as written here, and would be lost. Choose another name."
        )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_of(path) as draft:
        write_csv(draft, header, rows)

"""`recipe evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, overload

import pyarrow as pa

from recipe.core.display import Block, as_html
from recipe.core.run import AnyPath, Run
from recipe.engine.workspace import temporary_workspace
from recipe.evaluation.gold import of_known_patients
from recipe.evaluation.judging import MISSED, Disagreement, Judgement
from recipe.evaluation.minimums import Check, Minimums, check_minimums, figures_of, read_minimums
from recipe.evaluation.missed import with_best_mentions
from recipe.evaluation.scoring import Score
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.review.scores import ReviewScores, score_review
from recipe_adapters.csv_output import first_line, write_csv
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.frames import AnyTable, TableInput, table_input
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
    missed: int  # those of them in which gold has a value and the run gives none
    checks: list[Check] = field(default_factory=list)  # one for each minimum of `fail_under`
    display: list[Block] = field(default_factory=list, repr=False)

    def _repr_html_(self) -> str:
        remarks = {
            "other patients are left out, because the model learned from them.": self.left_out,
            "gold patients have no note in this run, and are left out.": self.without_notes,
            "gold rows have a name that the recipe does not have, and are ignored.": self.other_rows,
            "disagreement(s).": self.disagreements,
        }
        title = f"What the text alone gave for {self.patients:,} patients, with 95% intervals"
        return as_html(title, [*self.display, *(f"{count:,} {remark}" for remark, count in remarks.items() if count)])

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "display"}


class ScoreTooLow(RecipeError):
    """A score is under its minimum, or undefined. `evaluation` has them all."""

    def __init__(self, evaluation: Evaluation | ReviewScores) -> None:
        super().__init__(evaluation)
        self.evaluation = evaluation

    def __str__(self) -> str:
        failed = [f"  {check}." for check in self.evaluation.checks if not check.passed]
        return "\n".join(["The run falls short of --fail-under:", *failed])


@overload
def evaluate(
    folder: AnyPath, gold: None = None, *, disagreements: AnyPath | None = None, fail_under: Minimums | None = None
) -> ReviewScores: ...
@overload
def evaluate(
    folder: AnyPath, gold: AnyTable, *, disagreements: AnyPath | None = None, fail_under: Minimums | None = None
) -> Evaluation: ...
def evaluate(
    folder: AnyPath,
    gold: AnyTable | None = None,
    *,
    disagreements: AnyPath | None = None,
    fail_under: Minimums | None = None,
) -> Evaluation | ReviewScores:
    """Score what the text alone gave, on the gold patients that the model has not learned from.

    `disagreements` is a CSV file to write, with each value that is wrong or missed and its place in the notes.
    Without `gold`, the scores are estimated from the scoring answers of the folder's review.
    `fail_under` is the least overall F1, such as 0.9, or several minimums, as in `{"recall": 0.9, "her2.f1": 0.8}`.
    A score that falls short raises a `RecipeError`, whose `evaluation` has the scores.
    """
    minimums = [] if fail_under is None else read_minimums(fail_under)
    if gold is None and disagreements is not None:
        raise ConfigError("--disagreements needs --gold.")
    run = Run.open(folder)
    kind = kind_of(run)
    found = score_review(run) if gold is None else _against_gold(run, kind, table_input(gold, "gold"), disagreements)
    figures = figures_of(found.scores, found.details if isinstance(found, Evaluation) else {})
    found = replace(found, checks=check_minimums(minimums, figures, kind.questions))
    if not all(check.passed for check in found.checks):
        raise ScoreTooLow(found)
    return found


def _against_gold(run: Run, kind: Kind[Any], path: TableInput, disagreements: AnyPath | None) -> Evaluation:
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
        _write(Path(disagreements), kind.question_column, _with_reasons(run, kind, differing))
    return Evaluation(
        task=run.task,
        scores=scores,
        details=details,
        patients=len(patients - seen),
        left_out=len(seen),
        without_notes=without_notes,
        other_rows=gold.other_rows,
        disagreements=len(differing),
        missed=sum(row.mistake == MISSED for row in differing),
        display=kind.show_scores(scores, details),
    )


def _with_reasons(run: Run, kind: Kind[Any], rows: Sequence[Disagreement]) -> list[Disagreement]:
    with temporary_workspace() as work:
        kind.open_tables(work, run)
        explainer = kind.explaining(work, run.manifest)
        return with_best_mentions(work, rows, kind.questions, explainer.mentions_query(), explainer.in_words)


def _write(path: Path, question_column: str, rows: Sequence[Disagreement]) -> None:
    header = ("person_id", question_column, *Disagreement._fields[2:])
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ConfigError(f"{path}: give --disagreements the name of a .csv file.")
    first_release = header[: header.index("mistake")]
    if path.exists() and first_line(path) not in (",".join(header), ",".join(first_release)):
        raise ConfigError(
            f"{path} is not a list of disagreements as written here, and would be lost. Choose another name."
        )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_of(path) as draft:
        write_csv(draft, header, rows)

"""What a run and an evaluation take from the reviewers' answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.core.question import Question
from recipe.core.run import Run
from recipe.core.tables import REVIEWED
from recipe.corpus.scope import limit
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.evaluation.estimates import ReviewerAgreement, SampleScores, agreement
from recipe.evaluation.minimums import Check
from recipe.kinds.registry import kind_of
from recipe.kinds.stages import Stages
from recipe.review.answers import blind_values, is_scoring, latest_values, list_answers
from recipe.review.records import sweep
from recipe.review.removal import absent_from, forget, stored_sources
from recipe.review.sample import read_sample
from recipe.review.units import load_units
from recipe_adapters import schema
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading


@dataclass(frozen=True)
class ReviewScores:
    task: str
    scores: dict[str, SampleScores]
    agreement: ReviewerAgreement | None
    skipped: int
    left_out: int  # answers about patients that the model has since learned from, or that the run no longer has
    among_mentions: bool  # recall counts only the values that some mention offers
    checks: list[Check] = field(default_factory=list)  # one for each minimum of `fail_under`

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def give_answers(stages: Stages[Any], questions: Mapping[str, Question], folder: Path, forget_removed: bool) -> None:
    """Forgets what the site has removed, and hands the stages the rest. They must have read the site."""
    sweep(folder)
    _forget_removed(stages, folder, forget_removed)
    answers = list_answers(folder)
    if not answers:
        return
    values = latest_values(answers)
    absent = absent_from(stages.work, "note_index", {(person_id, None) for person_id, _, _ in values})
    last_queue = {a.key: a.queue for a in answers if a.value is not None and a.queue != "agree"}
    rows = [
        {
            "person_id": person_id,
            "name": name,
            "date": date,
            "value": value,
            "teaches": not is_scoring(person_id),
            "from_notes": last_queue.get((person_id, name, date)) in ("score", "train"),
        }
        for (person_id, name, date), value in sorted(values.items())
        if (person_id, None) not in absent and name in questions and questions[name].allows(value)
    ]
    stages.use_review(pa.Table.from_pylist(rows, REVIEWED), questions.values())


def count_answers(work: Workspace) -> dict[str, int]:
    """Of those that `give_answers` handed over."""
    return work.row("SELECT count(*) AS answers, count(*) FILTER (teaches) AS for_training FROM reviewed")


def _forget_removed(stages: Stages[Any], folder: Path, confirmed: bool) -> None:
    if not (stored := stored_sources(folder)):
        return
    removed = absent_from(stages.work, "note_index", stored)
    if removed:  # what the recipe leaves out is not removed
        notes = limit(Reading(stages.site, stages.work.scratch).notes(), "person_id", {person for person, _ in removed})
        stage(stages.work, "notes_out_of_scope", schema.NOTES, notes)
        removed = absent_from(stages.work, "notes_out_of_scope", removed)
    if count := forget(folder, removed, confirmed):
        message = "an answer was about a patient or a note that the site has removed, and is deleted."
        stages.corpus.problems.append(Problem("review-answer-removed", "warning", "review", message, count))


def score_review(run: Run) -> ReviewScores:
    answers = list_answers(run.folder)
    if not (values := blind_values(answers)):
        raise ConfigError(
            f"{run.folder} has no answer to score on. Give --gold, or answer the scoring queue of `recipe review`."
        )
    kind = kind_of(run)
    with temporary_workspace() as work:
        load_units(work, run, kind)
        sample = read_sample(work, run.folder, kind.questions)
    left_out = len(values.keys() - sample.draws.keys())
    if left_out == len(values):
        raise RecipeError("Every scoring answer is about a patient that the model learned from, or that the run lacks.")
    skipped = {answer.key for answer in answers if answer.queue == "score"} - values.keys()
    scores = sample.scores({key: own[0] for key, own in values.items()})
    among_mentions = any(question.many for question in kind.questions.values())
    return ReviewScores(run.task, scores, agreement(values.values()), len(skipped), left_out, among_mentions)

"""What a run and an evaluation take from the reviewers' answers."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from recipe.core.manifest import read_manifest
from recipe.corpus.scope import limit
from recipe.engine.staging import stage
from recipe.engine.workspace import temporary_workspace
from recipe.evaluation.estimates import Agreement, Scores, agreement
from recipe.kinds.stages import Task
from recipe.review.answers import blind_values, is_scoring, latest_values, list_answers
from recipe.review.questions import questions_of, recipe_of
from recipe.review.records import sweep
from recipe.review.removal import absent_from, forget, stored_sources
from recipe.review.sample import read_sample
from recipe.review.units import load_units
from recipe.supervise.reviewed import Reviewed
from recipe_adapters import schema
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading


@dataclass(frozen=True)
class ReviewScores:
    task: str
    scores: dict[str, Scores]
    agreement: Agreement | None
    skipped: int
    left_out: int  # answers about patients that the model has since learned from, or that the run no longer has

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def give_answers(task: Task[Any], folder: Path, forget_removed: bool) -> None:
    """Forgets what the site has removed, and hands the task the rest. It must have read the site."""
    sweep(folder)
    _forget_removed(task, folder, forget_removed)
    if not (answers := list_answers(folder)):
        return
    questions, values = questions_of(task.recipe), latest_values(answers)
    absent = absent_from(task.work, "note_index", {(person, None) for person, _, _ in values})
    last_queue = {a.key: a.queue for a in answers if a.value is not None and a.queue != "agree"}
    rows = [
        Reviewed(*key, value, not is_scoring(key[0]), last_queue.get(key) in ("score", "train"))
        for key, value in sorted(values.items())
        if (key[0], None) not in absent and key[1] in questions and questions[key[1]].allows(value)
    ]
    task.reviewed = rows
    task.summary["review"] = {"answers": len(rows), "for_training": sum(row.teaches for row in rows)}


def _forget_removed(task: Task[Any], folder: Path, confirmed: bool) -> None:
    if not (stored := stored_sources(folder)):
        return
    removed = absent_from(task.work, "note_index", stored)
    if removed:  # what the recipe leaves out is not removed
        notes = limit(Reading(task.site, task.work.scratch).notes(), "person_id", {person for person, _ in removed})
        stage(task.work, "notes_out_of_scope", schema.NOTES, notes)
        removed = absent_from(task.work, "notes_out_of_scope", removed)
    if count := forget(folder, removed, confirmed):
        message = "an answer was about a patient or a note that the site has removed, and is deleted."
        task.corpus.problems.append(Problem("review-answer-removed", "warning", "review", message, count))


def score_review(folder: Path) -> ReviewScores:
    manifest, answers = read_manifest(folder), list_answers(folder)
    if not (values := blind_values(answers)):
        raise ConfigError(
            f"{folder} has no answer to score on. Give --gold, or answer the scoring queue of `recipe review`."
        )
    recipe = recipe_of(manifest)
    questions = questions_of(recipe)
    with temporary_workspace() as work:
        load_units(work, folder, recipe, questions)
        sample = read_sample(work, folder, recipe.task, questions)
    left_out = len(values.keys() - sample.draws.keys())
    if left_out == len(values):
        raise RecipeError("Every scoring answer is about a patient that the model learned from, or that the run lacks.")
    skipped = {answer.key for answer in answers if answer.queue == "score"} - values.keys()
    scores = sample.scores({key: own[0] for key, own in values.items()})
    return ReviewScores(recipe.task, scores, agreement(values.values()), len(skipped), left_out)

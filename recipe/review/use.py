"""What a run takes from the reviewers' answers: labels before it learns, and corrections once it has its results."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.core.manifest import command_of
from recipe.core.run import Run
from recipe.core.tables import MENTIONS, RESULTS, REVIEWED
from recipe.corpus.scope import limit
from recipe.engine.staging import stage
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.kinds.stages import Stages
from recipe.review.answers import Key, ReviewAnswer, adopt, is_scoring, list_answers
from recipe.review.news import without_news
from recipe.review.present import Present
from recipe.review.removal import absent_from, forget, stored_sources
from recipe.review.scratch import sweep
from recipe.review.verdicts import Verdict, verdicts
from recipe_adapters import schema
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading

_NOT_APPLIED = {
    "definition": "an answer was given before its question's limits, unit or values changed",
    "notes": "an answer was given before a note that bears on it was written or changed",
    "tables": "an answer differs from the site's tables, which its reviewer was not shown",
}


def give_answers(kind: Kind[Any], stages: Stages[Any], folder: Path, forget_removed: bool) -> None:
    """Forgets what the site has removed, and hands the stages the answers to learn from. They must have read the site.

    Nothing is searched yet, so an answer about a whole patient teaches only while their notes are those that she saw.
    """
    sweep(folder)
    _forget_removed(stages, folder, forget_removed)
    if command_of(folder):
        adopt_answers(Run.open(folder), stages.site.index_date_as_text)
    if not (answers := list_answers(folder)):
        return
    present = _present(kind, stages, answers, results=None)
    present.no_news = {answer.number for answer in answers if answer.candidate and _has_its_notes(answer, present)}
    held = verdicts(answers, present)
    stages.learn_from_review(_as_table(held, for_training=True), kind.answerable.values())


def adopt_answers(run: Run, index_date: str | None) -> None:
    """An answer that does not say what it rests on is taken to rest on the run that the folder holds."""
    if patients := {answer.person_id for answer in list_answers(run.folder) if answer.basis is None}:
        adopt(run.folder, Present.of_run(run, kind_of(run), patients, index_date).basis)


def apply_answers(kind: Kind[Any], stages: Stages[Any], folder: Path) -> dict[str, object]:
    """Corrects the stages' results with the answers that hold. Gives what the manifest says of them."""
    if not (answers := list_answers(folder)):
        return {}
    work = stages.work
    work.db.execute(
        f"CREATE TABLE uncorrected AS FROM results; CREATE VIEW stored_mentions AS {stages.parquet['mentions']}"
    )
    work.declare("declared_uncorrected", RESULTS, kind.results_query("uncorrected"))
    work.declare("declared_text_results", RESULTS, kind.results_query("text_results"))
    work.declare("declared_mentions", MENTIONS, kind.mentions_query())
    present = _present(kind, stages, answers, results="declared_uncorrected")
    present.no_news = without_news(work, answers, present, stages.site.language)
    found = verdicts(answers, present)
    stages.use_corrections(_as_table(found))
    for change, count in Counter(verdict.change for verdict in found.values() if verdict.change).items():
        message = f"{_NOT_APPLIED[change]}. It is kept and not applied, and `recipe review` asks again."
        stages.corpus.problems.append(Problem(f"review-answer-{change}", "warning", "review", message, count))
    work.declare("declared_results", RESULTS, kind.results_query("results"))
    held = [verdict for verdict in found.values() if verdict.holds]
    return {
        "answers": len(held),
        "for_training": stages.taught_by_review,
        "corrections": work.row(_CHANGED)["answers"],
        "not_applied": len(found) - len(held),
        "disputed": sum(bool(verdict.dissent) for verdict in held),
        "no_news": present.no_news,
        "logged": sum(not answer.is_skip for answer in answers),
        "last_answer": answers[-1].number,
    }


def _present(kind: Kind[Any], stages: Stages[Any], answers: list[ReviewAnswer], results: str | None) -> Present:
    present = Present(kind.answerable, stages.site.index_date_as_text)
    present.load(stages.work, list({answer.person_id for answer in answers}), results)
    return present


def _has_its_notes(answer: ReviewAnswer, present: Present) -> bool:
    now = present.notes.get(answer.person_id, {})
    return not answer.basis or all(now.get(note_id) == answer.basis.notes.get(note_id) for note_id in answer.note_ids)


def _as_table(found: Mapping[Key, Verdict], for_training: bool = False) -> pa.Table:
    rows = [
        {
            "person_id": person_id,
            "name": name,
            "date": date,
            "value": verdict.value,
            "note_ids": verdict.answer.note_ids,
        }
        for (person_id, name, date), verdict in sorted(found.items())
        if verdict.holds and not (for_training and is_scoring(person_id))
    ]
    return pa.Table.from_pylist(rows, REVIEWED)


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


# The answers that say something else than the program does. A question with no row has the answer that says nothing.
_CHANGED = """
WITH given AS (
    SELECT a.*, EXISTS (
        FROM declared_uncorrected u
        WHERE (u.person_id, u.question) = (a.person_id, a.name)
            AND u.value = if(a.date = '', a.value, a.date)) AS is_given,
        EXISTS (FROM declared_uncorrected u WHERE (u.person_id, u.question) = (a.person_id, a.name)) AS has_row
    FROM reviewed a)
SELECT count(*) AS answers FROM given
WHERE CASE WHEN date != '' THEN is_given != (value = 'yes') WHEN has_row THEN NOT is_given
    ELSE value NOT IN ('no', 'not stated') END"""

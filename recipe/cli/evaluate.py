"""`recipe evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli.options import Json, RunFolder
from recipe.cli.show import as_json, blocks, printable, table

if TYPE_CHECKING:
    from recipe.api.evaluate import Evaluation
    from recipe.review.scores import ReviewScores


def evaluate(
    folder: RunFolder,
    gold: Annotated[
        Path | None,
        typer.Option(help="A table with the first three columns of results.csv.  [default: the review's answers]"),
    ] = None,
    disagreements: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the wrong and the missed values to this CSV file.")
    ] = None,
    fail_under: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SCORE",
            help="Exit with status 1 under this overall F1, such as 0.9. Also recall=0.9, NAME=0.9, NAME.recall=0.9 "
            "or each=0.9. It can be repeated.",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Score a run against known answers."""
    from recipe.api.evaluate import ScoreTooLow  # --help stays quick

    try:
        found = recipe.evaluate(folder, gold, disagreements=disagreements, fail_under=fail_under)
    except ScoreTooLow as failure:
        _show(failure.evaluation, disagreements, json)
        raise
    _show(found, disagreements, json)


def _show(found: Evaluation | ReviewScores, disagreements: Path | None, json: bool) -> None:
    from recipe.review.scores import ReviewScores

    if json:
        as_json(found.to_dict())
        return
    if isinstance(found, ReviewScores):
        _review_scores(found)
    else:
        show_evaluation(found)
        counts = f"{found.disagreements:,} disagreement(s), of which {found.missed:,} missed value(s)"
        if disagreements:
            print(f"{counts}, written to {disagreements}.")
        elif found.disagreements:
            print(f"{counts}. To read them, add --disagreements FILE.")
    for check in found.checks:
        if check.passed:
            print(f"{check}.")


def _review_scores(found: ReviewScores) -> None:
    rows = [(name, s.precision or "-", s.recall or "-", s.f1 or "-", s.answers) for name, s in found.scores.items()]
    table(("name", "precision", "recall", "F1", "answers"), rows)
    print("What the text alone gave, estimated from the review's scoring answers, with 95% intervals.")
    for name, why in found.unmeasured.items():
        print(printable(f"{name} cannot be measured, and is not asked: {why}."))
    if found.among_mentions:
        print("Recall is among the dates found in the notes: an event with no readable date is not counted as missed.")
    if agreed := found.agreement:
        kappa = "" if agreed.kappa is None else f" (kappa {agreed.kappa:.2f})"
        print(f"Two reviewers agree on {agreed.share:.0%} of {agreed.items:,} item(s){kappa}.")
    if found.skipped:
        print(f"{found.skipped:,} item(s) were skipped. If they are the hard ones, the scores are too high.")
    if found.left_out:
        print(
            f"{found.left_out:,} answer(s) are left out: the model learned from the patient, or something has changed."
        )


def show_evaluation(found: Evaluation) -> None:
    blocks(found.display)
    scored = "The table's cells" if found.task == "study" else "What the text alone gave"
    print(f"{scored} for {found.patients:,} patients, with 95% intervals.")
    if found.left_out:
        print(f"{found.left_out:,} other patients are left out, because the model learned from them.")
    if found.without_notes:
        print(f"{found.without_notes:,} patients of the gold file have no note in this run, and are left out.")
    if found.other_rows:
        print(f"{found.other_rows:,} gold rows have a name that the recipe does not have, and are ignored.")

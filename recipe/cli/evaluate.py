"""`recipe evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli.options import Json, RunFolder
from recipe.cli.show import as_json, table

if TYPE_CHECKING:
    from recipe.api.evaluate import Evaluation
    from recipe.evaluation.scoring import Estimate, Score
    from recipe.review.use import ReviewScores


def evaluate(
    folder: RunFolder,
    gold: Annotated[
        Path | None,
        typer.Option(help="A table with the first three columns of results.csv.  [default: the review's answers]"),
    ] = None,
    disagreements: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the answers that differ from gold to this CSV file.")
    ] = None,
    json: Json = False,
) -> None:
    """Score a run against known answers."""
    if gold is None:
        reviewed = recipe.evaluate(folder, disagreements=disagreements)
        as_json(reviewed.to_dict()) if json else _review_scores(reviewed)
        return
    found = recipe.evaluate(folder, gold, disagreements=disagreements)
    if json:
        as_json(found.to_dict())
        return
    show_evaluation(found)
    if disagreements:
        print(f"{found.disagreements:,} disagreement(s), written to {disagreements}.")
    elif found.disagreements:
        print(f"{found.disagreements:,} disagreement(s). To read them, add --disagreements FILE.")


def _interval(figure: Estimate | None) -> str:
    return f"{figure.value:.3f} ({figure.low:.2f}-{figure.high:.2f})" if figure else "-"


def _scores(score: Score) -> list[str]:
    return [_interval(figure if score.gold else None) for figure in (score.precision, score.recall, score.f1)]


def _review_scores(found: ReviewScores) -> None:
    rows = [(name, *map(_interval, (s.precision, s.recall, s.f1)), s.answers) for name, s in found.scores.items()]
    table(("name", "precision", "recall", "F1", "answers"), rows)
    print("What the text alone gave, estimated from the review's scoring answers, with 95% intervals.")
    if found.task == "event_dates":
        print("Recall is among the dates found in the notes: an event with no readable date is not counted as missed.")
    if agreed := found.agreement:
        kappa = "" if agreed.kappa is None else f" (kappa {agreed.kappa:.2f})"
        print(f"Two reviewers agree on {agreed.share:.0%} of {agreed.items:,} item(s){kappa}.")
    if found.skipped:
        print(f"{found.skipped:,} item(s) were skipped. If they are the hard ones, the scores are too high.")
    if found.left_out:
        print(f"{found.left_out:,} answer(s) are left out: the model learned from the patient, or the run lacks them.")


def _variable_scores(found: Evaluation) -> None:
    rows = []
    for name, own in found.details["variables"].items():
        kappa = "-" if own.kappa is None else f"{own.kappa:.3f}"
        rows.append((name, own.gold, own.given, f"{own.extraction_rate:.3f}", _interval(own.agreement), kappa))
    table(("variable", "gold", "given", "extraction rate", "agreement", "kappa"), rows)
    classes = [
        (f"{name}: {value}", score.gold, *_scores(score))
        for name, own in found.details["variables"].items()
        for value, score in own.by_value.items()
    ]
    if classes:
        table(("value", "gold", "precision", "sensitivity", "F1"), classes)
    print("Agreement, kappa, precision, sensitivity and F1 are among the values given.")


def _cohort_scores(found: Evaluation) -> None:
    rows = []
    for name, met in found.scores.items():
        cells = [
            (s.gold, *(f"{e.value:.2f}" for e in (s.precision, s.recall)))
            for s in (met, found.details["not_met"][name])
        ]
        f1 = _scores(met)[2], f"{found.details['not_met'][name].f1.value:.3f}"
        rows.append((name, *cells[0], f1[0], *cells[1], f1[1], f"{found.details['overall'][name]:.3f}"))
    table(("criterion", "met", "prec.", "recall", "F1", "not met", "prec.", "recall", "F1", "overall"), rows)
    print(
        f"Overall is the mean of the two F1: micro {found.details['overall']['all']:.4f}, "
        f"macro {found.details['macro']:.4f}."
    )


def show_evaluation(found: Evaluation) -> None:
    if found.task == "cohort":
        _cohort_scores(found)
    elif found.task == "variables":
        _variable_scores(found)
    else:
        rows = [(name, *_scores(score), score.gold) for name, score in found.scores.items()]
        table(("event", "precision", "recall", "F1", "gold dates"), rows)
    print(f"What the text alone gave for {found.patients:,} patients, with 95% intervals.")
    if found.left_out:
        print(f"{found.left_out:,} other patients are left out, because the model learned from them.")
    if found.without_notes:
        print(f"{found.without_notes:,} patients of the gold file have no note in this run, and are left out.")
    if found.other_rows:
        print(f"{found.other_rows:,} gold rows have a name that the recipe does not have, and are ignored.")

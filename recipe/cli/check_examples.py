"""`recipe test`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import BorrowedSite, Json, LexiconFile, RecipeName, TrainedModel
from recipe.cli.reasons import show_reasons

if TYPE_CHECKING:
    from recipe.api.check_examples import Checks


def check_examples(
    name: RecipeName,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Only the examples in this language.")] = None,
    model: TrainedModel = None,
    site: BorrowedSite = None,
    lexicon: LexiconFile = None,
    json: Json = False,
) -> None:
    """Check a recipe's examples. The exit status is 1 if one fails."""
    checks = recipe.check_examples(name, language=language, model=model, site=site, lexicon=lexicon)
    if json:
        show.as_json(checks.to_dict())
    else:
        _show(checks)
    raise typer.Exit(0 if checks.ok else 1)


def _show(checks: Checks) -> None:
    for message in checks.warnings:
        show.warning(message)
    if waiting := checks.with_status("needs a model"):
        print("Not checked, since only a trained model answers them. Give one with --model.")
        for check in waiting:
            print(show.printable(f"  {check.example}, {check.question}: {check.remark}"))
        print()
    for check in checks.with_status("failed"):
        print(f"FAILED {check.example}")
        print(show.printable(f"{check.outcome} ({check.remark})" if check.remark else check.outcome), end="\n\n")
        show_reasons([check.reason] if check.reason else [], in_full=True, with_notes=False)
    print(checks.summary)

"""`recipe explain`."""

from typing import Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import Json, MovedSite, RunFolder
from recipe.cli.reasons import show_reasons


def explain(
    folder: RunFolder,
    person: Annotated[str, typer.Argument(help="A person_id.")],
    question: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this event, criterion, variable or column.")
    ] = None,
    in_full: Annotated[bool, typer.Option("--all", help="List every mention, however many there are.")] = False,
    site: MovedSite = None,
    json: Json = False,
) -> None:
    """Show why a patient has each answer."""
    found = recipe.explain(folder, person, site=site, question=question)
    if json:
        show.as_json(found.to_dict())
        return
    for line in (f"Patient {found.person_id}, with {found.notes:,} note(s).", *found.remarks):
        print(show.printable(line))
    print()
    show_reasons(found.questions, in_full)

"""`recipe search`."""

from __future__ import annotations

from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import Json, SiteFile

if TYPE_CHECKING:
    from recipe.api.search import SearchResult


def search(
    site: SiteFile,
    query: Annotated[str, typer.Argument(help="""In one piece, such as '"chest pain" and (fever or vomit*)'.""")],
    index: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The index, which holds note text. Default: search-index, by the site file."),
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="Show this many passages.")] = 10,
    all_mentions: Annotated[bool, typer.Option("--all-mentions", help="Count negated and family mentions.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Read the sources again, as a database needs.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="GROUP.CSV", help="Save the patients as a group.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that group if it exists.")] = False,
    json: Json = False,
) -> None:
    """Find patients and passages by words, with and, or, not."""
    with ExitStack() as stack:
        bars = cache(lambda: stack.enter_context(show.progress()))  # drawn only when there is indexing to do
        found = recipe.search(
            site,
            query,
            index=index,
            limit=limit,
            all_mentions=all_mentions,
            update=update,
            save=save,
            overwrite=overwrite,
            progress=lambda *step: bars()(*step),
        )
    for warning in found.index.warnings:
        show.warning(warning)
    if json:
        show.as_json(found.to_dict())
        return
    for line in _lines(found, all_mentions):
        print(show.printable(line))
    if save:
        print(f"\nGroup: {save}")


def _lines(found: SearchResult, all_mentions: bool) -> list[str]:
    index = found.index
    lines = []
    if index.added or index.removed:
        lines.append(f"Index: {index.folder}, which holds note text (notes: +{index.added:,}, -{index.removed:,}).")
    if not index.follows_sources:
        lines.append(f"The notes are as of {index.updated}. --update reads them again.")
    lines.append(f"Query: {found.query}")
    for term in found.terms:
        spellings = ", ".join(term.spellings) or "in no note"
        spellings += f" (commonest: {', '.join(term.completions)})" if term.completions else ""
        lines.append(f"  {term.term}: {spellings} [{_many(term.patients, 'patient')}]")
    lines += ["", f"{found.patients:,} of {_many(index.patients, 'patient')}, {_many(found.notes, 'note')}."]
    if not all_mentions:
        lines[-1] += " Negated and family mentions count only with --all-mentions."
    lines += [""] if found.passages else []
    for passage in found.passages:
        facts = [f"patient {passage.person_id}", f"note {passage.note_id}", passage.note_date]
        facts.append("negated or someone else's" if passage.set_aside else None)
        lines.append(f"{', '.join(filter(None, facts))}: {passage.text}")
    return lines


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

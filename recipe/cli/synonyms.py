"""`recipe synonyms`."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import SiteFile

if TYPE_CHECKING:
    from recipe.find.synonyms import Synonyms
    from recipe.text.synonyms.proposals import Proposal

_KEYS = {
    "y": "accepted",
    "o": "accepted",
    "n": "rejected",
    "s": "skipped",
    "c": "next concept",
    "u": "undo",
    "q": "quit",
}


def synonyms(
    site: SiteFile,
    out: Annotated[Path, typer.Option(help="The folder for the vectors and the report.")],
    concepts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CONCEPT]...", help="Names from the recipe, words or phrases.  [default: the recipe's]"
        ),
    ] = None,
    to: Annotated[Path | None, typer.Option(help="Write the proposals to this CSV file.")] = None,
    answers: Annotated[Path | None, typer.Option("--from", help="Record the answers in this file.")] = None,
) -> None:
    """Propose synonyms from the site's notes, and keep those you accept in its lexicon."""
    asks = not (to or answers) and sys.stdin.isatty() and sys.stdout.isatty()
    with ExitStack() as bars:
        progress = [bars.enter_context(show.progress())]

        def ask(found: Synonyms) -> None:
            bars.close()  # they would draw over the questions
            review(found)
            progress.append(bars.enter_context(show.progress()))

        done = recipe.synonyms(
            site,
            out,
            concepts or (),
            to=to,
            answers=answers,
            review=ask if asks else None,
            progress=lambda label, count, total: progress[-1](label, count, total),
        )
    show.problems_in(done.manifest)
    if rates := done.manifest["extraction"]:
        rows = [(name, row["without"], row["with"]) for name, row in rates.items()]
        show.table(("patients found for", "without the lexicon", "with it"), rows)
    print("Lexicon: {accepted:,} accepted, {rejected:,} rejected, in".format(**done.manifest["lexicon"]), done.lexicon)
    if not done.proposals:
        print("Nothing new to propose.")
    elif done.written:
        print(f"{len(done.proposals):,} proposals are in {done.written}, which quotes notes.")
        print("Type yes or no under `accept`, save it, and run again with --from.")
    else:
        print(f"{len(done.proposals):,} proposals await a decision. Run again in a terminal, or with --to.")
    print(f"Report: {done.report}")


def review(found: Synonyms) -> None:
    """Asks about each concept in rounds, until one brings nothing new. Each answer is saved at once."""
    for concept in found.concepts:
        shown: list[Proposal] = []
        waiting: list[Proposal] = []
        while waiting := waiting or [
            one for one in found.proposals(concept) if one.term not in {s.term for s in shown}
        ]:
            action = _ask(waiting[0])
            if action == "quit":
                return
            if action == "next concept":
                break
            if action != "undo":
                shown.append(waiting.pop(0))
                if action != "skipped":
                    found.decide(shown[-1].synonym_of, shown[-1].term, action == "accepted")
            elif shown:
                waiting.insert(0, shown.pop())
                found.decide(waiting[0].synonym_of, waiting[0].term, None)


def _ask(proposal: Proposal) -> str:
    print(show.printable(f'{proposal.concept}: does "{proposal.term}" mean "{proposal.synonym_of}"?'))
    print(f"  {proposal.mentions:,} mentions in {proposal.patients:,} patients of the sample; {proposal.clue}")
    for example in proposal.examples:
        print(f"  - {show.printable(example)}")
    print("[y]es, [n]o, [s]kip, [u]ndo, next [c]oncept, [q]uit: ", end="", flush=True)
    while (key := typer.getchar().lower() or "q") not in _KEYS:  # nothing is read from a closed terminal
        pass
    print(f"{_KEYS[key]}\n")
    return _KEYS[key]

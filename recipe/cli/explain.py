"""`recipe explain`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import Json, MovedSite, RunFolder

if TYPE_CHECKING:
    from recipe.api.explain import Reason, ValueReason

_MOST_MENTIONS = 5
_MOST_CANDIDATES = 3
_CHANGED = "(the note has changed since the run)"
_SOURCES = {"text": "the notes", "table": "the table", "both": "the notes and the table", "review": "a reviewer"}


def explain(
    folder: RunFolder,
    person: Annotated[str, typer.Argument(help="A person_id.")],
    site: MovedSite = None,
    json: Json = False,
) -> None:
    """Show why a patient meets each criterion, or has each value."""
    found = recipe.explain(folder, person, site=site)
    if json:
        show.as_json(found.to_dict())
        return
    for reason in found.criteria:
        _show(reason, "")
        print()
    for value in found.variables:
        print("\n  ".join(map(show.printable, _value_lines(value))), end="\n\n")


def _value_lines(reason: ValueReason) -> Iterator[str]:
    origin = f" (from {_SOURCES[reason.source]})" if reason.source else ""
    yield f"{reason.variable}: {reason.value or 'no value'}{origin}"
    if reason.text_value:
        reader = "the model" if reason.is_learned else "the rules"
        yield f"{'inferred' if reason.inferred else 'read'} by {reader}: {reason.text_value}"
    if reason.evidence:
        yield f"note {reason.evidence.note_id}: {reason.evidence.sentence or _CHANGED}"
    if likeliest := list(reason.candidates.items())[:_MOST_CANDIDATES]:
        yield "likeliest: " + ", ".join(f"{value} ({probability:.3f})" for value, probability in likeliest)


def _show(reason: Reason, indent: str) -> None:
    details = [
        reason.rule,
        *{"table": ["from the tables"], "both": ["from the notes and tables"]}.get(reason.source, []),
    ]
    details += [f"confidence {reason.confidence:.2f}"] if reason.confidence is not None else []
    print(f"{indent}{reason.criterion}: {reason.status} ({'; '.join(details)})")
    for mention in reason.mentions[:_MOST_MENTIONS]:
        facts = [f"note {mention.note_id}", mention.date, None if mention.value is None else f"value {mention.value:g}"]
        facts.append("a misspelling learned at this site" if mention.by_misspelling else None)
        facts.append(mention.set_aside and f"set aside: {mention.set_aside}")
        line = f"{', '.join(filter(None, facts))}: {mention.sentence or _CHANGED}"
        print(f"{indent}  {'-' if mention.set_aside else '+'} {show.printable(line)}")
    if more := len(reason.mentions[_MOST_MENTIONS:]):
        print(f"{indent}  and {more:,} more, which --json lists")
    for part in reason.parts:
        _show(part, indent + "  ")

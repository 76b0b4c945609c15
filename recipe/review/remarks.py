"""What reviewers have said of a patient, for `recipe explain`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipe.core.explanation import Reason
from recipe.core.run import Run
from recipe.kinds.kind import Kind
from recipe.review.verdicts import Verdict, said_in

_NOT_APPLIED = {
    "definition": "the question has changed since",
    "notes": "the notes have changed since",
    "tables": "the site's tables say otherwise",
}


def with_review(reasons: list[Reason], person_id: str, run: Run, kind: Kind[Any]) -> list[Reason]:
    found = [(key, verdict) for key, verdict in sorted(said_in(run, kind).items()) if key[0] == person_id]

    def remarked(reason: Reason) -> Reason:
        own = (_in_words(date, verdict, run) for (_, name, date), verdict in found if name == reason.question)
        remarks = [] if reason.is_told_elsewhere else ["; ".join(words) for words in own]
        return replace(reason, remarks=[*reason.remarks, *remarks], parts=list(map(remarked, reason.parts)))

    return list(map(remarked, reasons))


def _in_words(date: str, verdict: Verdict, run: Run) -> Iterator[str]:
    answer = verdict.answer
    about = f" of {date}" if date else ""
    yield f"{answer.reviewer} answered {verdict.value}{about}, on {answer.time[:10]}"
    if verdict.change:
        yield f"it is not applied, as {_NOT_APPLIED[verdict.change]}"
    elif not answer.is_in(run):
        yield "the next run applies it"
    for other in verdict.dissent:
        yield f"{other.answer.reviewer} answered {other.value}"

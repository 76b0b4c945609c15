"""Reviewers' answers: adding them, listing them, and which of them count."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from recipe.core.question import YES
from recipe.review.store import has_store, transaction

Key = tuple[str, str, str]
"""A patient, a name, and the date in question, which is empty for criteria and variables."""

IS_SCORING = "(md5('review:' || person_id) < '8')"


def is_scoring(person_id: str) -> bool:
    """Half of the patients are kept for scoring, and no answer about them is ever trained on."""
    return hashlib.md5(f"review:{person_id}".encode(), usedforsecurity=False).hexdigest() < "8"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class ReviewAnswer:
    person_id: str
    name: str
    candidate: str  # an ISO date; empty for criteria and variables
    value: str | None  # yes or no for a date, or else a status or a value; None is a skip
    reviewer: str
    queue: str = "patient"  # score, train or agree; anything else is a correction, and never enters a score
    instead: str | None = None  # with no: the right date
    start: int | None = None  # in the first of the notes
    end: int | None = None
    time: str = field(default_factory=_now)
    note_ids: tuple[str, ...] = ()  # what it rests on; it goes when one of them does

    @property
    def key(self) -> Key:
        return self.person_id, self.name, self.candidate


def add_answers(folder: Path, answers: Iterable[ReviewAnswer]) -> None:
    """All are on disk when this returns. Each replaces its reviewer's earlier one in that queue; a skip never does."""
    with transaction(folder, write=True) as db:
        for answer in answers:
            db.execute(
                f"INSERT OR {'IGNORE' if answer.value is None else 'REPLACE'} INTO answers VALUES (NULL{', ?' * 11})",
                (*astuple(answer)[:-1], json.dumps(answer.note_ids)),
            )


def list_answers(folder: Path) -> list[ReviewAnswer]:
    """Oldest first, skips included."""
    if not has_store(folder):
        return []
    with transaction(folder) as db:
        rows = db.execute("SELECT * FROM answers ORDER BY number").fetchall()
    return [ReviewAnswer(*row[1:-1], note_ids=tuple(json.loads(row[-1]))) for row in rows]  # type: ignore[misc]


def remove_answer(folder: Path, answer: ReviewAnswer) -> None:
    with transaction(folder, write=True) as db:
        db.execute(
            "DELETE FROM answers WHERE (person_id, name, candidate, reviewer, queue) = (?, ?, ?, ?, ?)",
            (*answer.key, answer.reviewer, answer.queue),
        )


def latest_values(answers: Iterable[ReviewAnswer]) -> dict[Key, str]:
    """The last word on each question. A second opinion only measures agreement."""
    values = {}
    for answer in answers:
        if answer.value is not None and answer.queue != "agree":
            values[answer.key] = answer.value
            if answer.instead:
                values[answer.person_id, answer.name, answer.instead] = YES
    return values


def blind_values(answers: Iterable[ReviewAnswer]) -> dict[Key, list[str]]:
    """For each question of the scoring sample, one value from each reviewer, the first reviewer's first."""
    values: dict[Key, dict[str, str]] = {}
    for answer in answers:
        if answer.value is not None and answer.queue in ("score", "agree"):
            values.setdefault(answer.key, {})[answer.reviewer] = answer.value
    return {key: list(own.values()) for key, own in values.items()}

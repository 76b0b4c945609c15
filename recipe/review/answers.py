"""The log of reviewers' answers. `verdicts.py` says which of them hold."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Row
from typing import Any, Final, NamedTuple

from recipe.core.run import Run
from recipe.review.store import has_store, transaction

Key = tuple[str, str, str]
"""A patient, a name, and the date in question, which is empty for criteria and variables."""

SCORE: Final = "score"  # a blind answer, for the scores
TRAIN: Final = "train"  # a correction, given in the training queue
AGREE: Final = "agree"  # a blind second opinion, only for the agreement
WITHDRAWN: Final = "withdrawn"  # no answer: it takes back those before it. Any other queue holds corrections

IS_SCORING = "(md5('review:' || person_id) < '8')"


def is_scoring(person_id: str) -> bool:
    """Half of the patients are kept for scoring, and no answer about them is ever trained on."""
    return hashlib.md5(f"review:{person_id}".encode(), usedforsecurity=False).hexdigest() < "8"


def as_logged(moment: datetime) -> str:
    """Fine enough to tell which of two stores has a reviewer's last action."""
    return moment.isoformat(timespec="milliseconds")


def now() -> str:
    return as_logged(datetime.now(UTC))


class Basis(NamedTuple):
    """What a reviewer had before her."""

    definition: str  # a hash of what the question meant
    notes: dict[str, str]  # each note of the patient, with the start of its hash
    table: str | None  # the answer of the site's tables, if they gave one and she was shown it


@dataclass(frozen=True)
class ReviewAnswer:
    person_id: str
    name: str
    candidate: str  # an ISO date; empty for criteria and variables
    value: str | None  # yes or no for a date, or else a status or a value; None is a skip or a withdrawal
    reviewer: str
    queue: str = "patient"
    instead: str | None = None  # the right date: another one with no, and a more precise one with yes
    start: int | None = None  # in the first of the notes
    end: int | None = None
    time: str = field(default_factory=now)
    note_ids: tuple[str, ...] = ()  # those that she was shown; it goes when one of them does
    basis: Basis | None = None  # None until `adopt` gives it that of the folder's run
    number: int = 0  # in the log
    action: int = 0  # the same for the answers that were given together

    @property
    def key(self) -> Key:
        return self.person_id, self.name, self.candidate

    @property
    def is_blind(self) -> bool:
        return self.queue in (SCORE, AGREE)

    @property
    def is_skip(self) -> bool:
        return self.value is None and self.queue != WITHDRAWN

    def is_in(self, run: Run) -> bool:
        """Whether that run was made after it. One of release 0.1.0 does not tell, and is taken to be."""
        review = run.manifest.get("review", {"last_answer": 0})
        return bool(self.number <= review.get("last_answer", self.number))


def add_answers(folder: Path, answers: Iterable[ReviewAnswer]) -> None:
    """As one action. All are on disk when this returns, and the earlier ones stay in the log."""
    with transaction(folder, write=True) as db:
        [action] = db.execute("SELECT coalesce(max(action), 0) + 1 FROM answers").fetchone()
        for answer in answers:
            as_json = {"note_ids": json.dumps(answer.note_ids), "basis": answer.basis and json.dumps(answer.basis)}
            db.execute(_ADD, vars(answer) | as_json | {"action": action})


def list_answers(folder: Path) -> list[ReviewAnswer]:
    """Oldest first, with the skips, the withdrawals and the answers that were since changed."""
    if not has_store(folder):
        return []
    with transaction(folder) as db:
        db.row_factory = Row
        return list(map(_read, db.execute("SELECT * FROM answers ORDER BY number")))


def undo_last(folder: Path, reviewer: str) -> list[ReviewAnswer]:
    """Erases the last thing that this reviewer did, wherever it was, and gives it. What it replaced holds again."""
    with transaction(folder, write=True) as db:
        db.row_factory = Row
        return list(map(_read, db.execute(_UNDO, {"reviewer": reviewer}).fetchall()))


def adopt(folder: Path, basis_of: Callable[[ReviewAnswer], Basis | None]) -> None:
    """Gives a basis to the answers that have none, such as those of format 1."""
    bases = [(basis_of(answer), answer.number) for answer in list_answers(folder) if answer.basis is None]
    if rows := [(json.dumps(basis), number) for basis, number in bases if basis]:
        with transaction(folder, write=True) as db:
            db.executemany("UPDATE answers SET basis = ? WHERE number = ?", rows)


def _read(row: Row) -> ReviewAnswer:
    fields: dict[str, Any] = {"action": row["number"], "basis": None} | dict(row)  # format 1 has neither
    fields["note_ids"] = tuple(json.loads(fields["note_ids"]))
    fields["basis"] = fields["basis"] and Basis(*json.loads(fields["basis"]))
    return ReviewAnswer(**fields)


_ADD = """
INSERT INTO answers VALUES (
    NULL, :person_id, :name, :candidate, :value, :reviewer, :queue, :instead, :start, :end, :time, :note_ids,
    :action, :basis)"""

_UNDO = """
DELETE FROM answers WHERE action = (SELECT max(action) FROM answers WHERE reviewer = :reviewer) RETURNING *"""

"""The log of reviewers' decisions on synonyms."""

from dataclasses import dataclass, field
from pathlib import Path

from recipe.review.answers import now
from recipe.review.store import has_store, transaction


@dataclass(frozen=True)
class Decision:
    concept: str
    synonym_of: str
    term: str
    value: str | None  # yes or no; None is a skip
    reviewer: str
    time: str = field(default_factory=now)
    number: int = 0

    @property
    def id(self) -> str:
        return f"{self.synonym_of}|{self.term}"


def add_decision(folder: Path, decision: Decision) -> None:
    with transaction(folder, write=True) as db:
        db.execute(_ADD, vars(decision))


def erase_decision(folder: Path, decision: Decision) -> None:
    with transaction(folder, write=True) as db:
        db.execute("DELETE FROM synonyms WHERE number = ?", [decision.number])


def list_decisions(folder: Path) -> list[Decision]:
    """Oldest first. Format 1 has none."""
    if not has_store(folder):
        return []
    with transaction(folder) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'synonyms'").fetchone():
            return []
        return [Decision(*row) for row in db.execute("SELECT * FROM synonyms ORDER BY number")]


_ADD = "INSERT INTO synonyms VALUES (:concept, :synonym_of, :term, :value, :reviewer, :time, NULL)"

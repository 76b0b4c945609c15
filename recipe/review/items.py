"""What the page shows. Passages come already cut, so that the page never counts characters."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from recipe.core.question import Typed

Queue = Literal["score", "train", "agree"]
"""A random sample for scoring; doubtful and suspect cases; and another reviewer's scoring items, again."""


class Suggestion(NamedTuple):
    """What a reviewer is told in the training queue."""

    value: str | None = None  # the model's answer
    inferred: bool = False  # it is worked out, and not written
    known: str | None = None  # the site's table has this other value


@dataclass(frozen=True)
class Passage:
    note_id: str
    note_date: str | None
    start: int
    end: int
    before: str
    mention: str
    after: str


@dataclass(frozen=True)
class Item:
    """For event dates: is `candidate` a date of this event? For the other tasks: what is the patient's value?"""

    id: str
    queue: Queue
    person_id: str
    name: str
    description: str
    candidate: str | None
    choices: list[str]  # one key each: yes and no; met, not met and unknown; or a variable's values and "not stated"
    typed: Typed | None  # what else the reviewer may type
    suggestion: str | None  # the model's answer; only in the training queue
    passages: list[Passage]
    inferred: bool = False  # these two go with the suggestion
    known: str | None = None


@dataclass(frozen=True)
class Finding:
    """A row of the patient view."""

    name: str
    value: str | None
    source: str
    confidence: float | None
    passage: Passage | None
    correction: str | None
    inferred: bool = False  # the passage does not write the value
    contradiction: str | None = None  # the passage's value, where the table's differs

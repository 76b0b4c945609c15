"""What the page shows. Passages come already cut, so that the page never counts characters."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from recipe.core.question import Typed
from recipe.review.present import Change
from recipe.review.verdicts import Opinion, Verdict

Queue = Literal["score", "train", "agree"]
"""A random sample for scoring; the cases that teach or correct most; and another reviewer's scoring items, again."""


class Suggestion(NamedTuple):
    """What a reviewer is told in the training queue."""

    value: str | None = None  # the model's answer
    inferred: bool = False  # it is worked out, and not written
    known: str | None = None  # the answer of the site's tables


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
class Said:
    """Who answered what, and when."""

    value: str
    reviewer: str
    time: str
    change: Change | None  # why it no longer applies

    @classmethod
    def of(cls, opinion: Opinion | Verdict) -> Self:
        return cls(opinion.value, opinion.answer.reviewer, opinion.answer.time, opinion.change)


@dataclass(frozen=True)
class Item:
    """For event dates: is `candidate` a date of this event? For the other tasks: what is the patient's value?"""

    id: str
    queue: Queue
    person_id: str
    name: str
    candidate: str | None
    choices: list[str]  # one key each: yes and no; met, not met and unknown; or a variable's values and "not stated"
    typed: Typed | None  # what else the reviewer may type
    passages: list[Passage]
    suggestion: str | None = None  # these three are a Suggestion, which a blind queue lacks
    inferred: bool = False
    known: str | None = None
    answer: str | None = None  # her own, when she looks back
    is_skipped: bool = False
    change: Change | None = None  # why it is asked again
    earlier: Said | None = None  # the answer that no longer applies, which a blind queue does not show


@dataclass(frozen=True)
class Conflict:
    """Another value that the notes give."""

    value: str
    passage: Passage | None
    inferred: bool


@dataclass(frozen=True)
class Finding:
    """A row of the patient view: the program's answer, and what reviewers made of it."""

    name: str
    value: str | None = None
    source: str | None = None
    confidence: float | None = None
    passage: Passage | None = None
    inferred: bool = False  # the passage does not write the value
    conflicts: list[Conflict] = field(default_factory=list)
    candidate: str = ""  # the date that an answer would be about
    review: Said | None = None  # on a date, its value is yes or no
    dissent: list[Said] = field(default_factory=list)
    is_in_results: bool = True  # false while the review waits for the next run
    followed: str | None = None  # what the results have instead, because of a correction to something else

    @property
    def correction(self) -> str | None:
        return self.review.value if self.review and not self.review.change else None

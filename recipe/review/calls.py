"""What the page may ask of a review, and in what shape."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, Field, StringConstraints

from recipe.review.items import Queue
from recipe.review.refusal import Refusal
from recipe.review.review import Review
from recipe.review.reviewers import LONGEST_NAME
from recipe.review.session import Session

F = TypeVar("F", bound=Callable[..., object])
CALLS: dict[str, tuple[type[BaseModel], Callable[[Review, Any], object]]] = {}


def _call(function: F) -> F:
    CALLS[function.__name__] = get_type_hints(function)["call"], function
    return function


class Unsigned(BaseModel):
    pass


class Call(BaseModel):
    reviewer: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]


class _Renewal(Call):
    runs_again: bool


class _Patients(Call):
    statuses: list[str] = Field(max_length=10)
    offset: int = Field(0, ge=0, lt=2**31)


class _Span(BaseModel):
    note_id: str
    start: int
    end: int


class _Patient(Call):
    person_id: str
    spans: list[_Span] = []


class _InRecipe(Call):
    edition: str  # of the run that she has on screen
    recipe: str

    def session(self, review: Review) -> Session:
        """An answer rests on what she saw, so one that was given on an earlier run is refused."""
        desk = review.desk
        if self.edition != desk.edition:
            raise Refusal("newer_run")
        return desk.session(self.recipe)


class _InQueue(_InRecipe):
    queue: Queue | Literal["synonyms"]


class _Item(_InQueue):
    id: str


class _Answer(_Item):
    value: str | None


class _Question(_InRecipe):
    person_id: str
    name: str


class _Typed(_Question):
    value: str


class _Correction(_Question):
    value: str | None
    instead_of: str | None = None


class _Withdrawal(_Question):
    candidate: str


@_call
def info(review: Review, call: Unsigned) -> object:
    return review.info()


@_call
def status(review: Review, call: Unsigned) -> object:
    return review.status()


@_call
def sign(review: Review, call: Call) -> str:
    return review.sign(call.reviewer)


@_call
def renew(review: Review, call: _Renewal) -> None:
    review.renew(call.runs_again)


@_call
def undo(review: Review, call: Call) -> object:
    return review.undo(call.reviewer)


@_call
def next_item(review: Review, call: _InQueue) -> object:
    if call.queue == "synonyms":
        return review.proposals.next(call.reviewer, call.session(review).kind.answerable)
    found = call.session(review).next(call.queue, call.reviewer)
    return found and asdict(found)


@_call
def history(review: Review, call: _InQueue) -> list[str]:
    if call.queue == "synonyms":
        return review.proposals.history(call.reviewer)
    return call.session(review).history(call.queue, call.reviewer)


@_call
def item(review: Review, call: _Item) -> object:
    if call.queue == "synonyms":
        return review.proposals.item(call.id, call.reviewer)
    return asdict(call.session(review).item(call.id, call.reviewer))


@_call
def answer(review: Review, call: _Answer) -> str | None:
    queue = review.proposals if call.queue == "synonyms" else call.session(review)
    return queue.answer(call.id, call.reviewer, call.value)


@_call
def progress(review: Review, call: _InQueue) -> object:
    if call.queue == "synonyms":
        return review.proposals.decided()
    return call.session(review).progress(call.reviewer)


@_call
def patients(review: Review, call: _Patients) -> object:
    return review.desk.patients(call.statuses, call.offset)


@_call
def patient(review: Review, call: _Patient) -> object:
    return review.desk.patient(call.person_id)


@_call
def notes(review: Review, call: _Patient) -> object:
    return [_cut(note, call.spans) for note in review.desk.roster.records.notes(call.person_id)]


@_call
def read(review: Review, call: _Typed) -> str:
    return call.session(review).read(call.person_id, call.name, call.value)


@_call
def correct(review: Review, call: _Correction) -> None:
    call.session(review).correct(call.person_id, call.name, call.value, call.reviewer, call.instead_of)


@_call
def withdraw(review: Review, call: _Withdrawal) -> None:
    call.session(review).withdraw((call.person_id, call.name, call.candidate), call.reviewer)


def _cut(note: dict[str, Any], spans: list[_Span]) -> dict[str, Any]:
    """Plain and highlighted parts, in turn. Offsets are code points, which a browser does not count."""
    text, parts, done = note["text"], [], 0
    for start, end in sorted((span.start, span.end) for span in spans if span.note_id == note["note_id"]):
        if end > (start := max(start, done)):
            parts += [text[done:start], text[start:end]]
            done = end
    return {"note_id": note["note_id"], "note_date": note["note_date"], "parts": [*parts, text[done:]]}

"""From a reply to votes. The teacher is believed only where it quotes the notes."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from recipe.core.question import NOT_STATED, Question
from recipe.supervise.teacher.passages import Passage
from recipe.supervise.teacher.prompt import LONGEST_QUOTE

Outcome = Literal["quoted", "absent", "undecided", "misquoted", "unreadable"]
"""The first two give votes: with a quote that is in the notes, or because the notes do not speak of it."""

_ABSENT_FROM_A_PART = 0.5  # the weight of "nothing here" from a teacher who saw only some of the notes
_FEWEST_SIGNS = 2  # letters and digits of a quote


class Place(NamedTuple):
    note_id: str
    start: int
    end: int


class Vote(NamedTuple):
    value: str
    label: bool = True
    weight: float = 1
    mention: Place | None = None  # without one, it is about the patient
    quote: Place | None = None


class Verdict(NamedTuple):
    outcome: Outcome
    votes: list[Vote]


class _Finding(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    quote: str
    value: str


class _Findings(BaseModel):
    findings: list[_Finding]


def judge(reply: str, question: Question, passages: Sequence[Passage], is_whole_record: bool) -> Verdict:
    """A reply that is not of the schema raises a ValidationError, which quotes it and must never be shown."""
    if question.many:
        return _judge_many(_Findings.model_validate_json(reply).findings, passages)
    finding = _Finding.model_validate_json(reply)
    try:
        value = question.read_cell(finding.value.strip())
    except ValueError:
        return Verdict("unreadable", [])
    if value is None or value == NOT_STATED:
        return Verdict("undecided", [])
    if value == question.nothing and not finding.quote.strip():
        return Verdict("absent", [Vote(value, weight=1 if is_whole_record else _ABSENT_FROM_A_PART)])
    if quote := find_quote(finding.quote, passages):
        return Verdict("quoted", [Vote(value, quote=quote)])
    return Verdict("misquoted", [])


def _judge_many(findings: Sequence[_Finding], passages: Sequence[Passage]) -> Verdict:
    """A yes or a no for each mention that was shown. One invented quote voids the noes, which have no quote."""
    shown = [
        (Place(passage.note.note_id, start, end), value)
        for passage in passages
        for start, end, value in passage.candidates
    ]
    quotes = {finding.value: quote for finding in findings if (quote := find_quote(finding.quote, passages))}
    named = {finding.value for finding in findings}
    if not named <= {value for _, value in shown}:
        return Verdict("unreadable", [])
    votes = [Vote(value, mention=place, quote=quotes[value]) for place, value in shown if value in quotes]
    if named == quotes.keys():
        votes += [Vote(value, label=False, mention=place) for place, value in shown if value not in named]
    return Verdict("quoted" if quotes else "misquoted" if named else "absent", votes)


def find_quote(quote: str, passages: Sequence[Passage]) -> Place | None:
    """Where it first stands, whatever its spaces and letter case."""
    signs = "".join(quote.split())
    if sum(map(str.isalnum, signs)) < _FEWEST_SIGNS or len(signs) > 5 * LONGEST_QUOTE:
        return None
    pattern = re.compile(r"\s*".join(map(re.escape, signs)), re.IGNORECASE)
    for passage in passages:
        if match := pattern.search(passage.note.text, passage.start, passage.end):
            return Place(passage.note.note_id, *match.span())
    return None

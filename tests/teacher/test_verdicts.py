"""Which replies become votes."""

import json

import pytest

from recipe.core.question import NO, YES, Question
from recipe.kinds.variables.questions import question_about
from recipe.kinds.variables.variable import Variable
from recipe.supervise.teacher.passages import Candidate, Note, Passage
from recipe.supervise.teacher.verdict import judge

TEXT = "No stroke.\nTumeur  de\n2,5 cm. Biopsy 3/4/20, seen 5/6/20."
NOTE = Note("n", None, TEXT, [Candidate(37, 43, "2020-03-04"), Candidate(50, 56, "2020-05-06")])
STROKE = Question("stroke", ("met", "not met", "unknown"), nothing="not met", unknown="unknown")
SIZE = question_about("size", Variable(type="number", unit="mm"), "fr")
BIOPSY = Question("biopsy", (YES, NO), nothing=NO, typed="date", many=True)


def verdict(question, reply, is_whole_record=True):
    return judge(json.dumps(reply), question, [Passage(NOTE, 0, len(TEXT))], is_whole_record)


@pytest.mark.parametrize(
    ("question", "quote", "value", "outcome", "voted"),
    [
        (STROKE, "no STROKE", "not met", "quoted", ["not met"]),
        (STROKE, "", "not met", "absent", ["not met"]),
        (STROKE, "denies stroke", "not met", "misquoted", []),
        (STROKE, "", "met", "misquoted", []),
        (STROKE, ". T", "met", "misquoted", []),
        (STROKE, "No str.ke", "met", "misquoted", []),
        (STROKE, "No stroke", "unknown", "undecided", []),
        (STROKE, "No stroke", "perhaps", "unreadable", []),
        (SIZE, "tumeur de 2,5cm", "2,5 cm", "quoted", ["25"]),
        (SIZE, "tumeur de 2.5 cm", "2,5 cm", "misquoted", []),
        (SIZE, "2,5 cm", 25, "quoted", ["25"]),
        (SIZE, "", "not stated", "undecided", []),
    ],
)
def test_a_vote_needs_its_quote_unless_there_is_nothing_to_quote(question, quote, value, outcome, voted):
    given = verdict(question, {"quote": quote, "value": value})
    assert (given.outcome, [vote.value for vote in given.votes]) == (outcome, voted)


def test_an_absence_from_a_part_of_the_record_weighs_half():
    [vote] = verdict(STROKE, {"quote": "", "value": "not met"}, is_whole_record=False).votes
    assert vote.weight == 0.5


@pytest.mark.parametrize(
    ("findings", "outcome", "labels"),
    [
        ([("Biopsy 3/4/20", "2020-03-04")], "quoted", {37: True, 50: False}),
        ([], "absent", {37: False, 50: False}),
        ([("Biopsy done", "2020-03-04")], "misquoted", {}),
        ([("Biopsy 3/4/20", "2020-03-04"), ("Biopsy again", "2020-05-06")], "quoted", {37: True}),
        ([("Biopsy 3/4/20", "2020-04-03")], "unreadable", {}),
    ],
)
def test_dates_get_a_yes_or_a_no_each(findings, outcome, labels):
    given = verdict(BIOPSY, {"findings": [{"quote": quote, "value": value} for quote, value in findings]})
    assert (given.outcome, {vote.mention.start: vote.label for vote in given.votes}) == (outcome, labels)

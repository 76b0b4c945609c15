"""Which answer holds. The page, a run, the scores and an explanation all go by this.

1. An answer applies while its question, the notes that bear on it and the site's tables are as its reviewer saw them.
2. Of those that apply, a correction wins over a blind answer, and a later one over an earlier.
3. A second opinion never holds, and a withdrawal takes back all that came before it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from recipe.core.question import YES
from recipe.core.run import Run
from recipe.kinds.kind import Kind
from recipe.review.answers import AGREE, SCORE, WITHDRAWN, Key, ReviewAnswer, list_answers
from recipe.review.present import Change, Present


class Opinion(NamedTuple):
    """What an answer says of one key. One that gives another date `instead` says yes of that date too."""

    value: str
    answer: ReviewAnswer
    change: Change | None


@dataclass(frozen=True)
class Verdict:
    value: str
    answer: ReviewAnswer
    change: Change | None  # if no answer applies, why this one, which would have held, does not
    dissent: tuple[Opinion, ...]  # the other reviewers who, of the same notes, say something else

    @property
    def holds(self) -> bool:
        return self.change is None


def verdicts(answers: Iterable[ReviewAnswer], present: Present) -> dict[Key, Verdict]:
    """On each question of the run that someone has answered."""
    found = {}
    for key, opinions in _opinions(answers, present).items():
        if eligible := [opinion for opinion in opinions if opinion.answer.queue != AGREE]:
            winner = max(eligible, key=lambda one: (one.change is None, not one.answer.is_blind, one.answer.number))
            found[key] = Verdict(*winner, dissent=tuple(_dissent(winner, opinions)))
    return found


def holding(answers: Iterable[ReviewAnswer], present: Present) -> dict[Key, Verdict]:
    return {key: verdict for key, verdict in verdicts(answers, present).items() if verdict.holds}


def said_in(run: Run, kind: Kind[Any]) -> dict[Key, Verdict]:
    """The verdicts of a finished run's review, those that no longer hold included."""
    answers = list_answers(run.folder)
    return verdicts(answers, Present.of_run(run, kind, list({answer.person_id for answer in answers})))


def blind_values(answers: Iterable[ReviewAnswer], present: Present, of: str | None = None) -> dict[Key, list[str]]:
    """For each question of the scoring sample, the value that is scored, then the other reviewers' blind ones.

    It is the last word of whoever was asked first. The scores are of the notes alone, so the tables have no say.
    With `of`, only the questions that this reviewer has answered.
    """
    values: dict[Key, dict[str, str]] = defaultdict(dict)
    for answer in sorted(answers, key=lambda answer: answer.queue != SCORE):
        is_read = answer.is_blind and present.has(answer) and (answer.queue == SCORE or answer.key in values)
        if is_read and answer.value and present.change_since(answer) in (None, "tables"):
            values[answer.key][answer.reviewer] = answer.value
    return {key: list(own.values()) for key, own in values.items() if of is None or of in own}


def _opinions(answers: Iterable[ReviewAnswer], present: Present) -> dict[Key, list[Opinion]]:
    """Each reviewer's last word in each queue, oldest first."""
    last_words: dict[tuple[Key, str, str], ReviewAnswer] = {}
    withdrawn_at: dict[Key, int] = {}
    for answer in filter(present.has, answers):
        if answer.queue == WITHDRAWN:
            withdrawn_at[answer.key] = answer.number
        elif answer.value is not None:
            last_words[answer.key, answer.reviewer, answer.queue] = answer
    opinions: dict[Key, list[Opinion]] = defaultdict(list)
    for answer in sorted(last_words.values(), key=lambda answer: answer.number):
        said = {answer.key: str(answer.value)}
        if answer.instead:
            said[answer.person_id, answer.name, answer.instead] = YES
        for key, value in said.items():
            if answer.number > max(withdrawn_at.get(key, -1), withdrawn_at.get(answer.key, -1)):
                opinions[key].append(Opinion(value, answer, present.change_since(answer)))
    return opinions


def _dissent(winner: Opinion, opinions: Sequence[Opinion]) -> Iterator[Opinion]:
    last_words = {opinion.answer.reviewer: opinion for opinion in opinions if opinion.change in (None, "tables")}
    for reviewer, opinion in last_words.items():
        if reviewer != winner.answer.reviewer and opinion.value != winner.value:
            yield opinion

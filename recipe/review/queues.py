"""Which case each reviewer is asked next, and those that she can look back at."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from recipe.review.answers import AGREE, SCORE, TRAIN, Key, ReviewAnswer
from recipe.review.items import Queue
from recipe.review.lessons import Lessons
from recipe.review.present import Present
from recipe.review.sample import Sample
from recipe.review.verdicts import blind_values, verdicts

_PAUSE = 20  # answers, after which a skipped case comes back


@dataclass
class Queues:
    sample: Sample
    lessons: Lessons
    present: Present
    _shown: dict[tuple[Queue, str], Key] = field(default_factory=dict)

    def open(self, queue: Queue, reviewer: str, answers: Sequence[ReviewAnswer]) -> list[Key]:
        """The cases that she could be asked, in order."""
        scored = blind_values(answers, self.present)
        if queue == SCORE:
            return [key for key in self.sample.to_ask if key not in scored]
        if queue == AGREE:
            hers = blind_values(answers, self.present, of=reviewer)
            return [key for key in scored if key in self.sample.draws and key not in hers]
        found = verdicts(answers, self.present)
        asked_blind = set(self.sample.to_ask).difference(scored)
        # An outdated blind answer is asked again blind. Shown the model's answer first, she could not be scored.
        outdated = [
            key
            for key, verdict in found.items()
            if not verdict.holds and not (verdict.answer.is_blind and key in asked_blind)
        ]
        return [*outdated, *self.lessons.in_order(answers, closed=found)]

    def in_turn(self, queue: Queue, reviewer: str, answers: Sequence[ReviewAnswer]) -> Iterator[Key]:
        """What she has on screen, then what nobody else has, and last what she has put off."""
        keys = self.open(queue, reviewer, answers)
        put_off = _put_off(own_answers(answers, queue, reviewer))
        shown = self._shown.pop((queue, reviewer), None)
        taken = {*put_off, *self._shown.values()}
        if shown in keys and shown and shown not in put_off:
            yield shown
        yield from (key for key in keys if key not in taken)
        yield from (key for key in keys if key in taken and key not in put_off)
        yield from filter(set(keys).__contains__, put_off)

    def show(self, queue: Queue, reviewer: str, key: Key) -> None:
        self._shown[queue, reviewer] = key

    def has(self, queue: Queue, key: Key) -> bool:
        """The training queue takes a correction of anything, as the patient view does."""
        return queue == TRAIN or key in self.sample.draws


def own_answers(answers: Sequence[ReviewAnswer], queue: Queue, reviewer: str) -> list[ReviewAnswer]:
    return [answer for answer in answers if (answer.queue, answer.reviewer) == (queue, reviewer)]


def _put_off(hers: Sequence[ReviewAnswer]) -> dict[Key, None]:
    """Her recent skips, and those that she has repeated, the oldest first."""
    skips = Counter(answer.key for answer in hers if answer.value is None)
    met, put_off = set(), []
    answers_since = 0
    for answer in reversed(hers):
        is_last_word = answer.key not in met
        met.add(answer.key)
        if answer.value is not None:
            answers_since += 1
        elif is_last_word and (answers_since < _PAUSE or skips[answer.key] > 1):
            put_off.append(answer.key)
    return dict.fromkeys(reversed(put_off))

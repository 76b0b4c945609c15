"""Sets a run's answers beside gold's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from recipe.core.question import NOT_STATED, Question
from recipe.evaluation.gold import refuse_clashes
from recipe.evaluation.scoring import Row, Score, score_rows
from recipe_adapters.gold import Answer

WRONG = "wrong"
MISSED = "missed"


class Disagreement(NamedTuple):
    person_id: str
    question: str
    gold: str | None
    found: str | None
    note_id: str | None = None
    start: int | None = None
    end: int | None = None
    mistake: str = WRONG
    why: str | None = None  # a missed value was not given


class Judgement:
    """Only the patients and questions that gold knows count."""

    def __init__(self, questions: Mapping[str, Question], gold: Sequence[Answer], given: Iterable[Answer]) -> None:
        refuse_clashes(answer for answer in gold if not questions[answer.name].many)  # two ids may be one patient
        self._questions = questions
        self._truths: dict[tuple[str, str], set[str]] = defaultdict(set)
        for answer in gold:
            self._truths[answer.person_id, answer.name].update(filter(None, [answer.value]))
        self._given: dict[tuple[str, str], list[Answer]] = defaultdict(list)
        for answer in given:
            self._given[answer.person_id, answer.name].append(answer)

    def truths(self) -> list[Row]:
        without_value: list[Row] = [(*key, None) for key, values in self._truths.items() if not values]
        return [(*key, value) for key, values in self._truths.items() for value in values] + without_value

    def answers(self) -> list[Row]:
        """As they count."""
        return [(*key, counted) for key in self._truths for _, counted in self._counted(key)]

    def scores(self) -> dict[str, Score]:
        return score_rows(self._without_nothing(self.truths()), self._without_nothing(self.answers()))

    def disagreements(self) -> Iterator[Disagreement]:
        """The values that are wrong, and those of gold that the run does not give."""
        for key, truths in sorted(self._truths.items()):
            question = self._questions[key[1]]
            gold = "; ".join(sorted(truths)) or None
            for answer, counted in self._counted(key):
                if counted not in truths:
                    mistake = MISSED if counted in (question.nothing, NOT_STATED) else WRONG
                    yield Disagreement(*key, gold, answer.value, answer.note_id, answer.start, answer.end, mistake)
            if question.many:
                missed = truths - {answer.value for answer in self._given[key]}
                yield from (Disagreement(*key, value, None, mistake=MISSED) for value in sorted(missed))

    def _counted(self, key: tuple[str, str]) -> list[tuple[Answer, str | None]]:
        """Each answer of the program, with what it counts as."""
        question = self._questions[key[1]]
        given = sorted(self._given[key], key=lambda answer: answer.value or "")
        if question.many:
            return [(answer, answer.value) for answer in given]
        (truth,) = self._truths[key]
        if question.abstains and not given:
            return [(Answer(*key, None), NOT_STATED)]
        unanswered = Answer(*key, question.nothing if question.scores_nothing else None)
        answer = given[0] if given else unanswered
        return [(answer, question.counted(answer.value, truth))]

    def _without_nothing(self, rows: Sequence[Row]) -> Iterator[Row]:
        for person_id, name, value in rows:
            question = self._questions[name]
            is_nothing = value == question.nothing and not question.scores_nothing
            yield person_id, name, None if is_nothing or value == NOT_STATED else value

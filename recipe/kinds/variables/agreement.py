"""How well the values that a run gives agree with a registry's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from recipe.core.question import NOT_STATED, Question
from recipe.evaluation.scoring import ALL, Estimate, Row, Score, score_value
from recipe.evaluation.statistics import kappa, share

_TWO_VALUED = {"positive": "negative", "yes": "no"}


@dataclass(frozen=True)
class Agreement:
    """All but the extraction rate are among the values given."""

    gold: int
    given: int
    right: int
    extraction_rate: float
    agreement: Estimate | None
    kappa: float | None
    by_value: dict[str, Score]  # of `positive` or `yes` alone, if there are two values


def measure_agreement(
    questions: Mapping[str, Question], truths: Sequence[Row], answers: Sequence[Row], scores: dict[str, Score]
) -> dict[str, Agreement]:
    """For each variable, then for them all."""
    truth_of = {(person_id, name): value for person_id, name, value in truths}
    measured = {}
    for name in filter(scores.__contains__, questions):
        given = [row for row in answers if row[1] == name and row[2] != NOT_STATED]
        known = [(person_id, name, truth_of[person_id, name]) for person_id, _, _ in given]
        score = scores[name]
        measured[name] = replace(
            _counted(score),
            agreement=share(score.right, score.given) if given else None,
            kappa=kappa([row[2] for row in known], [row[2] for row in given]),
            by_value={
                value: _score_of(value, known, given) for value in _scored_values(questions[name], known + given)
            },
        )
    # A patient's values err together, so the interval of them all comes from resampling patients.
    total = scores[ALL]
    return measured | {ALL: replace(_counted(total), agreement=total.precision if total.given else None)}


def _counted(score: Score) -> Agreement:
    return Agreement(score.gold, score.given, score.right, score.given / score.gold, None, None, {})


def _scored_values(question: Question, rows: Sequence[Row]) -> list[str]:
    present = {value for _, _, value in rows}
    for main, opposite in _TWO_VALUED.items():
        if rows and set(question.choices) - {question.hedge, NOT_STATED} == {main, opposite}:
            return [main]
    unlisted = sorted(map(str, present.difference(question.choices))) if question.is_open else []
    return [value for value in (*question.choices, *unlisted) if value in present]


def _score_of(value: str, known: Sequence[Row], given: Sequence[Row]) -> Score:
    """With Wilson's intervals where they apply, since resampling finds no doubt in 5 right out of 5."""
    score = score_value(value, known, given)[ALL]
    if score.given:
        score = replace(score, precision=share(score.right, score.given))
    if score.gold:
        score = replace(score, recall=share(score.right, score.gold))
    return score

"""A run's accuracy, as the review's blind answers estimate it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from recipe.core.run import Run
from recipe.engine.workspace import temporary_workspace
from recipe.evaluation.estimates import ReviewerAgreement, SampleScores, agreement
from recipe.evaluation.minimums import Check
from recipe.kinds.registry import kind_of
from recipe.review.answers import SCORE, list_answers
from recipe.review.present import Present
from recipe.review.sample import UNMEASURED, read_sample
from recipe.review.units import load_units
from recipe.review.verdicts import blind_values
from recipe_adapters.errors import ConfigError, RecipeError


@dataclass(frozen=True)
class ReviewScores:
    task: str
    scores: dict[str, SampleScores]
    agreement: ReviewerAgreement | None
    skipped: int
    left_out: int  # answers that no longer apply, or whose patients the model has since learned from or the run lacks
    among_mentions: bool  # recall counts only the values that some mention offers
    unmeasured: dict[str, str] = field(default_factory=dict)  # the names that the scores leave out, and why
    checks: list[Check] = field(default_factory=list)  # one for each minimum of `fail_under`

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def score_review(run: Run) -> ReviewScores:
    answers = list_answers(run.folder)
    kind = kind_of(run)
    present = Present.of_run(run, kind, list({answer.person_id for answer in answers}))
    answered = {answer.key for answer in answers if answer.queue == SCORE and answer.value}
    if not answered:
        raise ConfigError(
            f"{run.folder} has no answer to score on. Give --gold, or answer the scoring queue of `recipe review`."
        )
    values = blind_values(answers, present)
    with temporary_workspace() as work:
        load_units(work, run, kind)
        sample = read_sample(work, run.folder, kind.questions)
    left_out = len(answered - (values.keys() & sample.draws.keys()))
    if left_out == len(answered):
        raise RecipeError(
            "No scoring answer applies: the model has learned from their patients, the run lacks them, or their "
            "notes or questions have changed. Answer more in `recipe review`."
        )
    skipped = {answer.key for answer in answers if answer.queue == SCORE} - answered
    scores = sample.scores({key: own[0] for key, own in values.items()})
    among_mentions = any(question.many for question in kind.questions.values())
    unmeasured = {name: UNMEASURED[why] for name, why in sample.unmeasured.items()}
    agreed = agreement(values.values())
    return ReviewScores(run.task, scores, agreed, len(skipped), left_out, among_mentions, unmeasured)

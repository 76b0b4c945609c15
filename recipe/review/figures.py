"""The program's accuracy, as the page shows it while she answers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from recipe.evaluation.estimates import agreement
from recipe.review.answers import ReviewAnswer
from recipe.review.present import Present
from recipe.review.sample import Sample
from recipe.review.verdicts import blind_values

BATCH = 10


def figures(answers: Sequence[ReviewAnswer], sample: Sample, present: Present) -> dict[str, Any]:
    """Of whole batches of blind answers: a figure that moved with each would tell what the hidden answer was."""
    blind = [answer for answer in answers if answer.is_blind and answer.value]
    values = blind_values(blind, present)
    has_questions_left = any(key not in values for key in sample.to_ask)
    has_opinions_left = any(len(own) == 1 for own in values.values())
    waiting = len(blind) % BATCH
    in_batches = blind_values(blind[: len(blind) - waiting], present)
    scores = sample.scores({key: own[0] for key, own in (in_batches if has_questions_left else values).items()})
    agreed = agreement((in_batches if has_opinions_left else values).values())
    return {
        "scores": {name: asdict(own) for name, own in scores.items()},
        "unmeasured": sample.unmeasured,
        "agreement": agreed and asdict(agreed),
        "next_update": BATCH - waiting if has_questions_left else None,
    }

"""How a model that a team has trained does on one member's own labelled patients. Nothing here is summed."""

import numpy as np

from recipe.evaluation.membership import Membership, membership
from recipe.kinds.variables.learning.decide import likeliest
from recipe.kinds.variables.learning.model import Judgement, judge
from recipe.kinds.variables.learning.records import ALL_FOLDS
from recipe.kinds.variables.learning.scorer import Taught
from recipe.kinds.variables.learning.train import Labels
from recipe.scorers.arrays import Floats, sums_by


def own_scores(taught: Taught) -> dict[str, dict[str, float]]:
    """By variable, how often the likeliest value is right for a patient that the weights have not seen."""
    scores = {}
    for judgement, labels in zip(taught.held_out, taught.labels, strict=True):
        is_right = (judgement.candidates.codes[likeliest(judgement)] == labels.codes)[labels.is_judged]
        if len(is_right):
            name = judgement.inputs.values.target.name
            scores[name] = {"patients": len(is_right), "federated": round(float(is_right.mean()), 4)}
    return scores


def membership_among(taught: Taught) -> Membership | None:
    """Each patient's loss under the model as it is applied, against that under the weights that have not seen them."""
    gathered = [judgement.inputs for judgement in taught.held_out]
    applied = judge([model.for_fold(ALL_FOLDS) for model in taught.models], gathered, taught.by_rules)
    return membership(_losses(applied, taught.labels), _losses(taught.held_out, taught.labels))


def _losses(judgements: list[Judgement], labels: list[Labels]) -> Floats:
    """Of each labelled patient: the mean over their variables."""
    losses, counts = [], []
    for judgement, known in zip(judgements, labels, strict=True):
        candidates = judgement.candidates
        is_label = candidates.codes == known.codes[candidates.owners]
        chances = sums_by(candidates.owners, judgement.probabilities * is_label, len(known.codes))
        counts.append(known.weights > 0)
        losses.append(-np.log(chances + 1e-4) * counts[-1])
    total = np.sum(counts, axis=0)
    return np.asarray(np.sum(losses, axis=0)[total > 0] / total[total > 0])

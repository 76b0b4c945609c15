"""The logistic regression over the base models' scores and the seeds' inputs, with its threshold."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from recipe.kinds.cohort.learning.criterion import Standard
from recipe.kinds.cohort.learning.features import Flags, Floats
from recipe.kinds.cohort.learning.model import Tensors

_HIGHEST_LOG_ODDS = 30.0


def fit_last_layer(
    scores: Floats, rule_inputs: Floats, met: Flags, weights: Floats, standard: Standard, recall: float | None
) -> tuple[Tensors, Flags]:
    """Also gives who reaches its threshold. The score is log-odds, or with seeds alone the log of a probability."""
    # Scores that nearly agree can get opposite weights by chance, which fails on an unusual note. So none is negative.
    is_used = np.ones(scores.shape[1], bool)
    while True:
        inputs = np.hstack([scores * is_used, rule_inputs])
        regression = LogisticRegression(max_iter=1000).fit(inputs, met, weights / weights.mean())
        of_text, of_rules = np.split(regression.coef_[0], [len(is_used)])
        if of_text.min() >= 0:
            break
        is_used[of_text.argmin()] = False

    score = regression.decision_function(inputs)
    bias = regression.intercept_[0]
    threshold = 0.0
    ceiling = _HIGHEST_LOG_ODDS
    if standard == "seeds":
        shift = _unlabelled_shift(score, met, weights)
        score += shift
        bias += shift
        threshold = np.log(0.5)
        ceiling = _unlabelled_ceiling(score >= threshold, met, weights)
    score = np.minimum(score, ceiling)
    if recall:
        threshold = np.quantile(score[met], 1 - recall, weights=weights[met], method="inverted_cdf") - 1e-6
    layer = {
        "of_text": of_text,
        "of_rules": of_rules,
        "bias": np.array([bias]),
        "threshold": np.array([threshold]),
        "ceiling": np.array([ceiling]),
    }
    return layer, score >= threshold


def _unlabelled_shift(odds: Floats, met: Flags, weights: Floats) -> float:
    """What turns the log-odds of having a label into the log of the probability that a patient without one is positive.

    After Elkan and Noto, that probability is the odds times the missed positives for each labelled one. The missed ones
    are the unlabelled among the highest scores, down to where the labelled share is surely greatest. Dividing by all
    the labelled, and not only by those up there, keeps the model from adding patients when it cannot tell them apart.
    """
    highest_first = np.argsort(-odds, kind="stable")
    labelled = np.cumsum((weights * met)[highest_first])
    unlabelled = np.cumsum((weights * ~met)[highest_first])
    margin = 2 / np.sqrt(np.arange(1, len(odds) + 1))
    top = np.argmax(labelled / (labelled + unlabelled) - margin)
    missed_for_each = (unlabelled[top] + 1) / labelled[-1]
    return float(np.log(min(missed_for_each, 1)))  # seeds are taken to find half at least


def _unlabelled_ceiling(predicted: Flags, met: Flags, weights: Floats) -> float:
    """The log of the highest probability that the model may give.

    To add anyone, it must pick out a share of the seeds' patients that is a quarter above that of the others.

    >>> met = np.array([True] * 4 + [False] * 4)
    >>> one_more_in_four = np.array([True, True, False, False, True, False, False, False])
    >>> round(float(np.exp(_unlabelled_ceiling(one_more_in_four, met, np.ones(8)))), 2)
    0.5
    """
    share_of_seeded = np.average(predicted[met], weights=weights[met])
    share_of_others = np.average(predicted[~met], weights=weights[~met])
    return float(np.log(np.clip(2 * (share_of_seeded - share_of_others), 0.05, 0.99)))

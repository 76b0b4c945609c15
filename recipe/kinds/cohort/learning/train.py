"""From examples to a model: the base models by fold, then a logistic regression on their out-of-fold scores."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.examples import Examples, read_examples
from recipe.kinds.cohort.learning.features import BUCKETS, Flags, Floats, Integers
from recipe.kinds.cohort.learning.learners import LEARNERS
from recipe.kinds.cohort.learning.model import Tensors, base_scores
from recipe.kinds.cohort.learning.silver import FEWEST, KNOWN, SEEDS, Silver

_FOLDS, _MOST_BUCKETS = 4, 100_000
# With seeds alone the rules decide wherever they match, so the model has little use for their words.
_HIDDEN_SHARE = {KNOWN: 0.1, SEEDS: 0.9}


def train_criterion(works: list[Workspace], silver: Silver, seed: int, folder: Path) -> dict[str, Any]:
    """The first workspace is the site's. Writes the weights, if there are enough examples, and gives the figures."""
    counted = works[0].row(_KNOWN.format(table=silver.table))
    labels = KNOWN if min(counted.values()) >= 2 * FEWEST else SEEDS
    examples = read_examples(works, silver, seed, labels == KNOWN)
    is_known = np.array([row["known"] is not None for row in examples.patients], bool)
    given = [row["seed_label"] if row["known"] is None else row["known"] for row in examples.patients]
    figures = {"positive": given.count(True), "negative": given.count(False), "unlabelled": given.count(None)}
    # What the rules set aside, such as a denial, is not left to the model, so it must not shape the probabilities.
    is_open = [label is not None or not row["spoke"] for label, row in zip(given, examples.patients, strict=True)]
    # A review picks hard cases. They teach words, but a threshold set on them would not suit the other patients.
    is_typical = is_known & ~np.array([row["picked"] for row in examples.patients], bool)
    met, judged = (
        np.array([bool(label) for label in given], bool),
        is_typical if labels == KNOWN else np.array(is_open, bool),
    )
    buckets = _common_buckets(examples.whole)
    if min((met & judged).sum(), (~met & judged).sum()) < FEWEST or not len(buckets):
        return figures | {"labels": None}
    model, scores = _cross_fit(examples, buckets, met, silver.settings.model, labels, is_known, seed)
    rules, weights = (np.array([row[key] for row in examples.patients])[judged] for key in ("rules", "weight"))
    met, scores = met[judged], scores[judged]
    # Seeds cannot be both the label and an input.
    last, found = _fit_last_layer(scores, rules * (labels == KNOWN), met, weights, labels, silver.settings.recall)
    model |= last
    save_file({key: np.ascontiguousarray(values) for key, values in model.items()}, folder / silver.file_name)
    measured = {"out_of_fold": _measure(found, met, weights)}
    if labels == KNOWN:
        measured["seeds"] = _measure(np.array([bool(row["seeded"]) for row in examples.patients])[judged], met, weights)
    return figures | measured | {"labels": labels}


def _common_buckets(counts: sparse.csr_array) -> Integers:
    """What only one or two patients' notes hold teaches little, and could point to them."""
    patients = np.bincount(counts.indices, minlength=BUCKETS)
    common = np.flatnonzero(patients >= 3)
    return np.sort(common[np.argsort(-patients[common], kind="stable")[:_MOST_BUCKETS]])


def _cross_fit(
    examples: Examples, buckets: Integers, met: Flags, kind: str, labels: str, is_known: Flags, seed: int
) -> tuple[Tensors, Floats]:
    """The folds' models as one, and each patient's scores from the fold that did not learn from them."""
    (fit, merge), size = LEARNERS[kind], len(met)
    whole, hidden = examples.whole[:, buckets], examples.hidden[:, buckets]
    idf = (np.log((1 + size) / (1 + np.bincount(whole.indices, minlength=len(buckets)))) + 1).astype(np.float32)
    share = np.where(is_known, _HIDDEN_SHARE[labels], _HIDDEN_SHARE[SEEDS])
    hides = np.random.default_rng(seed).random(size) < share
    taught = sparse.vstack([whole, hidden], format="csr")[np.arange(size) + size * hides]
    # A patient whose matches are hidden looks like one whom the seeds miss.
    scored = whole if labels == KNOWN else hidden
    folds = np.empty(size, int)
    folds[np.argsort(met, kind="stable")] = np.arange(size) % _FOLDS
    models = [fit(taught[folds != fold], met[folds != fold], idf, seed) for fold in range(_FOLDS)]
    scores = np.vstack([base_scores(own | {"idf": idf}, scored[folds == fold]) for fold, own in enumerate(models)])
    return merge(models) | {"idf": idf, "buckets": buckets}, scores[np.argsort(np.argsort(folds, kind="stable"))]


def _fit_last_layer(
    scores: Floats, rules: Floats, met: Flags, weights: Floats, labels: str, recall: float | None
) -> tuple[Tensors, Flags]:
    """Also gives who reaches its threshold. The score is log-odds, or with seeds alone the log of a probability."""
    # Scores that nearly agree can get opposite weights by chance, which fails on an unusual note. So none is negative.
    used = np.ones(scores.shape[1], bool)
    while True:
        inputs = np.hstack([scores * used, rules])
        last = LogisticRegression(max_iter=1000).fit(inputs, met, weights / weights.mean())
        of_text, of_rules = np.split(last.coef_[0], [len(used)])
        if of_text.min() >= 0:
            break
        used[of_text.argmin()] = False
    score, bias, threshold, ceiling = last.decision_function(inputs), last.intercept_[0], 0.0, 30.0
    if labels == SEEDS:
        shift, threshold = _unlabelled_shift(score, met, weights), np.log(0.5)
        score, bias = score + shift, bias + shift
        # To add anyone, it must pick out a share of the seeds' patients that is a quarter above that of the others.
        picked = [np.average(score[side] >= threshold, weights=weights[side]) for side in (met, ~met)]
        ceiling = np.log(np.clip(2 * (picked[0] - picked[1]), 0.05, 0.99))
    score = np.minimum(score, ceiling)
    if recall:
        threshold = np.quantile(score[met], 1 - recall, weights=weights[met], method="inverted_cdf") - 1e-6
    limits = {"bias": bias, "threshold": threshold, "ceiling": ceiling}
    layer = {"of_text": of_text, "of_rules": of_rules} | {key: np.array([value]) for key, value in limits.items()}
    return layer, score >= threshold


def _unlabelled_shift(odds: Floats, met: Flags, weights: Floats) -> float:
    """What turns the log-odds of having a label into the log of the probability that a patient without one is positive.

    After Elkan and Noto, that probability is the odds times the missed positives for each labelled one. The missed ones
    are the unlabelled among the highest scores, down to where the labelled share is surely greatest. Dividing by all
    the labelled, and not only by those up there, keeps the model from adding patients when it cannot tell them apart.
    """
    order = np.argsort(-odds, kind="stable")
    labelled, others = (np.cumsum((weights * side)[order]) for side in (met, ~met))
    top = np.argmax(labelled / (labelled + others) - 2 / np.sqrt(np.arange(1, len(order) + 1)))
    return float(np.log(min((others[top] + 1) / labelled[-1], 1)))  # seeds are taken to find half at least


def _measure(found: Flags, met: Flags, weights: Floats) -> dict[str, float]:
    right, given, wanted = (float(weights[rows].sum()) for rows in (found & met, found, met))
    shares = {"precision": right / (given or 1), "recall": right / wanted, "f1": 2 * right / (given + wanted)}
    return {name: round(share, 4) for name, share in shares.items()}


_KNOWN = """
SELECT count(*) FILTER (known) AS yes, count(*) FILTER (NOT known) AS no
FROM {table} WHERE characters > 0 AND NOT picked"""

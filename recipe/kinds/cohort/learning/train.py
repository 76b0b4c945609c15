"""From examples to a model: the base models by fold, then the last layer on their out-of-fold scores."""

import numpy as np
from scipy import sparse
from sklearn.metrics import precision_recall_fscore_support

from recipe.kinds.cohort.learning.criterion import FEWEST, CriterionFigures, Measures
from recipe.kinds.cohort.learning.examples import PatientExamples
from recipe.kinds.cohort.learning.features import BUCKETS, Flags, Floats, Integers
from recipe.kinds.cohort.learning.last_layer import fit_last_layer
from recipe.kinds.cohort.learning.learners import LEARNERS, Learner
from recipe.kinds.cohort.learning.model import Tensors, base_scores

_FOLDS = 4
_MOST_BUCKETS = 100_000
# With seeds alone the rules decide wherever they match, so the model has little use for their words.
_HIDDEN_SHARE = {"known": 0.1, "seeds": 0.9}


def train(examples: PatientExamples, learner: str, recall: float | None, seed: int) -> tuple[Tensors, CriterionFigures]:
    """The weights, if there are enough examples, and the figures."""
    standard = examples.standard
    figures = CriterionFigures(
        positive=int(examples.met.sum()),
        negative=int((examples.is_labelled & ~examples.met).sum()),
        unlabelled=int((~examples.is_labelled).sum()),
        labels=None,
    )
    judged = _judged(examples)
    met = examples.met[judged]
    buckets = _common_buckets(examples.whole)
    if min(met.sum(), (~met).sum()) < FEWEST or not len(buckets):
        return {}, figures

    model, scores = _cross_fit(examples, buckets, LEARNERS[learner], seed)
    weights = examples.weights[judged]
    rule_inputs = examples.rule_inputs[judged]
    if standard == "seeds":  # they cannot be both the label and an input
        rule_inputs = np.zeros_like(rule_inputs)
    layer, predicted = fit_last_layer(scores[judged], rule_inputs, met, weights, standard, recall)

    figures["labels"] = standard
    figures["out_of_fold"] = _measure(predicted, met, weights)
    if standard == "known":
        figures["seeds"] = _measure(examples.seeded[judged], met, weights)
    return model | layer, figures


def _judged(examples: PatientExamples) -> Flags:
    """The patients who set the probabilities and the threshold."""
    if examples.standard == "known":
        # A review picks hard cases. They teach words, but a threshold set on them would not suit the other patients.
        return examples.is_known & ~examples.is_picked
    # What the rules set aside, such as a denial, is not left to the model, so it must not shape the probabilities.
    return examples.is_labelled | ~examples.seeds_spoke


def _common_buckets(counts: sparse.csr_array) -> Integers:
    """What only one or two patients' notes hold teaches little, and could point to them."""
    patients = np.bincount(counts.indices, minlength=BUCKETS)
    common = np.flatnonzero(patients >= 3)
    commonest_first = common[np.argsort(-patients[common], kind="stable")]
    return np.sort(commonest_first[:_MOST_BUCKETS])


def _cross_fit(examples: PatientExamples, buckets: Integers, learner: Learner, seed: int) -> tuple[Tensors, Floats]:
    """The folds' models as one, and each patient's scores from the fold that did not learn from them."""
    size = len(examples.met)
    whole = examples.whole[:, buckets]
    hidden = examples.hidden[:, buckets]
    patients_by_bucket = np.bincount(whole.indices, minlength=len(buckets))
    idf = (np.log((1 + size) / (1 + patients_by_bucket)) + 1).astype(np.float32)

    hidden_share = np.where(examples.is_known, _HIDDEN_SHARE[examples.standard], _HIDDEN_SHARE["seeds"])
    is_hidden = np.random.default_rng(seed).random(size) < hidden_share
    taught = sparse.vstack([whole, hidden], format="csr")[np.arange(size) + size * is_hidden]
    # A patient whose matches are hidden looks like one whom the seeds miss.
    scored = whole if examples.standard == "known" else hidden

    folds = np.empty(size, int)
    folds[np.argsort(examples.met, kind="stable")] = np.arange(size) % _FOLDS
    models = [learner.fit(taught[folds != fold], examples.met[folds != fold], idf, seed) for fold in range(_FOLDS)]
    by_fold = np.vstack([base_scores(model | {"idf": idf}, scored[folds == fold]) for fold, model in enumerate(models)])
    scores = np.empty_like(by_fold)
    scores[np.argsort(folds, kind="stable")] = by_fold
    return learner.merge(models) | {"idf": idf, "buckets": buckets}, scores


def _measure(predicted: Flags, met: Flags, weights: Floats) -> Measures:
    precision, recall, f1, _ = precision_recall_fscore_support(
        met, predicted, average="binary", sample_weight=weights, zero_division=0
    )
    return Measures(precision=round(precision, 4), recall=round(recall, 4), f1=round(f1, 4))

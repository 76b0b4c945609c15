"""The models that read the words: the paper's stack and its forest. Each is fitted once a fold, then merged."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression

from recipe.kinds.cohort.learning.features import Flags, Floats
from recipe.kinds.cohort.learning.model import Tensors, averaged, tfidf

_DIMENSIONS = 10
_EPOCHS = 8
_BATCHES = 6
_RATE = 0.3
_TREES = 30
_FOREST_COLUMNS = 500


class Learner(NamedTuple):
    fit: Callable[[sparse.csr_array, Flags, Floats, int], Tensors]
    merge: Callable[[list[Tensors]], Tensors]


def fit_stack(counts: sparse.csr_array, met: Flags, idf: Floats, seed: int) -> Tensors:
    # Each word is scaled by how much it favours a class, so that the few telling words escape the penalty.
    in_met = (counts[met] > 0).sum(axis=0) + 1
    in_others = (counts[~met] > 0).sum(axis=0) + 1
    scale = np.abs(np.log(in_met / in_met.sum() / (in_others / in_others.sum())))
    logistic = LogisticRegression(C=10, solver="liblinear", tol=1e-3, random_state=seed)
    logistic.fit(tfidf(counts, idf) @ sparse.diags_array(scale, format="csr"), met)
    weights = logistic.coef_[0] * scale
    return {
        "logistic": np.append(weights, logistic.intercept_),
        "fasttext": _fit_fasttext(averaged(counts), met, seed),
        "evidence": weights * idf,
    }


def merge_stacks(folds: list[Tensors]) -> Tensors:
    return {key: np.mean([fold[key] for fold in folds], axis=0).astype(np.float32) for key in folds[0]}


def _fit_fasttext(shares: sparse.csr_array, met: Flags, seed: int) -> Floats:
    """Averaged embeddings under a linear layer, by Adagrad. Scoring needs only their product: a weight a word."""
    random = np.random.default_rng(seed)
    size = shares.shape[1]
    embeddings = np.zeros((size, _DIMENSIONS), np.float32)
    layer = random.normal(0, 1, _DIMENSIONS).astype(np.float32)
    bias = float(np.log(met.mean() / (1 - met.mean())))
    word_squares = np.full(size, 1e-9, np.float32)
    layer_squares = np.full(_DIMENSIONS, 1e-4, np.float32)
    batches = [(shares[rows], met[rows]) for rows in np.array_split(random.permutation(len(met)), _BATCHES)]
    for rows, wanted in batches * _EPOCHS:
        errors = ((expit(rows @ (embeddings @ layer) + bias) - wanted) / len(wanted)).astype(np.float32)
        by_word = rows.T @ errors
        by_unit = by_word @ embeddings
        word_squares += by_word**2
        layer_squares += by_unit**2
        embeddings -= np.outer(_RATE * by_word / np.sqrt(word_squares), layer / np.linalg.norm(layer))
        layer -= _RATE * by_unit / np.sqrt(layer_squares)
        bias -= float(errors.sum())
    return np.append(embeddings @ layer, bias)


def fit_forest(counts: sparse.csr_array, met: Flags, idf: Floats, seed: int) -> Tensors:
    rows = tfidf(counts, idf)
    columns = np.argsort(-np.nan_to_num(chi2(rows, met)[0]), kind="stable")[:_FOREST_COLUMNS]
    rows = rows[:, columns]
    forest = RandomForestClassifier(_TREES, min_samples_leaf=3, max_depth=40, random_state=seed).fit(rows, met)
    evidence = np.zeros(len(idf))
    evidence[columns] = forest.feature_importances_ * np.sign(rows[met].mean(axis=0) - rows[~met].mean(axis=0))
    trees = [
        {
            "roots": np.zeros(1, np.int64),
            "columns": columns,
            "feature": tree.feature.clip(0),
            "split": tree.threshold,
            "left": tree.children_left,
            "right": tree.children_right,
            "share": tree.value[:, 0, 1],
            "evidence": evidence,
        }
        for tree in (estimator.tree_ for estimator in forest.estimators_)
    ]
    return merge_forests(trees)


def merge_forests(forests: list[Tensors]) -> Tensors:
    """One list of nodes, over the columns that any of the forests reads."""
    columns = np.unique(np.concatenate([forest["columns"] for forest in forests]))
    moved = []
    offset = 0
    for forest in forests:
        links = {key: np.where(forest[key] < 0, -1, forest[key] + offset) for key in ("roots", "left", "right")}
        feature = np.searchsorted(columns, forest["columns"][forest["feature"]])
        moved.append(links | {"feature": feature, "split": forest["split"], "share": forest["share"]})
        offset += len(feature)
    merged = {key: np.concatenate([forest[key] for forest in moved]) for key in moved[0]}
    return merged | {"columns": columns, "evidence": np.mean([forest["evidence"] for forest in forests], axis=0)}


LEARNERS = {"stack": Learner(fit_stack, merge_stacks), "forest": Learner(fit_forest, merge_forests)}

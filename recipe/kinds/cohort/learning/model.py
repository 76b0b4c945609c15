"""A learned criterion's weights, and how they score counts of words. It needs only numpy and scipy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipe.kinds.cohort.learning.features import Floats

Tensors = dict[str, NDArray[Any]]
"""`buckets` are the hashes that the model reads, and `idf` and `evidence` have a value for each.

The stack has `logistic` and `fasttext`, each with its bias last. The forest has `columns`, `roots`, and for each node
`feature`, `split`, `left`, `right` and `share`. The last layer is `of_text`, `of_rules` and `bias`. Its score is cut
at `ceiling`, and is met from `threshold`.
"""

_FOREST_BATCH = 2000


def tfidf(counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    return _divided(counts, values, np.sqrt(_with_values(counts, values**2).sum(axis=1)))


def averaged(counts: sparse.csr_array) -> sparse.csr_array:
    return _divided(counts, counts.data, counts.sum(axis=1))


def base_scores(model: Tensors, counts: sparse.csr_array) -> Floats:
    """Log-odds: a column for each model under the last layer. `counts` has a column for each of `buckets`."""
    weighted = tfidf(counts, model["idf"])
    if "roots" in model:
        read = weighted[:, model["columns"]]
        batches = (read[row : row + _FOREST_BATCH].toarray() for row in range(0, read.shape[0], _FOREST_BATCH))
        share = np.concatenate([_forest_shares(model, batch) for batch in batches]).clip(0.002, 0.998)
        return np.column_stack([np.log(share / (1 - share))])
    inputs = {"logistic": weighted, "fasttext": averaged(counts)}
    return np.column_stack([rows @ model[name][:-1] + model[name][-1] for name, rows in inputs.items()])


def _forest_shares(model: Tensors, rows: Floats) -> Floats:
    """Walks every row down every tree together."""
    left = model["left"]
    nodes = np.tile(model["roots"], len(rows))
    row = np.repeat(np.arange(len(rows)), len(model["roots"]))
    walking = np.flatnonzero(left[nodes] >= 0)
    while len(walking):
        at = nodes[walking]
        goes_left = rows[row[walking], model["feature"][at]] <= model["split"][at]
        nodes[walking] = np.where(goes_left, left[at], model["right"][at])
        walking = walking[left[nodes[walking]] >= 0]
    return np.asarray(model["share"][nodes].reshape(len(rows), -1).mean(axis=1))


def _with_values(counts: sparse.csr_array, values: Floats) -> sparse.csr_array:
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def _divided(counts: sparse.csr_array, values: Floats, totals: Floats) -> sparse.csr_array:
    return _with_values(counts, values / np.repeat(totals, np.diff(counts.indptr)))

"""A learned criterion's model, and how it reads notes."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from dataclasses import dataclass

import numpy as np
import scipy

from recipe.kinds.cohort.learning.last_layer import LastLayer
from recipe.kinds.cohort.learning.phrases import Phrases, frequencies, sizes_of
from recipe.kinds.cohort.learning.reading import Batch, Reading
from recipe.scorers.arrays import Floats, Integers, sums_by
from recipe.scorers.tokens import BUCKETS
from recipe.scorers.vocabulary import by_owner
from recipe.scorers.word_model import WordModel


def log_odds(words: WordModel, rows: scipy.sparse.csr_array) -> Floats:
    """Of `met`, which is class 1."""
    scores = words.scores(rows)
    return scores[:, 1] - scores[:, 0]


@dataclass(frozen=True)
class CriterionModel:
    buckets: Integers  # of the phrases that have a weight, one for each column that `words` reads
    words: list[WordModel]  # of all patients; then, if they are enough, of those whom the seeds miss
    layer: LastLayer

    def read(self, batch: Batch) -> Reading:
        owners = batch.owners
        phrases = batch.split_by(Phrases)
        is_read = owners >= 0
        sizes = sums_by(owners[is_read], sizes_of(phrases.counts)[is_read], batch.patients)
        counts = by_owner(phrases.counts[:, self.buckets], owners, batch.patients)
        rows = frequencies(counts, sizes)
        scores = np.column_stack([log_odds(words, rows) for words in self.words])
        passages = phrases.heaviest(self._weights_by_bucket(), owners, batch.patients)
        if_missed, if_seeded = self.layer.of_text @ scores.T
        return Reading(if_missed, if_seeded, passages)

    def _weights_by_bucket(self) -> Floats:
        """For a patient whom the seeds miss, since the others have a match as their evidence."""
        weights = np.zeros(BUCKETS, np.float32)
        for words, share in zip(self.words, self.layer.of_text[0], strict=True):
            toward_met = np.where(words.classes == 1, words.weights, -words.weights)
            np.add.at(weights, self.buckets[words.columns], toward_met * np.float32(share))
        return weights

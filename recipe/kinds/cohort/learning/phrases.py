"""The words and pairs of words that a criterion's model reads. Saved models depend on them."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence

import numpy as np
import scipy

from recipe.kinds.cohort.learning.reading import Excerpt
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows
from recipe.scorers.tokens import BUCKETS, Tokens

_PASSAGE = 5  # tokens on each side of the one that weighs most
_USUAL_SIZE = 800  # words


def sizes_of(counts: scipy.sparse.csr_array) -> Floats:
    """About how many words each row has. `counts` has a column for every bucket."""
    return np.asarray(counts.sum(axis=1) / 2)


def frequencies(counts: scipy.sparse.csr_array, sizes: Floats) -> scipy.sparse.csr_array:
    """Counts as the model reads them: their logs, divided by the root of the record's size, as in tf-idf."""
    scales = np.sqrt(_USUAL_SIZE / np.maximum(sizes, 1)).astype(np.float32)
    values = (1 + np.log(counts.data)) * np.repeat(scales, np.diff(counts.indptr))
    return scipy.sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


class Phrases:
    """Those of a batch of notes.

    No pair crosses the end of a sentence. Hiding a seed's match would break such pairs, and a model would learn to
    tell the seeds' patients by their absence.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._tokens = tokens = Tokens(texts)
        (self._words, self._word_buckets), (firsts, pair_buckets) = tokens.phrases(longest=2)
        next_word = np.zeros(len(tokens), int)
        next_word[self._words[:-1]] = self._words[1:]
        sentences = _sentence_numbers(tokens)
        in_one_sentence = sentences[firsts] == sentences[next_word[firsts]]
        self._firsts = firsts[in_one_sentence]
        self._seconds = next_word[self._firsts]
        self._pair_buckets = pair_buckets[in_one_sentence]
        self.counts = self._count(is_shown=np.ones(len(tokens), bool))

    def counts_without(self, spans: Sequence[Excerpt]) -> scipy.sparse.csr_array:
        """A word that one of these spans touches is hidden, and takes its pairs with it."""
        if not spans:
            return self.counts
        is_shown = np.ones(len(self._tokens), bool)
        for first, last in zip(*self._tokens.covering(*zip(*spans, strict=True)), strict=True):
            is_shown[first : last + 1] = False
        return self._count(is_shown)

    def heaviest(self, weights: Floats, owners: Integers, patients: int) -> dict[int, Excerpt]:
        """For each owner of notes, the passage around the word that weighs most. `weights` are by bucket."""
        tokens = self._tokens
        by_token = np.full(len(tokens), -np.inf, np.float32)
        by_token[self._words] = weights[self._word_buckets]
        half_of_pair = weights[self._pair_buckets] / 2
        by_token[self._firsts] += half_of_pair
        by_token[self._seconds] += half_of_pair

        token_owners = owners[tokens.note]
        read = np.flatnonzero(token_owners >= 0)
        best_of_read = best_rows(token_owners[read], by_token[read], patients)
        with_words = np.flatnonzero(best_of_read >= 0)
        best = read[best_of_read[with_words]]
        places = zip(with_words.tolist(), tokens.note[best].tolist(), tokens.spans(best, best, _PASSAGE), strict=True)
        return {patient: Excerpt(note, *span) for patient, note, span in places}

    def _count(self, is_shown: Flags) -> scipy.sparse.csr_array:
        """A row for each note, and a column for each bucket."""
        words = is_shown[self._words]
        pairs = is_shown[self._firsts] & is_shown[self._seconds]
        notes = self._tokens.note[np.concatenate([self._words[words], self._firsts[pairs]])]
        buckets = np.concatenate([self._word_buckets[words], self._pair_buckets[pairs]])
        return scipy.sparse.csr_array(
            (np.ones(len(notes), np.float32), (notes, buckets)), (len(self._tokens.notes), BUCKETS)
        )


def _sentence_numbers(tokens: Tokens) -> Integers:
    """For each token, a number that grows at each full stop and each end of line."""
    characters = tokens.characters
    is_line_end = characters[:-1] == ord("\n")
    is_full_stop = (characters[:-1] == ord(".")) & (characters[1:] == ord(" "))
    tokens_after = np.searchsorted(tokens.starts, np.flatnonzero(is_line_end | is_full_stop))
    return np.cumsum(np.bincount(tokens_after, minlength=len(tokens)))

"""Applies the criterion models of release 0.1.0, and is kept for nothing else.

They depend on this hash of words and bigrams and on this arithmetic, so neither may change.
"""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import scipy
from numpy.typing import NDArray
from safetensors.numpy import load_file

from recipe.kinds.cohort.learning.last_layer import LastLayer
from recipe.kinds.cohort.learning.reading import Batch, Excerpt, Reading
from recipe.scorers.arrays import Floats, Hashes, Integers
from recipe.scorers.tensors import load_tensors
from recipe.scorers.vocabulary import by_owner
from recipe.text.note import Note

_BUCKETS = 2**20
_IN_A_WORD = np.array([chr(code).isalnum() and not 128 <= code < ord("ß") for code in range(256)])
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BY_PLACE = np.cumprod(np.full(32, 0x100000001B3, np.uint64))
_PASSAGE = 4  # words on each side of the one that weighs most
_FOREST_BATCH = 2000


class HashedWords:
    """The words of some notes, in order."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._notes = [Note(text) for text in texts]
        self._offsets = np.cumsum([1, *(len(note.folded) + 1 for note in self._notes)])
        letters = np.frombuffer(b" " + b" ".join(note.folded for note in self._notes) + b" ", np.uint8)
        inside = _IN_A_WORD[letters]
        self._starts, self._ends = (np.flatnonzero(inside[1:] != inside[:-1]) + 1).reshape(-1, 2).T
        hashes = _hash_words(letters[inside], self._ends - self._starts)
        self._note = np.searchsorted(self._offsets, self._starts, "right") - 1
        self._words = _bucket(hashes)
        self._bigrams = _bucket(hashes[:-1] * _MIXER + hashes[1:])
        is_line_end = letters[1:] == ord("\n")
        is_full_stop = (letters[:-1] == ord(".")) & (letters[1:] == ord(" "))
        sentence = np.searchsorted(np.flatnonzero(is_line_end | is_full_stop), self._starts)
        self._is_pair = (self._note[:-1] == self._note[1:]) & (sentence[:-1] == sentence[1:])

        rows = np.concatenate([self._note, self._note[1:][self._is_pair]]).astype(np.int32)
        columns = np.concatenate([self._words, self._bigrams[self._is_pair]])
        self.counts = scipy.sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(texts), _BUCKETS))

    def heaviest(self, weights: Floats, owners: Integers) -> dict[int, Excerpt]:
        """For each owner of notes, the words around the last one that weighs most."""
        weight = weights[self._words]
        pairs = weights[self._bigrams] * self._is_pair / 2
        weight[:-1] += pairs
        weight[1:] += pairs
        owner = owners[self._note]
        most = np.full(owners.max() + 2, -np.inf, weight.dtype)
        np.maximum.at(most, owner, weight)
        best = np.flatnonzero((weight == most[owner]) & (owner >= 0))
        notes = self._note[best]
        first = np.maximum(best - _PASSAGE, np.searchsorted(self._note, notes))
        last = np.minimum(best + _PASSAGE, np.searchsorted(self._note, notes, "right") - 1)
        starts = self._starts[first] - self._offsets[notes]
        ends = self._ends[last] - self._offsets[notes]
        places = np.column_stack([owner[best], notes, starts, ends]).tolist()
        return {patient: Excerpt(note, *self._notes[note].original(start, end)) for patient, note, start, end in places}


@dataclass(frozen=True)
class FirstReleaseModel:
    """`buckets` are the hashes that it reads, and `idf` and `evidence` have a value for each.

    A stack has `logistic` and `fasttext`, each with its bias last. A forest has `columns`, `roots`, and for each node
    `feature`, `split`, `left`, `right` and `share`.
    """

    tensors: dict[str, NDArray[Any]]
    layer: LastLayer  # its `of_text` is one row, for all patients

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(load_file(path), load_tensors(path, LastLayer))

    def read(self, batch: Batch) -> Reading:
        words = batch.split_by(HashedWords)
        buckets = self.tensors["buckets"]
        counts = by_owner(words.counts[:, buckets], batch.owners, batch.patients)
        weights = np.zeros(_BUCKETS, np.float32)
        weights[buckets] = self.tensors["evidence"]
        scores = self._log_odds(counts) @ self.layer.of_text
        return Reading(scores, scores, words.heaviest(weights, batch.owners))

    def _log_odds(self, counts: scipy.sparse.csr_array) -> Floats:
        """A column for each model under the last layer."""
        values = (1 + np.log(counts.data)) * self.tensors["idf"][counts.indices]
        lengths = np.sqrt(_with_values(counts, values**2).sum(axis=1))
        tfidf = _divided(counts, values, lengths)
        if "roots" in self.tensors:
            rows = tfidf[:, self.tensors["columns"]]
            batches = (rows[row : row + _FOREST_BATCH].toarray() for row in range(0, rows.shape[0], _FOREST_BATCH))
            share = np.concatenate(list(map(self._forest_shares, batches))).clip(0.002, 0.998)
            return np.column_stack([np.log(share / (1 - share))])
        inputs = {"logistic": tfidf, "fasttext": _divided(counts, counts.data, counts.sum(axis=1))}
        return np.column_stack([rows @ self.tensors[key][:-1] + self.tensors[key][-1] for key, rows in inputs.items()])

    def _forest_shares(self, rows: Floats) -> Floats:
        """Walks every row down every tree together."""
        forest = self.tensors
        left = forest["left"]
        nodes = np.tile(forest["roots"], len(rows))
        row = np.repeat(np.arange(len(rows)), len(forest["roots"]))
        walking = np.flatnonzero(left[nodes] >= 0)
        while len(walking):
            at = nodes[walking]
            goes_left = rows[row[walking], forest["feature"][at]] <= forest["split"][at]
            nodes[walking] = np.where(goes_left, left[at], forest["right"][at])
            walking = walking[left[nodes[walking]] >= 0]
        return np.asarray(forest["share"][nodes].reshape(len(rows), -1).mean(axis=1))


def _hash_words(letters: NDArray[np.uint8], sizes: Integers) -> Hashes:
    """`letters` are those of all the words, end to end. Each is multiplied by a number for its place in its word."""
    firsts = np.cumsum(sizes) - sizes
    places = (np.arange(sizes.sum()) - np.repeat(firsts, sizes)) % len(_BY_PLACE)
    return np.add.reduceat(letters * _BY_PLACE[places], firsts)


def _bucket(hashes: Hashes) -> Integers:
    mixed = (hashes ^ (hashes >> np.uint64(29))) * _MIXER
    return (mixed >> np.uint64(65 - _BUCKETS.bit_length())).astype(np.int32)


def _with_values(counts: scipy.sparse.csr_array, values: Floats) -> scipy.sparse.csr_array:
    return scipy.sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def _divided(counts: scipy.sparse.csr_array, values: Floats, totals: Floats) -> scipy.sparse.csr_array:
    return _with_values(counts, values / np.repeat(totals, np.diff(counts.indptr)))

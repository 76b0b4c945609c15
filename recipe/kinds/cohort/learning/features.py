"""Hashed words and bigrams, for a whole batch of notes at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipe.text.note import Note

BUCKETS = 2**20
NO_OWNER = -1  # of a note that is not read
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]

_IN_A_WORD = np.array([chr(code).isalnum() and not 128 <= code < ord("ß") for code in range(256)])
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BY_PLACE = np.cumprod(np.full(32, 0x100000001B3, np.uint64))
_PASSAGE = 4  # words on each side of the one that weighs most


class Excerpt(NamedTuple):
    note: int  # its number in the batch
    start: int
    end: int


class HashedWords:
    """The words of some notes, in order. Saved models depend on the hash, so it must not change."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._notes = [Note(text) for text in texts]
        self._offsets = np.cumsum([1, *(len(note.folded) + 1 for note in self._notes)])
        letters = np.frombuffer(b" " + b" ".join(note.folded for note in self._notes) + b" ", np.uint8)
        inside = _IN_A_WORD[letters]
        self._starts, self._ends = (np.flatnonzero(inside[1:] != inside[:-1]) + 1).reshape(-1, 2).T
        hashes = _hash_words(letters[inside], self._ends - self._starts)
        self.note = np.searchsorted(self._offsets, self._starts, "right") - 1
        self._words = _bucket(hashes)
        self._bigrams = _bucket(hashes[:-1] * _MIXER + hashes[1:])
        is_line_end = letters[1:] == ord("\n")
        is_full_stop = (letters[:-1] == ord(".")) & (letters[1:] == ord(" "))
        sentence = np.searchsorted(np.flatnonzero(is_line_end | is_full_stop), self._starts)
        self._is_pair = (self.note[:-1] == self.note[1:]) & (sentence[:-1] == sentence[1:])

    def counts(self, hidden: Flags | None = None) -> sparse.csr_array:
        """A row for each note. A hidden word takes its bigrams with it."""
        shown = np.ones(len(self.note), bool) if hidden is None else ~hidden
        pairs = self._is_pair & shown[:-1] & shown[1:]
        rows = np.concatenate([self.note[shown], self.note[1:][pairs]]).astype(np.int32)
        columns = np.concatenate([self._words[shown], self._bigrams[pairs]])
        return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(self._notes), BUCKETS))

    def touching(self, spans: Iterable[tuple[int, int, int]]) -> Flags:
        """The words that these spans touch. Each is a note's number, and a start and an end in its text."""
        touched = np.zeros(len(self.note), bool)
        for number, start, end in spans:
            note = self._notes[number]
            offset = self._offsets[number]
            places = range(len(note.folded))
            left = bisect_right(places, start, key=lambda place: note.original(place, place)[0]) - 1
            right = bisect_left(places, end, key=lambda place: note.original(place, place)[0])
            first = np.searchsorted(self._ends, offset + left, "right")
            touched[first : np.searchsorted(self._starts, offset + right)] = True
        return touched

    def heaviest(self, weights: Floats, owners: Integers) -> dict[int, Excerpt]:
        """For each owner of notes, the words around the one that weighs most."""
        weight = weights[self._words]
        pairs = weights[self._bigrams] * self._is_pair / 2
        weight[:-1] += pairs
        weight[1:] += pairs
        owner = owners[self.note]
        most = np.full(owners.max() + 2, -np.inf, weight.dtype)
        np.maximum.at(most, owner, weight)
        best = np.flatnonzero((weight == most[owner]) & (owner != NO_OWNER))
        notes = self.note[best]
        first = np.maximum(best - _PASSAGE, np.searchsorted(self.note, notes))
        last = np.minimum(best + _PASSAGE, np.searchsorted(self.note, notes, "right") - 1)
        starts = self._starts[first] - self._offsets[notes]
        ends = self._ends[last] - self._offsets[notes]
        places = np.column_stack([owner[best], notes, starts, ends]).tolist()
        return {patient: Excerpt(note, *self._notes[note].original(start, end)) for patient, note, start, end in places}


def by_owner(counts: sparse.csr_array, owners: Integers, size: int) -> sparse.csr_array:
    """Adds up the rows of each owner's notes."""
    read = np.flatnonzero(owners != NO_OWNER).astype(np.int32)
    places = owners[read].astype(np.int32), read
    return sparse.csr_array((np.ones(len(read), np.float32), places), (size, len(owners))) @ counts


def _hash_words(letters: NDArray[np.uint8], sizes: Integers) -> NDArray[np.uint64]:
    """`letters` are those of all the words, end to end. Each is multiplied by a number for its place in its word."""
    firsts = np.cumsum(sizes) - sizes
    places = (np.arange(sizes.sum()) - np.repeat(firsts, sizes)) % len(_BY_PLACE)
    return np.add.reduceat(letters * _BY_PLACE[places], firsts)


def _bucket(hashes: NDArray[np.uint64]) -> Integers:
    mixed = (hashes ^ (hashes >> np.uint64(29))) * _MIXER
    return (mixed >> np.uint64(65 - BUCKETS.bit_length())).astype(np.int32)

"""The words, numbers and signs of a batch of notes, as hashes. Saved models depend on them, so they must not change."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import scipy

from recipe.scorers.arrays import Flags, Hashes, Integers
from recipe.text.note import Note, Span

BUCKET_BITS = 22
BUCKETS = 2**BUCKET_BITS
LETTERS, DIGITS, SIGN = 1, 2, 3
LONGEST_PHRASE = 3

_SIGNS = b"/%+:.("
_STEM = 7  # the letters that tell two words apart, so that plurals and a slip near the end do not
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_STEM_MASKS = np.array([2 ** (8 * size) - 1 for size in range(_STEM + 1)], np.uint64)


def _sort_of(code: int) -> int:
    if code in _SIGNS:
        return SIGN
    if code in b"0123456789":
        return DIGITS
    is_letter = chr(code).isalpha() and not 128 <= code < ord("ß")
    return LETTERS if is_letter else 0


_SORTS = bytes(map(_sort_of, range(256)))


def joined(first: Hashes, *others: Hashes | np.uint64) -> Hashes:
    """A hash of several hashes, in their order."""
    for other in others:
        first = (first ^ (first >> np.uint64(29))) * _MIXER + other
    return first


def bucket_of(hashes: Hashes, bits: int = BUCKET_BITS) -> Integers:
    return (joined(hashes, np.uint64(0)) >> np.uint64(64 - bits)).astype(np.int32)


class Tokens:
    """Letters and digits part, so that `pT3a` and `pT 3a` are the same three tokens. `2.5` is one.

    >>> tokens = Tokens(["Stade pT3a (2,5 cm)", "0/12"])
    >>> [tokens.text(token) for token in range(len(tokens))]
    ['stade', 'pt', '3', 'a', '(', '2,5', 'cm', '0', '/', '12']
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.notes = [Note(text) for text in texts]
        self._offsets = np.cumsum([1, *(len(note.folded) + 1 for note in self.notes)])
        text = b" ".join([b"", *(note.folded for note in self.notes), b" " * _STEM])
        self.characters = np.frombuffer(text, np.uint8)

        sorts = np.frombuffer(text.translate(_SORTS), np.uint8).copy()
        points = np.flatnonzero((self.characters == ord(".")) | (self.characters == ord(",")))
        sorts[points[(sorts[points - 1] == DIGITS) & (sorts[points + 1] == DIGITS)]] = DIGITS
        borders = np.flatnonzero((sorts[1:] != sorts[:-1]) | (sorts[1:] == SIGN)) + 1
        opens_token = np.flatnonzero(sorts[borders])
        self.starts = borders[opens_token]
        self.ends = borders[opens_token + 1]
        self.sorts = sorts[self.starts]

        eight_bytes = np.ndarray(len(text) - _STEM, "<u8", text, strides=(1,))
        self.hashes: Hashes = eight_bytes[self.starts] & _STEM_MASKS[np.minimum(self.ends - self.starts, _STEM)]
        self.firsts = np.searchsorted(self.starts, self._offsets)  # each note's first token, then their number
        self.sizes = np.diff(self.firsts)
        self.note = np.repeat(np.arange(len(self.notes), dtype=np.int32), self.sizes)

    def __len__(self) -> int:
        return len(self.starts)

    def text(self, token: int) -> str:
        return self.characters[self.starts[token] : self.ends[token]].tobytes().decode("latin-1")

    def are_word(self, tokens: Integers, word: str) -> Flags:
        """Whether tokens with a folded word's hash also have the rest of its letters, but for the last."""
        spelling = np.frombuffer(word.encode("latin-1"), np.uint8)[_STEM:-1]
        places = self.starts[tokens, None] + _STEM + np.arange(len(spelling))
        return np.asarray((self.characters.take(places, mode="clip") == spelling).all(axis=1))

    @cached_property
    def words(self) -> Integers:
        """The tokens that are no sign."""
        return np.flatnonzero(self.sorts != SIGN)

    def phrases(
        self, longest: int = LONGEST_PHRASE, hidden: Flags | None = None
    ) -> Iterator[tuple[Integers, Integers]]:
        """For one word, then for two and so on: the first token of each phrase, and its bucket.

        A hidden token takes its phrases with it.
        """
        single = self.hashes[self.words]
        notes = self.note[self.words]
        is_shown = np.ones(len(single), bool) if hidden is None else ~hidden[self.words]
        hashes = single
        is_whole = is_shown
        for more in range(longest):
            if more:
                hashes = joined(hashes[:-1], single[more:])
                is_whole = is_whole[:-1] & is_shown[more:] & (notes[:-more] == notes[more:])
            yield self.words[: len(hashes)][is_whole], bucket_of(hashes)[is_whole]

    def counts(self, longest: int = LONGEST_PHRASE, hidden: Flags | None = None) -> scipy.sparse.csr_array:
        """How often each note, a row, has the phrases of each bucket."""
        is_all = longest == LONGEST_PHRASE and hidden is None
        phrases = self._all_phrases if is_all else self.phrases(longest, hidden)
        keys = [(self.note[firsts].astype(np.int64) << BUCKET_BITS) | buckets for firsts, buckets in phrases]
        distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
        row_starts = np.searchsorted(distinct, np.arange(len(self.notes) + 1) << BUCKET_BITS)
        columns = (distinct & (BUCKETS - 1)).astype(np.int32)
        parts = counts.astype(np.float32), columns, row_starts.astype(np.int32)
        return scipy.sparse.csr_array(parts, (len(self.notes), BUCKETS))

    def find(self, buckets: Integers) -> Integers:
        """For each note, the first token of a phrase in that note's bucket, or -1."""
        found = np.full(len(self.notes), -1)
        for firsts, of_phrases in self._all_phrases:
            matches = firsts[of_phrases == np.repeat(buckets, np.diff(np.searchsorted(firsts, self.firsts)))][::-1]
            found[self.note[matches]] = matches
        return found

    @cached_property
    def _all_phrases(self) -> list[tuple[Integers, Integers]]:
        return list(self.phrases())

    def covering(self, notes: Sequence[int], starts: Sequence[int], ends: Sequence[int]) -> tuple[Integers, Integers]:
        """The first and the last token of each span of a note's text."""
        offsets = self._offsets[np.array(notes, int)]
        lefts = [self.notes[note].in_tidy(start) for note, start in zip(notes, starts, strict=True)]
        rights = [self.notes[note].in_tidy(end) for note, end in zip(notes, ends, strict=True)]
        firsts = np.searchsorted(self.ends, offsets + lefts, "right").clip(max=len(self) - 1)
        return firsts, np.maximum(np.searchsorted(self.starts, offsets + rights) - 1, firsts)

    def within(self, note: int, start: int, end: int) -> range:
        """The tokens that a span of a note's tidy text touches."""
        offset = self._offsets[note]
        return range(self.ends.searchsorted(offset + start, "right"), self.starts.searchsorted(offset + end))

    def spans(self, firsts: Integers, lasts: Integers, around: int = 0) -> list[Span]:
        """Where these runs of tokens are in their notes' texts, with as many more on each side as the note has."""
        notes = self.note[firsts]
        starts = self.starts[np.maximum(firsts - around, self.firsts[notes])] - self._offsets[notes]
        ends = self.ends[np.minimum(lasts + around, self.firsts[notes + 1] - 1)] - self._offsets[notes]
        places = zip(notes.tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [self.notes[note].original(start, end) for note, start, end in places]

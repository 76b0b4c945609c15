"""The phrases around each mention of a date, as hashes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from recipe.kinds.event_dates.inputs import note_keys
from recipe.scorers.arrays import Flags, Floats, Hashes, Integers
from recipe.scorers.tokens import BUCKETS, DIGITS, LETTERS, Tokens, bucket_of, joined

_NUMBER, _DATE, _NOTHING, _FULL_STOP = (np.uint64(code) for code in (1, 2, 3, ord(".")))
_REACH, _SENTENCE_REACH = 12, 40  # tokens
_OWN_WORDS = 3  # of a date such as "the next morning"


class _Phrases(NamedTuple):
    mentions: Integers
    buckets: Integers
    strengths: Floats


@dataclass(frozen=True)
class Stream:
    """The notes' tokens end to end, without the hidden ones, and with one token for each date."""

    words: Hashes
    notes: Integers
    sentences: Integers
    dates: Integers  # where each mention is
    own_words: list[tuple[Hashes, Flags]]  # each mention's first tokens, and whether they are words of it

    @classmethod
    def of(cls, notes: pa.Table, mentions: pa.Table, hidden: pa.Table) -> Self:
        tokens = Tokens(notes["text"].to_pylist())
        firsts, lasts = _tokens_of(mentions, notes, tokens)
        is_date = _covered(firsts, lasts, len(tokens))
        is_kept = ~is_date & ~_covered(*_tokens_of(hidden, notes, tokens), len(tokens))
        is_kept[firsts] = True
        kept = np.flatnonzero(is_kept)
        words = np.select([is_date, tokens.sorts == DIGITS], [_DATE, _NUMBER], tokens.hashes)[kept]
        lines = np.searchsorted(np.flatnonzero(tokens.characters == ord("\n")), tokens.starts[kept])
        opens_sentence = np.roll(words == _FULL_STOP, 1) | (np.diff(lines + tokens.note[kept], prepend=0) != 0)
        own_words = []
        for offset in range(_OWN_WORDS):
            places = np.minimum(firsts + offset, lasts)
            own_words.append((tokens.hashes[places], (firsts + offset <= lasts) & (tokens.sorts[places] == LETTERS)))
        return cls(words, tokens.note[kept], np.cumsum(opens_sentence), np.searchsorted(kept, firsts), own_words)

    def phrases(self) -> sparse.csr_array:
        """How strongly each mention, a row, has the phrases of each bucket."""
        found = [*self._on_side(-1), *self._on_side(1), *self._in_clause()]
        found += [_phrases("own", [words], is_word, 0.7) for words, is_word in self.own_words]
        mentions, buckets, strengths = map(np.concatenate, zip(*found, strict=True))
        return sparse.csr_array((strengths, (mentions, buckets)), (len(self.dates), BUCKETS))

    def _on_side(self, side: int) -> Iterator[_Phrases]:
        """Words and pairs. They count for less with distance, and apart once past a full stop or another date."""
        is_past = np.zeros(len(self.dates), bool)
        previous = np.full(len(self.dates), _DATE)
        for distance in range(1, _REACH + 1):
            places = (self.dates + side * distance).clip(0, len(self.words) - 1)
            in_note = self.notes[places] == self.notes[self.dates]
            words = np.where(in_note, self.words[places], _NOTHING)
            strength = 1 / (1 + distance / 8)
            yield _phrases(f"near{side}", [words], in_note & ~is_past, strength)
            yield _phrases(f"past{side}", [words], in_note & is_past, strength / 2)
            if distance <= 2:
                yield _phrases(f"at{side * distance}", [words, previous], np.ones_like(in_note), 1)
            if distance > 1:
                yield _phrases(f"pair{side}", [words, previous], in_note & ~is_past, 0.5)
            is_past = is_past | (words == _FULL_STOP) | (words == _DATE)
            previous = words

    def _in_clause(self) -> Iterator[_Phrases]:
        """A word belongs to the nearest date of its sentence. In a sentence with none, it weakly follows the last."""
        if not len(self.dates):
            return
        places = np.flatnonzero(self.words != _DATE)
        following = np.searchsorted(self.dates, places)
        sides = np.array([following - 1, following]).clip(0, len(self.dates) - 1)
        distances = np.abs(self.dates[sides] - places)
        in_sentence = np.where(self.sentences[self.dates[sides]] == self.sentences[places], distances, _SENTENCE_REACH)
        is_owned = in_sentence.min(axis=0) < _SENTENCE_REACH
        owners = np.where(in_sentence[1] < in_sentence[0], sides[1], sides[0])
        follows = (following > 0) & (self.notes[self.dates[sides[0]]] == self.notes[places])
        follows &= ~is_owned & (distances[0] < _SENTENCE_REACH)
        for mentions, is_there, strength in ((owners, is_owned, 1), (sides[0], follows, 0.3)):
            yield _phrases("clause", [self.words[places]], is_there, strength)._replace(mentions=mentions[is_there])


def _phrases(sort: str, words: list[Hashes], is_there: Flags, strength: float) -> _Phrases:
    salt = np.uint64(int.from_bytes(sort.encode(), "little"))
    buckets = bucket_of(joined(words[0], *words[1:], salt)[is_there])
    return _Phrases(np.flatnonzero(is_there), buckets, np.full(len(buckets), strength, np.float32))


def _tokens_of(spans: pa.Table, notes: pa.Table, tokens: Tokens) -> tuple[Integers, Integers]:
    """The first and the last token of each span."""
    row_of = {key: row for row, key in enumerate(note_keys(notes))}
    rows = [row_of[key] for key in note_keys(spans)]
    return tokens.covering(rows, spans["start"].to_pylist(), spans["end"].to_pylist())


def _covered(firsts: Integers, lasts: Integers, size: int) -> Flags:
    opened = np.bincount(firsts, minlength=size + 1) - np.bincount(lasts + 1, minlength=size + 1)
    return np.asarray(np.cumsum(opened)[:size] > 0)

"""Text to token ids, with chosen spans masked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from recipe.learn.word_pieces import WordPieces

Span = tuple[int, int]

_MASK_WORD = "\0"
_LINE_BREAK_WORD = "|"  # encoders drop line breaks, which separate the items of a list
_MOST_REMEMBERED_WORDS = 500_000
_LONGEST_WORD = 60  # characters kept of a run without spaces, such as a rule line or an embedded file


@dataclass(frozen=True)
class SpecialTokens:
    first: int
    last: int
    mask: int
    pad: int


class WordTokenizer:
    """Tokenizes each distinct word once, which is several times faster than tokenizing running text."""

    def __init__(self, pieces: WordPieces, special: SpecialTokens, longest: int | None = None) -> None:
        """`longest` is the most tokens that the encoder can read in a passage, if it has a limit."""
        self.pieces = pieces
        self.special = special
        self.longest = longest
        self._ids: dict[str, bytes] = {}

    def encode(
        self, texts: Iterable[str], masks: Iterable[Sequence[Span]]
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """All texts' ids end to end, with one mask token for each span, and the bounds of each text."""
        words = [_masked_words(text, spans) for text, spans in zip(texts, masks, strict=True)]
        self._remember(set(chain.from_iterable(words)))
        encoded = [b"".join(map(self._ids.__getitem__, text)) for text in words]
        bounds = np.cumsum([0, *map(len, encoded)]) // 4
        return np.frombuffer(b"".join(encoded), dtype=np.int32), bounds

    def _remember(self, words: set[str]) -> None:
        if not self._ids or len(self._ids) > _MOST_REMEMBERED_WORDS:
            self._ids = {_MASK_WORD: np.int32(self.special.mask).tobytes()}
        new = [word for word in words if word not in self._ids]
        shortened = [word[:_LONGEST_WORD] for word in new]
        for word, tokens in zip(new, self.pieces.split(shortened), strict=True):
            ids = [token for token in tokens if token != self.special.mask]
            self._ids[word] = np.array(ids, dtype=np.int32).tobytes()


def _masked_words(text: str, spans: Sequence[Span]) -> list[str]:
    text = text.replace(_MASK_WORD, " ")
    edges = [0, *chain.from_iterable(spans), len(text)]
    masked = f" {_MASK_WORD} ".join([text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)])
    return f" {_LINE_BREAK_WORD} ".join([line for line in masked.splitlines() if line.strip()]).split()

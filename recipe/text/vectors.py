"""Word vectors learned from a site's own notes. The same notes and seed give the same vectors."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from recipe.text.sentences import distinct_sentences
from recipe.text.words import split_words

_LONGEST_SENTENCE = 10_000  # gensim ignores any further words


def word_sentences(texts: Iterable[str]) -> list[list[str]]:
    """The folded words of each sentence, as terms see them. A repeated sentence is kept once."""
    shared: dict[str, str] = {}  # one string for each word, to save memory
    sentences = []
    for sentence in distinct_sentences(texts):
        words = split_words(sentence)
        words = list(map(shared.setdefault, words, words))
        sentences += [words[start : start + _LONGEST_SENTENCE] for start in range(0, len(words), _LONGEST_SENTENCE)]
    return sentences


class Vectors:
    """Word2vec, for the words seen at least `min_count` times. Without any such word, it is empty."""

    def __init__(
        self,
        sentences: Sequence[Sequence[str]],
        seed: int,
        *,
        min_count: int = 5,
        size: int = 64,
        window: int = 5,
        epochs: int = 5,
        skip_gram: bool = False,
    ) -> None:
        from gensim.models import Word2Vec

        model = Word2Vec(
            vector_size=size,
            window=window,
            min_count=min_count,
            sg=skip_gram,
            seed=seed % 2**32,
            workers=1,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        )
        model.build_vocab(sentences)
        if len(model.wv):
            model.train(sentences, total_examples=len(sentences), epochs=epochs)
        self.words: list[str] = model.wv.index_to_key  # the most frequent first
        self._rows: dict[str, int] = model.wv.key_to_index
        # What all words share says how frequent they are, and would make all rare words neighbours.
        centred = model.wv.vectors - model.wv.vectors.sum(axis=0) / max(len(self.words), 1)
        self.matrix = centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-12)  # a unit row for each word

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def neighbours(self, word: str, most: int) -> list[tuple[str, float]]:
        """The nearest other words and their cosines, nearest first."""
        row = self._rows[word]
        cosines = self.matrix @ self.matrix[row]
        nearest = np.argsort(-cosines, kind="stable")[: most + 1]
        return [(self.words[other], float(cosines[other])) for other in nearest if other != row][:most]

    def rank(self, neighbour: str, word: str, among: int) -> int:
        """How many of the `among` most frequent words are nearer to `word` than `neighbour` is."""
        vector = self.matrix[self._rows[word]]
        return int((self.matrix[:among] @ vector > self.matrix[self._rows[neighbour]] @ vector + 1e-6).sum())

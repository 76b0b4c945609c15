"""What is learned once from a sample of notes: its words and phrases, their vectors, its typos and acronyms."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from recipe.core.language import language_for
from recipe.core.wording.notation import LETTERS
from recipe.text.misspellings import find_misspellings
from recipe.text.sentences import distinct_sentences
from recipe.text.synonyms.acronyms import defined_acronyms
from recipe.text.synonyms.phrases import Clause, join_phrases, repeated_runs
from recipe.text.vectors import Vectors
from recipe.text.words import split_words
from recipe_adapters.errors import RecipeError

LEAST_WORDS = 25_000
_LEAST_COUNT = 3
_SURELY_A_WORD = 10  # occurrences; only a rarer spelling is ever corrected
_WORDS_TRAINED = 9_000_000  # so that training takes about as long at any size
_EPOCHS = (3, 20)  # the fewest and the most
_CLAUSE_END = re.compile(rf"[^{LETTERS}0-9+ '/-]| [/-] |\b[0-9]+\b".encode("latin-1"))


class TooFewWords(RecipeError):
    pass


class SynonymWords(BaseModel):
    """All folded."""

    language: str
    counts: dict[str, int]  # of every spelling
    standard: dict[str, str]  # for a typo or a plural
    runs: dict[str, int]
    acronyms: list[tuple[str, str]]
    tokens: list[str]  # the words and phrases that have a vector, the most frequent first


@dataclass(frozen=True)
class Wording:
    words: SynonymWords
    matrix: NDArray[np.float32]  # a unit row for each token

    def save(self, path: Path) -> None:
        words = np.frombuffer(self.words.model_dump_json().encode(), np.uint8)
        with path.open("wb") as file:  # given a name, numpy would add .npz to it
            np.savez(file, matrix=self.matrix, words=words)

    @classmethod
    def load(cls, path: Path) -> "Wording":
        with np.load(path) as saved:
            return cls(SynonymWords.model_validate_json(saved["words"].tobytes()), saved["matrix"])


def learn_wording(texts: Sequence[str], language: str, seed: int) -> Wording:
    stop_words = language_for(language).synonyms.stop_words
    links = language_for(language).synonyms.links
    sentences = [[split_words(part) for part in _CLAUSE_END.split(whole)] for whole in distinct_sentences(texts)]
    counts = Counter(chain.from_iterable(chain.from_iterable(sentences)))
    if counts.total() < LEAST_WORDS:
        raise TooFewWords(
            f"The corpus is too small for word2vec: it has {counts.total():,} words outside repeated sentences, and "
            f"needs {LEAST_WORDS:,}. Add notes, or write the synonyms in the lexicon yourself."
        )
    standard = _standard_spellings(texts, counts, language, seed)
    breaks = stop_words - links
    owners = []
    clauses = []
    for number, sentence in enumerate(sentences):
        for part in sentence:
            for is_break, run in groupby(part, breaks.__contains__):
                if not is_break:
                    owners.append(number)
                    clauses.append([standard.get(word, word) for word in run])
    # Each sentence is shown as words and as phrases, so that a word that phrases absorb still has a vector.
    lessons = []
    as_words = _by_sentence(owners, clauses, links)
    as_phrases = _by_sentence(owners, join_phrases(clauses, links), links)
    for pair in zip(as_words, as_phrases, strict=True):
        lessons += [lesson for lesson in pair if len(lesson) > 1]
    epochs = int(np.clip(_WORDS_TRAINED // max(1, sum(map(len, lessons))), *_EPOCHS))
    vectors = Vectors(lessons, seed, min_count=_LEAST_COUNT, size=80, window=3, epochs=epochs, skip_gram=True)
    words = SynonymWords(
        language=language,
        counts=counts,
        standard=standard,
        runs=repeated_runs(clauses, links),
        acronyms=defined_acronyms(texts, stop_words),
        tokens=vectors.words,
    )
    return Wording(words, vectors.matrix)


def _by_sentence(owners: list[int], clauses: list[Clause], links: frozenset[str]) -> list[list[str]]:
    grouped = groupby(zip(owners, clauses, strict=True), lambda pair: pair[0])
    return [[token for _, clause in sentence for token in clause if token not in links] for _, sentence in grouped]


def _standard_spellings(texts: Sequence[str], counts: Counter[str], language: str, seed: int) -> dict[str, str]:
    """These only pool evidence for the vectors: a typo is still proposed, never accepted."""
    singular = {
        word: word[:-1]
        for word, count in counts.items()
        if len(word) > 4 and word[-1] == "s" and word[-2] != "s" and counts[word[:-1]] * 20 >= count
        if not {word, word[:-1]} & language_for(language).synonyms.stop_words
    }
    sure = {word for word, count in counts.items() if count >= _SURELY_A_WORD}
    typos = find_misspellings(texts, sure, language, seed)
    return singular | {typo: singular.get(word, word) for word, slips in typos.items() for typo in slips}

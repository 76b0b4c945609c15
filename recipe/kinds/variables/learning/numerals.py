"""Every number in a batch of notes: in digits, in words or in Roman numerals."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from recipe.core.language import language_for
from recipe.kinds.variables.learning.targets import ROMAN
from recipe.kinds.variables.questions import TypedValueReader
from recipe.scorers.arrays import Flags, Floats, Hashes, Integers, positions
from recipe.scorers.tokens import DIGITS, Tokens
from recipe.text.quantities.grammar import grammar_for
from recipe.text.quantities.spelled import whole_number

_LONGEST = 7  # characters; a token's hash tells no more apart
_MOST_WORDS = 6
_SMALLEST_COMPOUND = 17  # under it, as in "two and three", the words are several numbers


class Numerals(NamedTuple):
    firsts: Integers  # tokens
    lasts: Integers
    numbers: Floats
    is_roman: Flags

    def take(self, rows: Flags) -> "Numerals":
        return Numerals(self.firsts[rows], self.lasts[rows], self.numbers[rows], self.is_roman[rows])


def find_numerals(tokens: Tokens, language: str) -> Numerals:
    """In the order of the text.

    >>> find_numerals(Tokens(["Twenty-three nodes, 2.5 cm, grade II"]), "en").numbers.tolist()
    [23.0, 2.5, 2.0]
    >>> find_numerals(Tokens(["vingt et un, puis quatre-vingt-dix-sept", "deux et trois"]), "fr").numbers.tolist()
    [21.0, 97.0, 2.0, 3.0]
    """
    numbers = np.full(len(tokens), np.nan)
    in_digits = np.flatnonzero((tokens.sorts == DIGITS) & (tokens.ends - tokens.starts <= _LONGEST))
    _, examples, places = np.unique(tokens.hashes[in_digits], return_index=True, return_inverse=True)
    numbers[in_digits] = np.array([_number(tokens.text(token), language) for token in in_digits[examples]])[places]

    hashes, word_numbers, word_is_roman = _number_words(language)
    word = positions(tokens.hashes, hashes)
    is_roman = (word >= 0) & word_is_roman[word]
    is_word = (word >= 0) & ~is_roman
    numbers[word >= 0] = word_numbers[word[word >= 0]]

    lasts = np.arange(len(tokens))
    for first, last, number in _compounds(tokens, np.flatnonzero(is_word), language):
        numbers[first] = number
        numbers[first + 1 : last + 1] = np.nan
        lasts[first] = last
    firsts = np.flatnonzero(~np.isnan(numbers))
    return Numerals(firsts, lasts[firsts], numbers[firsts], is_roman[firsts])


def _compounds(tokens: Tokens, words: Integers, language: str) -> Iterator[tuple[int, int, int]]:
    """The first token, the last and the value of each number in several of these words."""
    grammar = grammar_for(language)
    last = -1
    for first in words[:-1][np.diff(words) <= 2].tolist():  # "and" may stand between two
        end = min(first + _MOST_WORDS, tokens.firsts[tokens.note[first] + 1])
        if first > last and (spelled := grammar.spelled_number.match(" ".join(map(tokens.text, range(first, end))))):
            number = whole_number(spelled["whole"], grammar)
            if number >= _SMALLEST_COMPOUND:
                last = first + spelled["whole"].count(" ")
                yield first, last, number


@lru_cache(maxsize=100_000)
def _number(digits: str, language: str) -> float:
    with suppress(ValueError):
        return TypedValueReader(language).number(digits) if "," in digits else float(digits)
    return np.nan


@cache
def _number_words(language: str) -> tuple[Hashes, Floats, Flags]:
    """Sorted by hash."""
    numbers = {word: number for word, number in language_for(language).quantities.numbers.items() if word.isalpha()}
    words = list(numbers | ROMAN)
    tokens = Tokens(words)
    hashes, places = np.unique(tokens.hashes[tokens.firsts[:-1]], return_index=True)
    values = np.array(list((numbers | ROMAN).values()), float)
    return hashes, values[places], np.isin(words, list(ROMAN))[places]

"""Finds any number of terms in one pass, as whole words, whatever their case, accents, hyphens or plural."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Generic, TypeVar

from ahocorasick_rs import BytesAhoCorasick

from recipe.core.language import language_for
from recipe.text.note import Note, folded
from recipe.text.sentences import spans_two_sentences
from recipe.text.words import term_words, words_only

Key = TypeVar("Key", bound=Hashable)

_LONGEST_ACRONYM = 4
_MOST_SPELLINGS = 32  # of one term
_SHORTEST_WITH_PLURAL = 4


class Terms(Generic[Key]):
    """`vomit*` also takes the rest of its word. A short term typed in capitals, such as `MI`, matches only capitals."""

    def __init__(
        self, terms: Iterable[tuple[str, Key]], language: str, misspellings: Mapping[str, Sequence[str]] = {}
    ) -> None:
        owners: dict[bytes, dict[tuple[Key, bool], None]] = defaultdict(dict)
        for term, key in terms:
            in_capitals = term.isupper() and sum(map(str.isalnum, term)) <= _LONGEST_ACRONYM
            for spelling in _spellings(term, language, {} if in_capitals else misspellings):
                owners[spelling.encode("latin-1")][key, in_capitals] = None
        self._owners = [tuple(keys) for keys in owners.values()]
        self._automaton = BytesAhoCorasick(list(owners))

    def find(self, note: Note) -> Iterator[tuple[int, int, Key]]:
        """Every match, overlapping ones included, at offsets of `note.folded`."""
        if not self._owners:
            return
        words = note.words
        for index, start, after in self._automaton.find_matches_as_indexes(words, overlapping=True):
            end = words.index(b" ", after - 1) - 1
            if spans_two_sentences(note.folded[start:end]):
                continue
            for key, in_capitals in self._owners[index]:
                if not in_capitals or note.tidy[start:end].isupper():
                    yield start, end, key


def term_spellings(term: str, language: str) -> set[str]:
    """The term folded, with its plurals.

    >>> sorted(term_spellings("Biopsy", "en"))
    ['biopsies', 'biopsy']
    """
    return {spelling.strip() for spelling in _spellings(term, language, {})}


def _spellings(term: str, language: str, misspellings: Mapping[str, Sequence[str]]) -> set[str]:
    """Each between spaces, as `Note.words` holds it. A prefix has no space after it."""
    is_prefix = term.endswith("*")
    spellings: set[str] = set()
    # A note's "œ" folds to one letter, so that offsets do not move.
    for typed in {term, term.replace("œ", "oe").replace("Œ", "oe"), term.replace("oe", "œ")}:
        words = term_words(typed)
        forms: list[Sequence[str]] = [words]
        if words and not is_prefix:
            forms += _plurals(words, language_for(language).words.plurals)
        forms += islice(product(*([word, *misspellings.get(word, ())] for word in words)), _MOST_SPELLINGS)
        spellings.update(map(" ".join, forms))
        spellings.add(words_only(folded(typed)).decode("latin-1").strip())  # as punctuated: "diabetes, type 2"
    ending = "" if is_prefix else " "
    return {f" {spelling}{ending}" for spelling in spellings if spelling}


def _plurals(words: list[str], endings: Mapping[str, str]) -> list[list[str]]:
    """A phrase inflects all its words, its first or its last. A plural has no singular: "aids"."""
    plurals = [_plural(word, endings) for word in words]
    return [plurals, [plurals[0], *words[1:]], [*words[:-1], plurals[-1]]]


def _plural(word: str, endings: Mapping[str, str]) -> str:
    if len(word) >= _SHORTEST_WITH_PLURAL and word.isalpha():
        for cut in range(len(word) + 1):
            if word[cut:] in endings:
                return word[:cut] + endings[word[cut:]]
    return word

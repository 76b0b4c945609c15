"""Finds any number of terms in one pass, as whole words, whatever their case, accents, hyphens or plural."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Generic, TypeVar

from ahocorasick_rs import BytesAhoCorasick

from recipe.text.note import Note, folded, words_only

Key = TypeVar("Key", bound=Hashable)

_LONGEST_ACRONYM = 4
_MOST_SPELLINGS = 32  # of one term
_SHORTEST_WITH_PLURAL = 4


def term_words(term: str) -> list[str]:
    return words_only(folded(term)).decode().split()


class Terms(Generic[Key]):
    """`vomit*` also takes the rest of its word. A short term typed in capitals, such as `MI`, matches only capitals."""

    def __init__(self, terms: Iterable[tuple[str, Key]], misspellings: Mapping[str, Sequence[str]] = {}) -> None:
        owners: dict[bytes, dict[tuple[Key, bool], None]] = defaultdict(dict)
        for term, key in terms:
            in_capitals = term.isupper() and sum(map(str.isalnum, term)) <= _LONGEST_ACRONYM
            for spelling in _spellings(term, {} if in_capitals else misspellings):
                owners[spelling][key, in_capitals] = None
        self._owners = [tuple(found) for found in owners.values()]
        self._automaton = BytesAhoCorasick(list(owners))

    def find(self, note: Note) -> Iterator[tuple[int, int, Key]]:
        """Every match, overlapping ones included, at offsets of `note.folded`."""
        if not self._owners:
            return
        words = note.words
        for index, start, after in self._automaton.find_matches_as_indexes(words, overlapping=True):
            end = words.index(b" ", after - 1) - 1
            inside = note.folded[start:end]
            if b". " in inside[3:] or b";" in inside:  # the words are in two sentences
                continue
            for key, in_capitals in self._owners[index]:
                if not in_capitals or note.tidy[start:end].isupper():
                    yield start, end, key


def term_spellings(term: str) -> set[str]:
    """Folded, with its plurals."""
    return {spelling.decode().strip() for spelling in _spellings(term, {})}


def _spellings(term: str, misspellings: Mapping[str, Sequence[str]]) -> set[bytes]:
    ending = "" if term.endswith("*") else " "
    found = set()
    # A note's "œ" folds to one letter, so that offsets do not move.
    for typed in {term, term.replace("œ", "oe").replace("Œ", "oe"), term.replace("oe", "œ")}:
        words = term_words(typed)
        forms: list[Sequence[str]] = [words, *_plurals(words, is_open=not ending)]
        forms += islice(product(*([word, *misspellings.get(word, ())] for word in words)), _MOST_SPELLINGS)
        found |= {f" {' '.join(form)}{ending}".encode() for form in forms if form}
        found.add(
            f" {words_only(folded(typed)).decode().strip()}{ending}".encode()
        )  # as punctuated: "diabetes, type 2"
    return {spelling for spelling in found if spelling.strip()}


def _plurals(words: list[str], is_open: bool) -> Iterator[list[str]]:
    """English inflects the last word, and French the first or all of them. A plural has no singular: "aids"."""
    if is_open or not words:
        return
    others = [_plural(word) for word in words]
    yield from (others, [others[0], *words[1:]], [*words[:-1], others[-1]])


def _plural(word: str) -> str:
    if len(word) < _SHORTEST_WITH_PLURAL or not word.isalpha() or word.endswith("s"):
        return word
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("sh", "ch")) else "x" if word.endswith("au") else "s")

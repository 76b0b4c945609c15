"""What a term stands for: its synonyms, plurals and misspellings, as far as the index holds them."""

import sqlite3
from collections.abc import Collection, Iterator
from itertools import islice, product
from typing import NamedTuple

from recipe.fulltext.query import MINUS, Term
from recipe.fulltext.words import other_numbers, typed_words
from recipe_adapters.lexicon import Lexicon

_MOST_NUMBERS = 256
_UNCHECKED = 16  # spellings of a phrase; past that, those that no note holds are dropped as they are made


class Spelling(NamedTuple):
    words: tuple[str, ...]
    is_prefix: bool = False

    def __str__(self) -> str:
        return " ".join(self.words) + "*" * self.is_prefix

    @property
    def fts(self) -> str:
        """Words hold no quote, so nothing in them can be read as syntax."""
        return f'"{" ".join(self.words)}"' + "*" * self.is_prefix

    def places(self, words: list[str]) -> Iterator[tuple[int, int]]:
        """The first and the last word of each mention."""
        *start, end = self.words
        for last, word in enumerate(words):
            if word == end or (self.is_prefix and word.startswith(end)):
                first = last - len(start)
                if first >= 0 and words[first:last] == start:
                    yield first, last


class Expander:
    def __init__(self, index: sqlite3.Connection, language: str, lexicon: Lexicon, terms: Collection[Term]) -> None:
        self._index, self._language, self._lexicon = index, language, lexicon
        known = (other for term in terms for other in (term.typed, *lexicon.rejected(term.typed)))
        self._real_words = {word for other in known for word in typed_words(other)}

    def spellings(self, term: Term) -> list[Spelling]:
        names = [Spelling(term.words, term.is_prefix)]
        names += [Spelling(tuple(typed_words(name)), name.endswith("*")) for name in self._synonyms(term)]
        found = dict.fromkeys(spelling for name in names if name.words for spelling in self._of_name(name))
        return list(filter(self._is_held, found))

    def completions(self, prefix: str, most: int) -> list[str]:
        """The commonest words that start so."""
        query = (
            "SELECT word FROM vocabulary WHERE word >= ?1 AND word < ?1 || char(256) ORDER BY uses DESC, word LIMIT ?2"
        )
        return [word for (word,) in self._index.execute(query, [prefix, most])]

    def _synonyms(self, term: Term) -> list[str]:
        """The lexicon may hold the term in the other number. One such as "ER-" would be found without its sign."""
        numbers = product(*([word, *other_numbers(word, self._language)] for word in term.words))
        names = [term.typed, *map(" ".join, islice(numbers, _MOST_NUMBERS))]
        return [other for name in names for other in self._lexicon.synonyms(name) if not MINUS.search(other)]

    def _of_name(self, name: Spelling) -> list[Spelling]:
        found = [Spelling(())]
        for place, word in enumerate(name.words, 1):
            is_prefix = name.is_prefix and place == len(name.words)
            forms = [word] if is_prefix else self._forms(word)
            found = [Spelling((*start.words, form), is_prefix) for start in found for form in forms]
            if len(found) > _UNCHECKED:
                found = list(filter(self._is_held, found))
        return found

    def _forms(self, word: str) -> list[str]:
        forms = [word, *other_numbers(word, self._language)]
        slips = [row[0] for form in forms for row in self._ask("SELECT slip FROM misspellings WHERE word = ?", form)]
        forms += [slip for slip in slips if slip not in self._real_words]
        return [form for form in dict.fromkeys(forms) if self._ask("SELECT 1 FROM vocabulary WHERE word = ?", form)]

    def _is_held(self, spelling: Spelling) -> bool:
        return bool(self._ask("SELECT 1 FROM every WHERE every MATCH ? LIMIT 1", spelling.fts))

    def _ask(self, query: str, value: str) -> list[tuple[str]]:
        return self._index.execute(query, [value]).fetchall()

"""The words that the search for synonyms needs, all folded."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class SynonymWording:
    stop_words: frozenset[str] = frozenset()  # neither start nor end a term
    links: frozenset[str] = frozenset()  # the stop words that may stand inside a term: "of"

"""Runs of words that may be terms."""

from collections import Counter
from collections.abc import Iterable

Clause = list[str]

_MOST_WORDS = 3  # besides links
_LEAST_COUNT, _LEAST_NPMI = 4, 0.35


def join_phrases(clauses: list[Clause], links: frozenset[str]) -> list[Clause]:
    """Two passes: pairs, then pairs of those. Normalised PMI needs no setting for the size of the corpus."""
    from gensim.models.phrases import Phrases

    for joint in "_ ":  # gensim splits on its delimiter, so each pass needs its own
        phrases = Phrases(clauses, _LEAST_COUNT, _LEAST_NPMI, delimiter=joint, scoring="npmi", connector_words=links)
        frozen = phrases.freeze()
        clauses = [frozen[clause] if len(clause) > 1 else clause for clause in clauses]
    return [[token.replace("_", " ") for token in clause] for clause in clauses]


def repeated_runs(clauses: Iterable[Clause], links: frozenset[str]) -> dict[str, int]:
    """Every run of two or three words, with the links between them, that is seen twice. Most are too rare to join."""
    counts: Counter[str] = Counter()
    for clause in clauses:
        places = [place for place, word in enumerate(clause) if word not in links]
        for size in range(2, min(_MOST_WORDS, len(places)) + 1):
            spans = zip(places, places[size - 1 :], strict=False)
            counts.update([" ".join(clause[first : last + 1]) for first, last in spans])
    return {run: count for run, count in counts.items() if count > 1}

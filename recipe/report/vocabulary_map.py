"""Concepts, their synonyms and their neighbours in two dimensions."""

from typing import NamedTuple

import numpy as np

from recipe.core.small_counts import SMALLEST_SHARED
from recipe.find.synonyms import Synonyms
from recipe.text.synonyms.proposals import Proposal
from recipe_adapters.lexicon import Lexicon, term_key

WIDTH, HEIGHT = 960, 620
_MARGIN, _LETTER, _LINE = 24, 7.0, 15  # pixels
_MOST_CONCEPTS, _MOST_OF_A_KIND = 10, 5
_LEAST_POINTS = 4


class Point(NamedTuple):
    label: str
    kind: str  # typed, accepted or proposed
    group: int
    x: float
    y: float


def vocabulary_map(synonyms: Synonyms, lexicon: Lexicon, proposals: list[Proposal]) -> list[Point]:
    """Only terms that at least ten patients' notes have: a rarer one may be somebody's name."""
    from sklearn.manifold import TSNE

    groups = {
        name: {
            "typed": list(typed),
            "accepted": [term for term in synonyms.terms(name, lexicon) if term not in typed],
            "proposed": [proposal.term for proposal in proposals if proposal.concept == name],
        }
        for name, typed in synonyms.concepts.items()
    }
    patients = synonyms.proposer.patients({term for own in groups.values() for terms in own.values() for term in terms})
    vector = synonyms.proposer.candidates.vector
    ranked = sorted(
        groups, key=lambda name: (not groups[name]["accepted"], -sum(map(patients.__getitem__, groups[name]["typed"])))
    )
    chosen: dict[str, tuple[str, str, int]] = {}
    for kind in ("typed", "accepted", "proposed"):
        for group, name in enumerate(ranked[:_MOST_CONCEPTS]):
            common = [term for term in groups[name][kind] if patients[term] >= SMALLEST_SHARED]
            for term in [term for term in common if vector(term) is not None][:_MOST_OF_A_KIND]:
                chosen.setdefault(term_key(term), (term, kind, group))
    if len(chosen) < _LEAST_POINTS:
        return []
    vectors = np.array([vector(term) for term, _, _ in chosen.values()])
    places = TSNE(perplexity=min(12, len(chosen) / 3), method="exact", random_state=0).fit_transform(vectors)
    places = (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(1e-9)
    points: list[Point] = []
    for (term, kind, group), (x, y) in zip(chosen.values(), places.tolist(), strict=True):
        x = min(_MARGIN + x * (WIDTH - 8 * _MARGIN), WIDTH - _MARGIN - _LETTER * len(term))
        points.append(
            _clear_of(points, Point(term, kind, group, round(x), round(_MARGIN + y * (HEIGHT - 2 * _MARGIN))))
        )
    return points


def _clear_of(others: list[Point], point: Point) -> Point:
    """Moved up or down as little as keeps its label readable."""
    beside = [
        other.y
        for other in others
        if -_LETTER * len(point.label) - _LINE < point.x - other.x < _LETTER * len(other.label) + _LINE
    ]
    free = [y for y in range(_MARGIN, HEIGHT - _MARGIN) if all(abs(y - other) >= _LINE for other in beside)]
    return point._replace(y=min(free, key=lambda y: abs(y - point.y), default=point.y))

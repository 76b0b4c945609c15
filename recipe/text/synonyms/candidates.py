"""What could stand for one term, by five kinds of clue. Scores are on the scale of a cosine."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Indel, Prefix
from rapidfuzz.process import extract

from recipe.core.language import language_for
from recipe.core.wording.words import WordForms
from recipe.text.synonyms.acronyms import initials
from recipe.text.synonyms.wording import Wording
from recipe.text.words import term_words

Vector = NDArray[np.float32]

_NEAREST = 40
_CROWD = 10  # neighbours that say how crowded a token's surroundings are
_LONGEST_ACRONYM = 5
_STEM = 5  # letters
_RARE, _COMMON = 3, 10  # occurrences


class Candidate(NamedTuple):
    term: str  # folded, or an acronym in capitals
    score: float
    clue: str


class SynonymCandidates:
    def __init__(self, wording: Wording) -> None:
        self._words = wording.words
        self._matrix = wording.matrix
        self._language = language_for(wording.words.language)
        self._stop_words = self._language.synonyms.stop_words
        self._rows = {token: row for row, token in enumerate(wording.words.tokens)}
        self._spellings = list(wording.words.counts)
        self._by_stem = defaultdict(list)
        self._by_initials = defaultdict(list)
        for word in self._spellings:
            self._by_stem[word[:_STEM]].append(word)
        self._runs = []
        rows = []
        for run in wording.words.runs:
            run_rows = [self._rows.get(word, -1) for word in self._content(run.split())]
            if len(run_rows) > 1 and -1 not in run_rows:
                self._runs.append(run)
                rows.append([*run_rows, run_rows[-1]][:3])
                self._by_initials["".join(self._words.tokens[row][0] for row in run_rows)].append(run)
        self._run_rows = np.array(rows, dtype=int).reshape(-1, 3)

    def of(self, term: str, by_vector: bool) -> list[Candidate]:
        words = term_words(term)
        candidates = [*self._defined(words), *self._spelled_alike(words)]
        if by_vector and (vector := self.vector(term)) is not None:
            candidates += [*self._by_initial(term, vector), *self._neighbours(term, vector), *self._reworded(words)]
        plain = " ".join(words)
        candidates = [one for one in candidates if one.term not in self._stop_words]
        return [one for one in candidates if not _are_opposed(plain, one.term, self._language.words)]

    def is_common(self, term: str) -> bool:
        """Enough for its vector to be more than noise."""
        words = self._standard(term_words(term))
        return term.endswith("*") or all(self._words.counts.get(word, 0) >= _COMMON for word in words)

    def vector(self, term: str) -> Vector | None:
        """Its own, or else the mean of its words'. A prefix has that of its commonest word."""
        words = self._standard(term_words(term))
        if term.endswith("*") and words:
            words[-1] = next((token for token in self._rows if token.startswith(words[-1])), words[-1])
        parts = [whole] if (whole := " ".join(words)) in self._rows else self._content(words)
        if not parts or not all(part in self._rows for part in parts):
            return None
        total: Vector = self._matrix[[self._rows[part] for part in parts]].sum(axis=0)
        return total / max(float(np.linalg.norm(total)), 1e-12)

    def _standard(self, words: list[str]) -> list[str]:
        return [self._words.standard.get(word, word) for word in words]

    def _content(self, words: list[str]) -> list[str]:
        return [word for word in words if word not in self._stop_words]

    def _cosine(self, vector: Vector | None, term: str, otherwise: float) -> float:
        other = self.vector(term)
        return otherwise if vector is None or other is None else float(vector @ other)

    def _defined(self, words: list[str]) -> Iterator[Candidate]:
        standard, joined = self._standard(words), " ".join(words)
        for acronym, phrase in self._words.acronyms:
            if phrase[0] == joined[:1] and self._standard(phrase.split()) == standard:
                yield Candidate(acronym, 1.3, "defined in brackets")
            elif acronym.lower().replace("-", " ") == joined:
                yield Candidate(phrase, 0.6 + self._cosine(self.vector(joined), phrase, 0.4), "defined in brackets")

    def _by_initial(self, term: str, vector: Vector) -> Iterator[Candidate]:
        words = term_words(term)
        if len(words) > 1:
            others = sorted(short.upper() for short in initials(words, self._stop_words) if len(short) > 1)
        else:
            others = self._by_initials.get(words[0], []) if len(words[0]) <= _LONGEST_ACRONYM else []
        for other in others:
            if (cosine := self._cosine(vector, other, 0)) > (0.35 if len(words) > 1 else 0.55):
                yield Candidate(other, cosine + (0.45 if len(words) > 1 else 0.2), "same initials")

    def _spelled_alike(self, words: list[str]) -> Iterator[Candidate]:
        """Typos, short forms and derived words, in place of any one word; the notes then say which are written."""
        counts = self._words.counts
        if len(words) > 1 and "".join(words) in counts:
            yield Candidate("".join(words), 1.1, "spelling")
        for place, word in enumerate(words):
            if len(word) < _STEM or not word.isalpha():
                continue
            vector, edits = self.vector(word), 1 if len(word) < 9 else 2
            near = extract(word, self._spellings, scorer=OSA.distance, score_cutoff=edits, limit=30)
            distances = {other: distance for other, distance, _ in near}
            for other in dict.fromkeys([*distances, *self._by_stem.get(word[:_STEM], []), word[:4]]):
                if other == word or other not in counts:
                    continue
                is_rare, cosine = counts[other] <= _RARE, self._cosine(vector, other, 0.3)
                if self._standard([other]) == self._standard([word]):
                    score, clue = 1.1, "spelling"
                elif other in distances and is_rare and other[0] == word[0]:
                    score, clue = 1.15 - 1.8 * distances[other] / len(word), "spelling"
                else:
                    shared = Prefix.similarity(word, other) / min(len(word), len(other))
                    score, clue = cosine + 0.35 * shared**2, "same stem"
                yield Candidate(" ".join([*words[:place], other, *words[place + 1 :]]), score, clue)

    def _neighbours(self, term: str, vector: Vector) -> Iterator[Candidate]:
        """A token in a crowd, such as one drug among drugs, is near to many and the synonym of none."""
        cosines, plain = self._matrix @ vector, " ".join(term_words(term))
        nearest = np.argsort(-cosines, kind="stable")[:_NEAREST]
        crowd = min(_CROWD + 1, len(cosines))
        around = np.partition(self._matrix[nearest] @ self._matrix.T, -crowd, axis=1)[:, -crowd:].mean(axis=1)
        words = self._standard(plain.split())
        is_mean = " ".join(words) not in self._rows
        parts = [self._rows[word] for word in self._content(words) if is_mean and word in self._rows]
        for row, crowding in zip(nearest, around, strict=True):
            token = self._words.tokens[row]
            if len(parts) > 1 and (self._matrix[parts] @ self._matrix[row]).max() > cosines[row]:
                continue  # it stands for one word of the phrase
            score = 1.5 * cosines[row] - 0.9 * crowding + 0.3 + 0.2 * Indel.normalized_similarity(plain, token) ** 2
            yield Candidate(token, float(score), "same contexts")

    def _reworded(self, words: list[str]) -> Iterator[Candidate]:
        """Runs in which each word is near one of the term's, and the reverse: renal failure, kidney insufficiency."""
        rows = [self._rows.get(word, -1) for word in self._content(self._standard(words))]
        if len(rows) < 2 or -1 in rows or not self._runs:
            return
        cosines = (self._matrix[rows] @ self._matrix.T)[:, self._run_rows]  # term's word, run, run's word
        covered, explained = cosines.max(axis=2), cosines.max(axis=0)
        scores = 0.75 * np.minimum(covered.min(axis=0), explained.min(axis=1)) + 0.3 * covered.mean(axis=0)
        for run in np.argsort(-scores, kind="stable")[:_NEAREST]:
            yield Candidate(self._runs[run], float(scores[run]), "similar words")


def _are_opposed(one: str, other: str, forms: WordForms) -> bool:
    """Opposites share their contexts and most of their letters."""
    for first, second in ((one, other), (other, one)):
        for left, right in (pair.split("/") for pair in forms.opposites):
            if left in first and right in second and right not in first:
                return True
        for left, right in (pair.split("/") for pair in forms.opposite_prefixes):
            if first.startswith(left) and second == right + first.removeprefix(left):
                return True
        if len(second) >= _STEM and first.removesuffix(second) in forms.negating_prefixes:
            return True
    return False

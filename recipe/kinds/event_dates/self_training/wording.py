"""The first view of a date: the words around its mentions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.special import logit

from recipe.kinds.event_dates.candidates import Candidates
from recipe.kinds.event_dates.self_training.contests import Lesson, corrected
from recipe.kinds.event_dates.self_training.phrases import Stream
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers
from recipe.scorers.vocabulary import Vocabulary, by_owner, patients_by_bucket

_FOLDS = 4
_SMOOTHING = 10  # dates
_PENALTY = 3.0
_USUAL_LOGIT = -2.0


@dataclass(frozen=True)
class Wording:
    """Gives standard scores, by candidate and event. No patient is scored by what their own dates taught."""

    counts: sparse.csr_array  # candidates x phrases
    present: sparse.csr_array  # the same, cut at 1
    folds: Integers

    @classmethod
    def of(cls, notes: pa.Table, mentions: pa.Table, hidden: pa.Table, candidates: Candidates, team: Team) -> Self:
        """`hidden` has the spans of the words to leave out."""
        owners = np.full(len(mentions), -1)
        owners[candidates.members] = np.repeat(np.arange(len(candidates)), candidates.sizes)
        counts = by_owner(Stream.of(notes, mentions, hidden).phrases(), owners, len(candidates))
        counts = Vocabulary.fit(patients_by_bucket(counts, candidates.patients), team, "wording").select(counts)
        # A date that is written many times says little more than one that is written twice.
        counts.data = np.sqrt(counts.data) * np.repeat(candidates.sizes**-0.25, np.diff(counts.indptr))
        return cls(counts, counts.minimum(1), candidates.patients % _FOLDS)

    def scores(self, beliefs: Floats, weights: Floats, team: Team, name: str) -> Floats:
        """By naive Bayes, which learns more from guessed labels than a regression does: that only repeats them."""
        sides = np.hstack([beliefs * weights, (1 - beliefs) * weights])
        by_fold = team.add(f"{name}/phrases", [self.present.T @ (sides * self._in(fold)) for fold in range(_FOLDS)])
        total = by_fold.sum(axis=0)
        scores = np.zeros(beliefs.shape)
        for fold, own in enumerate(by_fold):
            scores += self._in(fold) * (self.counts @ _log_ratios(*np.hsplit((total - own).clip(0), 2)))
        scores /= np.sqrt(self.present.sum(axis=1) + 1)[:, None]
        return _standard(scores, team, name)

    def regression_scores(self, lessons: list[Lesson], team: Team, name: str) -> Floats:
        """For known labels, from which a regression learns more once they are many."""
        usual = np.full(len(self.folds), _USUAL_LOGIT)
        scores = np.zeros((len(usual), len(lessons)))
        for event, lesson in enumerate(lessons):
            for fold in range(_FOLDS):
                is_own = self.folds == fold
                others = lesson._replace(weights=lesson.weights * ~is_own)
                fitted = corrected(usual, self.counts, others, _PENALTY, team, f"{name}/{event}/{fold}")
                scores[is_own, event] = fitted[is_own]
        return _standard(scores, team, name)

    def _in(self, fold: int) -> Flags:
        return np.asarray(self.folds == fold)[:, None]


def _standard(scores: Floats, team: Team, name: str) -> Floats:
    size, total, squares = team.add(f"{name}/spread", [(scores**power).sum(axis=0) for power in range(3)])
    mean = total / size.clip(1)
    return np.asarray((scores - mean) / np.sqrt((squares / size.clip(1) - mean**2).clip(1e-9)))


def _log_ratios(with_event: Floats, without: Floats) -> Floats:
    """By phrase and event, how far the phrase moves a date's log odds."""
    usual = (with_event.sum(axis=0) + 1) / ((with_event + without).sum(axis=0) + 2)
    return np.asarray(logit((with_event + _SMOOTHING * usual) / (with_event + without + _SMOOTHING)) - logit(usual))

"""Which of a patient's notes bear on each question. Of 200 notes, one may."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import scipy

from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows, places_within, sums_by
from recipe.scorers.vocabulary import FEWEST_PATIENTS, Vocabulary, by_owner, patients_by_bucket, presence
from recipe.scorers.word_model import contrasts

LONGEST_PHRASE = 2
MOST_NOTES = 4
_NEARLY_AS_GOOD = 0.5
_TELLING = 4.0  # standard deviations
_SHORT_NOTE = 500  # tokens. So many are added to a note's size, or a stub of stock phrases would come first
_UNSEEN_NOTES = 50  # a phrase is taken to be in one of so many other notes, besides those seen
_ROUNDS = 2


class Notes(NamedTuple):
    counts: scipy.sparse.csr_array
    sizes: Integers
    owners: Integers


class Hints(NamedTuple):
    """What the labels say about where one question's answer is."""

    shares: Floats  # by patient: their weight, in the column of their class
    agrees: Flags  # by note: it has a mention of its patient's value
    agrees_by_chance: Flags  # it has a mention of another patient's

    @property
    def is_labelled(self) -> Flags:
        return np.asarray(self.shares.any(axis=1))


@dataclass(frozen=True)
class Relevance:
    vocabulary: Vocabulary
    weights: Floats  # a row for each phrase, and a column for each question
    doubt: Floats  # one number: from 1 if the labelled patients had no other notes to compare with, down to 0

    @classmethod
    def fit(cls, notes: Notes, hints: Sequence[Hints], team: Team) -> Self:
        """The labels point at some notes. The phrases that those notes share then find the others."""
        vocabulary = Vocabulary.fit(patients_by_bucket(notes.counts, notes.owners), team, "relevance")
        notes = notes._replace(counts=presence(vocabulary.select(notes.counts)))
        records = presence(by_owner(notes.counts, notes.owners, len(hints[0].shares)))
        columns = []
        for number, of_question in enumerate(hints):
            name = f"relevance/{number}"
            weights = _first_weights(notes, records, of_question, team, name)
            for round_ in range(_ROUNDS):
                weights = _sharpened(notes, weights, of_question.is_labelled, team, f"{name}/{round_}")
            columns.append(weights)
        weights = np.column_stack(columns).astype(np.float32)
        is_used = weights[1:].any(axis=1)
        is_labelled = np.any([of_question.is_labelled for of_question in hints], axis=0)
        others = team.add("relevance/others", [is_labelled[notes.owners].sum() - is_labelled.sum()])
        doubt = _UNSEEN_NOTES / (others + _UNSEEN_NOTES)
        return cls(Vocabulary(vocabulary.buckets[is_used]), weights[np.append(True, is_used)], doubt.astype(np.float32))

    def scores(self, notes: Notes) -> Floats:
        """A row for each note."""
        return self._density(presence(self.vocabulary.select(notes.counts)), notes.sizes)

    def standings(self, notes: Notes) -> Floats:
        """The same, to compare a patient's notes. While in doubt, a phrase that many of them have counts for little."""
        phrases = presence(self.vocabulary.select(notes.counts))
        of_owners = by_owner(phrases, notes.owners, notes.owners.max(initial=0) + 1)
        of_owners.sort_indices()
        rows, columns = phrases.tocoo().coords
        if len(rows):
            phrases.data /= 1 + self.doubt * (of_owners[notes.owners[rows], columns] - 1)
        return self._density(phrases, notes.sizes)

    def _density(self, phrases: scipy.sparse.csr_array, sizes: Integers) -> Floats:
        return np.asarray(phrases @ self.weights / (sizes + _SHORT_NOTE)[:, None])


def choose_notes(scores: Floats, owners: Integers) -> Flags:
    """Each owner's best note, and a few that are nearly as good.

    >>> choose_notes(np.array([0.1, 2.0, 1.8, 0.0]), np.array([0, 0, 0, 1])).tolist()
    [False, True, True, True]
    """
    best = scores[best_rows(owners, scores, owners.max(initial=0) + 1)][owners]
    return (scores >= _NEARLY_AS_GOOD * best) & (places_within(owners, scores) < MOST_NOTES)


def _first_weights(notes: Notes, records: scipy.sparse.csr_array, hints: Hints, team: Team, name: str) -> Floats:
    """For the phrases of the notes that the labels point at more often than chance would."""
    is_labelled = hints.is_labelled[notes.owners]
    telling = (contrasts(records, hints.shares, team, name)[0] - _TELLING).clip(0)
    for_own_class = (notes.counts @ telling)[np.arange(len(notes.owners)), hints.shares.argmax(axis=1)[notes.owners]]
    tells_most = _is_best(for_own_class / np.sqrt(notes.sizes + _SHORT_NOTE), notes.owners)
    by_words = _spread(tells_most, notes.owners) - _spread(is_labelled, notes.owners)
    by_mentions = _spread(hints.agrees, notes.owners) - _spread(hints.agrees_by_chance, notes.owners)
    excess = (by_words + by_mentions) * is_labelled
    sums, squares = team.add(f"{name}/excess", [notes.counts.T @ excess, notes.counts.T @ excess**2])
    return np.asarray(sums / np.sqrt(squares + 1) - _TELLING / 2).clip(0)


def _sharpened(notes: Notes, weights: Floats, is_labelled: Flags, team: Team, name: str) -> Floats:
    """How much more often each phrase is in a labelled patient's best note than in their others."""
    is_best = _is_best(notes.counts @ weights / (notes.sizes + _SHORT_NOTE), notes.owners)
    groups = (np.column_stack([is_best, ~is_best]) & is_labelled[notes.owners, None]).astype(np.float32)
    sums = team.add(name, np.vstack([notes.counts.T @ groups, groups.sum(axis=0)]))
    in_best, in_others = sums[:-1].T
    best, others = sums[-1]
    expected = best * (in_others + 1) / (others + _UNSEEN_NOTES)
    is_telling = (in_best >= FEWEST_PATIENTS) & (in_best - expected > _TELLING * np.sqrt(expected + 0.25))
    return np.where(is_telling, np.log((in_best + 1) / (expected + 1)), 0)


def _is_best(scores: Floats, owners: Integers) -> Flags:
    return np.isin(np.arange(len(owners)), best_rows(owners, scores, owners.max(initial=0) + 1))


def _spread(is_chosen: Flags, owners: Integers) -> Floats:
    """Each owner shares 1 among their chosen notes."""
    return np.asarray(is_chosen / np.maximum(sums_by(owners, is_chosen, 0), 1)[owners])

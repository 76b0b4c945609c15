"""All that the models read of some patients, for each variable."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from recipe.kinds.variables.learning.offers import OfferFinder, Offers
from recipe.kinds.variables.learning.records import Records
from recipe.kinds.variables.learning.targets import OTHER, Target, Values
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows, sums_by
from recipe.scorers.relevance import Notes, Relevance, choose_notes
from recipe.scorers.vocabulary import Vocabulary, by_owner
from recipe.scorers.word_model import damped


class Reading(NamedTuple):
    """Of one variable, by note."""

    relevance: Floats
    standing: Floats  # among the patient's notes
    is_read: Flags


@dataclass
class Inputs:
    """For one learned variable."""

    values: Values
    reading: Reading
    offers: Offers
    owners: Integers  # by offer
    words: scipy.sparse.csc_array  # this and the rest are by patient
    relevance: Floats  # of their best note
    verdicts: Integers  # the code of the rules' value, or OTHER
    read_verdicts: Integers  # the same, from the notes that bear on the variable

    @property
    def size(self) -> int:
        return len(self.verdicts)


def read_notes(records: Records, relevance: Relevance) -> list[Reading]:
    """For each learned variable."""
    notes = Notes(records.counts, records.tokens.sizes, records.owners)
    scores = relevance.scores(notes).T
    if records.size == len(records.owners):
        return [Reading(score, score, np.ones(records.size, bool)) for score in scores]
    pairs = zip(scores, relevance.standings(notes).T, strict=True)
    return [Reading(score, standing, choose_notes(standing, records.owners)) for score, standing in pairs]


def read_for_any(readings: Sequence[Reading]) -> Flags:
    return np.asarray(np.any([reading.is_read for reading in readings], axis=0))


def gather(records: Records, targets: Sequence[Target], relevance: Relevance, phrases: Vocabulary) -> list[Inputs]:
    """For the learned `targets`."""
    readings = read_notes(records, relevance)
    finder = OfferFinder(records, read_for_any(readings))
    counts = phrases.select(records.counts)
    words: dict[bytes, scipy.sparse.csc_array] = {}  # most variables are read in the same notes
    gathered = []
    for target, reading in zip(targets, readings, strict=True):
        is_read = reading.is_read
        if is_read.tobytes() not in words:
            pooled = by_owner(counts, np.where(is_read, records.owners, -1), records.size)
            sizes = sums_by(records.owners, records.tokens.sizes * is_read, records.size)
            words[is_read.tobytes()] = damped(pooled, sizes).tocsc()
        values = Values(target)
        offers = finder.find(values, is_read)
        inputs = Inputs(
            values=values,
            reading=reading,
            offers=offers,
            owners=records.owners[records.tokens.note[offers.firsts]],
            words=words[is_read.tobytes()],
            relevance=reading.relevance[best_rows(records.owners, reading.standing, records.size)],
            verdicts=_verdicts(records, values, np.ones_like(is_read)),
            read_verdicts=read_verdicts(records, values, is_read, reading.standing),
        )
        gathered.append(inputs)
    return gathered


def read_verdicts(records: Records, values: Values, is_read: Flags, standing: Floats) -> Integers:
    """By patient: the rules' value if a note that is read gives it, or else that of the best such note by itself."""
    by_note = records.note_verdicts(values.target.name)
    by_note = by_note.filter(is_read[by_note["note"].to_numpy()])
    notes = by_note["note"].to_numpy()
    codes = np.append(values.codes(by_note["value"].to_pylist()), OTHER)
    of_best_note = codes[best_rows(records.owners[notes], standing[notes], records.size)]
    verdicts = _verdicts(records, values, is_read)
    return np.where(verdicts == OTHER, of_best_note, verdicts)


def _verdicts(records: Records, values: Values, is_read: Flags) -> Integers:
    """By patient: the rules' value if one of these notes gives it, or else OTHER."""
    verdicts = records.verdicts(values.target.name)
    notes = verdicts["note"].to_numpy()
    codes = np.full(records.size, OTHER)
    codes[records.owners[notes]] = np.where(is_read[notes], values.codes(verdicts["value"].to_pylist()), OTHER)
    return codes

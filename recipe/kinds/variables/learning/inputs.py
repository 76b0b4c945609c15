"""All that the models read of some patients, for each variable."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recipe.kinds.variables.learning.offers import OfferFinder, Offers
from recipe.kinds.variables.learning.records import Records
from recipe.kinds.variables.learning.targets import OTHER, Target, Values
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows, sums_by
from recipe.scorers.relevance import Relevance, choose_notes
from recipe.scorers.vocabulary import Vocabulary, by_owner
from recipe.scorers.word_model import damped


@dataclass
class Inputs:
    """For one learned variable."""

    values: Values
    is_read: Flags  # by note
    offers: Offers
    owners: Integers  # by offer
    words: sparse.csc_array  # this and the rest are by patient
    relevance: Floats  # of their best note
    verdicts: Integers  # the code of the rules' value, or OTHER
    verdict_is_read: Flags  # whether it comes from a note that bears on the variable

    @property
    def size(self) -> int:
        return len(self.verdicts)


def read_notes(records: Records, relevance: Relevance) -> tuple[Floats, Flags]:
    """Each note's relevance, and whether it is read, with a row for each learned variable."""
    scores = relevance.scores(records.counts, records.tokens.sizes).T
    if records.size == len(records.owners):
        return scores, np.ones(scores.shape, bool)
    return scores, np.array([choose_notes(of_variable, records.owners) for of_variable in scores])


def gather(records: Records, targets: Sequence[Target], relevance: Relevance, phrases: Vocabulary) -> list[Inputs]:
    """For the learned `targets`."""
    scores, are_read = read_notes(records, relevance)
    finder = OfferFinder(records, np.asarray(are_read.any(axis=0)))
    counts = phrases.select(records.counts)
    words: dict[bytes, sparse.csc_array] = {}  # most variables are read in the same notes
    gathered = []
    for target, score, is_read in zip(targets, scores, are_read, strict=True):
        if is_read.tobytes() not in words:
            pooled = by_owner(counts, np.where(is_read, records.owners, -1), records.size)
            sizes = sums_by(records.owners, records.tokens.sizes * is_read, records.size)
            words[is_read.tobytes()] = damped(pooled, sizes).tocsc()
        values = Values(target)
        offers = finder.find(values, is_read)
        inputs = Inputs(
            values=values,
            is_read=is_read,
            offers=offers,
            owners=records.owners[records.tokens.note[offers.firsts]],
            words=words[is_read.tobytes()],
            relevance=score[best_rows(records.owners, score, records.size)],
            verdicts=verdict_codes(records, values, np.ones_like(is_read)),
            verdict_is_read=verdict_codes(records, values, is_read) != OTHER,
        )
        gathered.append(inputs)
    return gathered


def verdict_codes(records: Records, values: Values, is_read: Flags) -> Integers:
    """By patient: the rules' value if one of these notes gives it, or else OTHER."""
    verdicts = records.verdicts(values.target.name)
    notes = verdicts["note"].to_numpy()
    codes = np.full(records.size, OTHER)
    codes[records.owners[notes]] = np.where(is_read[notes], values.codes(verdicts["value"].to_pylist()), OTHER)
    return codes

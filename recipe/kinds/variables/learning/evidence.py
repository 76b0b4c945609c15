"""The passage behind a value: the rules', the best mention, or else the phrase that weighs most."""

from typing import NamedTuple

import numpy as np

from recipe.kinds.variables.learning.model import Judgement, VariableModel
from recipe.kinds.variables.learning.offers import SUM
from recipe.kinds.variables.learning.records import Records
from recipe.scorers.arrays import Flags, Integers, best_rows
from recipe.scorers.vocabulary import Vocabulary

_AROUND_A_MENTION = 2  # tokens
_AROUND_A_PHRASE = 5  # from its first word


class Passages(NamedTuple):
    """By candidate."""

    is_inferred: Flags  # worked out, and not written
    notes: Integers  # -1 where there is no passage
    spans: Integers


def find_passages(
    records: Records, judgement: Judgement, is_wanted: Flags, model: VariableModel, phrases: Vocabulary
) -> Passages:
    candidates = judgement.candidates
    size = len(is_wanted)
    passages = Passages(is_wanted.copy(), np.full(size, -1), np.zeros((size, 2), int))

    def place(rows: Integers, firsts: Integers, lasts: Integers, around: int) -> None:
        passages.notes[rows] = records.tokens.note[firsts]
        passages.spans[rows] = np.reshape(records.tokens.spans(firsts, lasts, around), (-1, 2))

    by_rules = np.flatnonzero(is_wanted & candidates.is_verdict)
    verdicts = records.verdicts(judgement.inputs.values.target.name)
    verdicts = verdicts.take(np.searchsorted(records.owners[verdicts["note"]], candidates.owners[by_rules]))
    passages.notes[by_rules] = verdicts["note"]
    passages.spans[by_rules] = np.column_stack([verdicts["start"], verdicts["end"]])
    passages.is_inferred[by_rules] = verdicts["inferred"]

    by_mention = np.flatnonzero(passages.is_inferred & (candidates.best_offers >= 0))
    offers = judgement.inputs.offers.take(candidates.best_offers[by_mention])
    place(by_mention, offers.firsts, offers.lasts, _AROUND_A_MENTION)
    passages.is_inferred[by_mention] = offers.origins == SUM

    by_words = np.flatnonzero(is_wanted & (passages.notes < 0))
    tokens = _heaviest_tokens(records, judgement, by_words, model, phrases)
    place(by_words[tokens >= 0], tokens[tokens >= 0], tokens[tokens >= 0], _AROUND_A_PHRASE)
    return passages


def _heaviest_tokens(
    records: Records, judgement: Judgement, rows: Integers, model: VariableModel, phrases: Vocabulary
) -> Integers:
    """For each of these candidates, where the phrase that speaks most for it starts, or -1."""
    if not len(rows):
        return rows
    owners = judgement.candidates.owners[rows]
    classes = np.zeros(records.size, int)
    classes[owners] = judgement.candidates.classes[rows]
    pulls = model.readers[0].words.pulls(judgement.inputs.words, classes)
    patients, columns = pulls.coords
    heaviest = best_rows(patients, pulls.data, records.size)[owners]
    wanted = np.full(records.size, -1, np.int32)
    wanted[owners[heaviest >= 0]] = phrases.buckets[columns[heaviest[heaviest >= 0]] - 1]
    wanted_by_note = np.where(judgement.inputs.reading.is_read, wanted[records.owners], -1)
    found = records.tokens.find(wanted_by_note)
    tokens = np.full(records.size, -1)
    tokens[records.owners[found >= 0]] = found[found >= 0]
    return tokens[owners]

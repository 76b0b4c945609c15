"""What a criterion's model is given to read, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from recipe.scorers.arrays import Floats, Integers

T = TypeVar("T")

NO_OWNER = -1  # of a note that is not read


@dataclass
class Batch:
    """All the notes of some patients."""

    texts: Sequence[str]
    owners: Integers  # the number of each note's patient
    patients: int
    _splits: dict[object, Any] = field(default_factory=dict)

    def without(self, is_unread: Sequence[bool]) -> Self:
        """For a criterion that does not read these notes. The two batches share their splits."""
        return replace(self, owners=np.where(is_unread, NO_OWNER, self.owners))

    def split_by(self, splitter: Callable[[Sequence[str]], T]) -> T:
        """The notes are split into words once, however many models read them."""
        if splitter not in self._splits:
            self._splits[splitter] = splitter(self.texts)
        split: T = self._splits[splitter]
        return split


class Excerpt(NamedTuple):
    note: int  # its number in the batch
    start: int
    end: int


class Reading(NamedTuple):
    scores: Floats  # what the words add to each patient's log-odds, if the seeds miss them
    scores_if_seeded: Floats
    passages: dict[int, Excerpt]  # by patient: the one that weighs most

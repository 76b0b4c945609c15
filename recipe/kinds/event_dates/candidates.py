"""Candidates: the distinct dates of each patient, each with the mentions that write it."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from recipe.core.arrow import is_value, run_starts
from recipe.learn.passages import Floats, Indices

T = TypeVar("T", bound=np.generic)


@dataclass(frozen=True)
class Candidates:
    """Sorted by patient and date. Candidate i is written by mentions `members[starts[i]:starts[i + 1]]`."""

    members: Indices
    starts: Indices
    patients: Indices  # a number for each candidate's patient, counted from 0
    is_day: NDArray[np.bool_]

    @classmethod
    def of(cls, mentions: pa.Table) -> "Candidates":
        """Planned dates and relatives' dates are no candidates."""
        kept = np.flatnonzero(~(np.asarray(mentions["planned"]) | np.asarray(mentions["family"])))
        table = mentions.select(["person_id", "date", "precision"]).take(kept).append_column("row", pa.array(kept))
        table = table.sort_by([("person_id", "ascending"), ("date", "ascending")])
        starts = run_starts(table, "person_id", "date")
        patients = np.searchsorted(run_starts(table, "person_id"), starts, side="right") - 1
        return cls(np.asarray(table["row"]), starts, patients, is_value(table, "precision", "day")[starts])

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def sizes(self) -> Indices:
        return np.diff(self.starts, append=len(self.members))

    def highest(self, values: NDArray[T]) -> NDArray[T]:
        """The highest of each candidate's mentions' values, column by column."""
        return np.maximum.reduceat(values[self.members], self.starts, axis=0)

    def evidence(self, scores: Floats) -> Indices:
        """Each candidate's best mention. Ties go to the first note and offset."""
        owners = np.repeat(np.arange(len(self)), self.sizes)
        return self.members[np.lexsort((-scores[self.members], owners))[self.starts]]

    def best_days(self, scores: Floats) -> Indices:
        """Each patient's best candidate among those that are days."""
        days = np.flatnonzero(self.is_day)
        ranked = days[np.lexsort((-scores[days], self.patients[days]))]
        return ranked[np.unique(self.patients[ranked], return_index=True)[1]]


@dataclass(frozen=True)
class Scores:
    """Logits, with a column for each event type."""

    of_mentions: Floats
    candidates: Candidates
    of_candidates: Floats
    share_sent: float  # of the passages, to the transformer
    of_student: Floats | None = None  # alone, for each mention

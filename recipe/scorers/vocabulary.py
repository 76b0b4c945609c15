"""The hashes that a model may give a weight to."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
import scipy

from recipe.learn.team import Team
from recipe.scorers.arrays import Integers
from recipe.scorers.tokens import BUCKETS

FEWEST_PATIENTS = 4  # what fewer have teaches little, and could point to them
_MOST = 200_000


@dataclass(frozen=True)
class Vocabulary:
    """Column 0 stands for every other bucket, and never has a weight."""

    buckets: Integers

    @classmethod
    def fit(cls, patients_by_bucket: Integers, team: Team, name: str) -> Self:
        shared = np.flatnonzero(team.shared(f"{name}/shared", patients_by_bucket))
        patients = team.add_roughly(f"{name}/vocabulary", patients_by_bucket[shared])
        common = np.flatnonzero(patients >= FEWEST_PATIENTS)
        commonest_first = common[np.argsort(-patients[common], kind="stable")]
        return cls(np.sort(shared[commonest_first[:_MOST]]).astype(np.int32))

    def __len__(self) -> int:
        return len(self.buckets) + 1

    @cached_property
    def column_of(self) -> Integers:
        """By bucket."""
        return _columns_by_bucket(self.buckets.astype(np.int32).tobytes())

    def select(self, counts: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
        """From a column for each bucket to this vocabulary's."""
        columns = self.column_of[counts.indices]
        kept = np.flatnonzero(columns)
        row_starts = np.searchsorted(kept, counts.indptr).astype(np.int32)
        return scipy.sparse.csr_array((counts.data[kept], columns[kept], row_starts), (counts.shape[0], len(self)))


@lru_cache(maxsize=4)  # it is large, and a simulation's parties have the same
def _columns_by_bucket(packed: bytes) -> Integers:
    buckets = np.frombuffer(packed, np.int32)
    columns = np.zeros(BUCKETS, np.int32)
    columns[buckets] = np.arange(1, len(buckets) + 1)
    return columns


def by_owner(rows: scipy.sparse.csr_array, owners: Integers, size: int) -> scipy.sparse.csr_array:
    """Adds up each owner's rows. A row whose owner is negative is left out."""
    owned = np.flatnonzero(owners >= 0).astype(np.int32)
    places = owners[owned].astype(np.int32), owned
    return scipy.sparse.csr_array((np.ones(len(owned), np.float32), places), (size, len(owners))) @ rows


def presence(counts: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    return scipy.sparse.csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape)


def patients_by_bucket(counts: scipy.sparse.csr_array, owners: Integers) -> Integers:
    """How many owners have each bucket in one of their rows."""
    owned = by_owner(counts, owners, owners.max(initial=0) + 1).indices
    return np.bincount(owned, minlength=counts.shape[1]).astype(np.int32)

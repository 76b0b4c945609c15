"""Choosing patients while their notes stream past."""

import re
from collections.abc import Set
from hashlib import blake2b

import numpy as np
import pyarrow as pa


class PatientSample:
    """The `size` patients with the lowest hashes, whatever the order of the rows.

    Up to half of them are taken among the `preferred` first, whose ids are spelt as the database's `plain_id` does.
    The bars only ever drop, so a patient who ends up in the sample has had every note let through.
    """

    def __init__(self, size: int, preferred: Set[str] = frozenset()) -> None:
        self._size = size
        self._preferred = preferred
        self._lowest: list[tuple[int, str]] = []
        self._lowest_preferred: list[tuple[int, str]] = []

    @property
    def patients(self) -> set[str]:
        in_order = dict.fromkeys(person for _, person in (*self._lowest_preferred, *self._lowest))
        return set(list(in_order)[: self._size])

    def admit(self, notes: pa.RecordBatch) -> pa.RecordBatch:
        """The notes of the patients who may still end up in the sample."""
        people = notes["person_id"].dictionary_encode()
        ranked = [(_hash(person), person) for person in people.dictionary.to_pylist()]
        self._lowest = sorted({*self._lowest, *ranked})[: self._size]
        if self._preferred:
            preferred = [(rank, person) for rank, person in ranked if _plain_id(person) in self._preferred]
            self._lowest_preferred = sorted({*self._lowest_preferred, *preferred})[: (self._size + 1) // 2]
        candidates = {*self._lowest, *self._lowest_preferred}
        admitted = np.array([patient in candidates for patient in ranked], bool)
        return notes.filter(admitted[people.indices.to_numpy()])


def _plain_id(person: str) -> str:
    return re.sub(r"[.,]0+$", "", person).lstrip("0").lower()


def _hash(person: str) -> int:
    return int.from_bytes(blake2b(person.encode(), digest_size=8).digest())

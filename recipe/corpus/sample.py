"""Choosing patients while their notes stream past."""

from hashlib import blake2b

import numpy as np
import pyarrow as pa


class PatientSample:
    """The `size` patients with the lowest hashes, whatever the order of the rows.

    The bar only ever drops, so a patient who ends up in the sample has had every note let through.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._lowest: list[tuple[int, str]] = []

    @property
    def patients(self) -> set[str]:
        return {person for _, person in self._lowest}

    def admit(self, notes: pa.RecordBatch) -> pa.RecordBatch:
        """The notes of the patients who are in the sample so far."""
        people = notes["person_id"].dictionary_encode()
        ranked = [(_hash(person), person) for person in people.dictionary.to_pylist()]
        self._lowest = sorted({*self._lowest, *ranked})[: self._size]
        admitted = np.array([rank <= self._lowest[-1] for rank in ranked], bool)
        return notes.filter(admitted[people.indices.to_numpy()])


def _hash(person: str) -> int:
    return int.from_bytes(blake2b(person.encode(), digest_size=8).digest())

"""The team of a job that makes many sums, all over the same sites."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from recipe.core.checksums import fingerprint
from recipe.core.small_counts import rounded
from recipe.learn.team import Team
from recipe_federation.in_step import MOST_AT_ONCE, FixedPointTeam, run_in_step

T = TypeVar("T")
Reveal = Callable[[NDArray[Any]], NDArray[Any]]

FEWEST_AT_A_SITE = 2  # patients, before a site votes for a word
FEWEST_SITES = 2
_WORD_BUCKETS = 2**22
_LONGEST_WORD = 512  # bytes


class Roster(Protocol):
    """One party's end of those sums. Calls block until the other parties have made theirs."""

    def meet(self) -> tuple[int, bytes | None]:
        """Fixes the sites. Gives their number and, only to them, a secret that they share."""

    def step(self, name: str, values: NDArray[Any], reveal: Reveal | None = None) -> NDArray[Any]:
        """The sum of the sites' integers. With `reveal`, the coordinator keeps and sends only what that makes of it."""


class RosterTeam(FixedPointTeam):
    def __init__(self, roster: Roster) -> None:
        super().__init__(self._step)
        self._roster = roster
        self._numbers = count(2)  # the first carries the secret
        self._sites, self._secret = roster.meet()

    def together(self, fits: Sequence[Callable[[Team], T]]) -> list[T]:
        starts = range(0, len(fits), MOST_AT_ONCE)
        return [result for start in starts for result in run_in_step(fits[start : start + MOST_AT_ONCE], self._step)]

    def shared(self, name: str, patients: NDArray[np.integer]) -> NDArray[np.bool_]:
        votes = (patients >= FEWEST_AT_A_SITE).astype(np.int8)
        return self._blind(name, votes, lambda sites: (sites >= FEWEST_SITES).astype(np.int8)) > 0

    def shared_words(self, name: str, patients: Mapping[str, int]) -> list[str]:
        """Their hashes are voted on first. Only the sites that voted for one that passes then spell it."""
        own = {_bucket(word): word.encode() for word, number in patients.items() if number >= FEWEST_AT_A_SITE}
        own = {bucket: word for bucket, word in own.items() if len(word) < _LONGEST_WORD}
        votes = np.zeros(_WORD_BUCKETS, np.int8)
        votes[list(own)] = FEWEST_AT_A_SITE
        buckets = np.flatnonzero(self.shared(name, votes)).tolist()
        spellings = np.zeros((len(buckets), _LONGEST_WORD), np.int32)
        for row, bucket in zip(spellings, buckets, strict=True):
            if word := own.get(bucket):
                row[: len(word) + 1] = [1, *word]
        summed = self._step(f"{name}/spelling", spellings.ravel()).reshape(spellings.shape)
        words = [bytes((row[1:] // row[0]).tolist()).rstrip(b"\0").decode(errors="replace") for row in summed]
        # Two words with one hash give a blend of both, which has another.
        return sorted(word for word, bucket in zip(words, buckets, strict=True) if _bucket(word) == bucket)

    def add_rounded(self, name: str, counts: NDArray[np.integer]) -> NDArray[np.int64]:
        return self._blind(name, counts.ravel().astype(np.int64), rounded).reshape(counts.shape)

    def _blind(self, name: str, values: NDArray[Any], reveal: Reveal) -> NDArray[Any]:
        """`reveal` of each sum. The sites never see a sum, and the coordinator sees them in an order that it lacks."""
        if self._secret is None:
            self._step(name, values, reveal)
            return np.asarray(self._step(f"{name}/in order", values) // self._sites)
        seed = list(hashlib.sha256(self._secret + name.encode()).digest())
        shuffled = np.random.default_rng(seed).permutation(len(values)).astype(np.int32)
        in_order = np.empty_like(values)
        in_order[shuffled] = self._step(name, values[shuffled], reveal)
        del shuffled
        return np.asarray(self._step(f"{name}/in order", in_order) // self._sites)

    def _step(self, name: str, values: NDArray[Any], reveal: Reveal | None = None) -> NDArray[Any]:
        """The name that travels is a hash, which only tells that the parties are at the same sum."""
        return self._roster.step(f"step {next(self._numbers)} {fingerprint(name, len(values))[:8]}", values, reveal)


def _bucket(word: str) -> int:
    return int.from_bytes(hashlib.sha256(word.encode()).digest()[:4]) % _WORD_BUCKETS

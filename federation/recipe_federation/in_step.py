"""Many fits that share their sums, so that a federation waits for the network once for all of them."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recipe.learn.calibration import Array
from recipe.learn.team import Team
from recipe_adapters.errors import RecipeError

T = TypeVar("T")
Sum = Callable[[str, NDArray[Any]], NDArray[Any]]
"""From a name and a member's whole numbers to the team's."""

MOST_AT_ONCE = 20  # fits
_FULL_MESSAGE = 130_000  # numbers. The optimisers under way hold some 250 bytes for each
# By word: the unit of its fixed point, and the largest figure of one site.
_EXACT = np.int64, 2**20, 2**30
_ROUGH = np.int32, 2**9, 2**21


class FixedPointTeam(Team):
    """Its figures travel as whole numbers."""

    shares_model = True

    def __init__(self, total: Sum) -> None:
        self._total = total

    def add(self, name: str, values: ArrayLike) -> Array:
        return self._add(name, values, *_EXACT)

    def add_roughly(self, name: str, values: ArrayLike) -> Array:
        return self._add(name, values, *_ROUGH)

    def _add(self, name: str, values: ArrayLike, word: type, unit: int, largest: int) -> Array:
        shape = np.shape(values)
        figures = np.ravel(values)
        if not np.isfinite(figures).all():
            raise RecipeError("Training diverged, so nothing was sent.")
        numbers: NDArray[Any] = np.rint(figures.clip(-largest, largest) * float(unit)).astype(word)
        del values, figures  # a simulation's parties all wait at once
        return np.asarray(self._total(name, numbers).reshape(shape) / unit)


class _Fit(Generic[T]):
    """Runs in a thread of its own, but only while `advance` waits for it."""

    def __init__(self, fit: Callable[[Team], T]) -> None:
        self.wanted: tuple[str, NDArray[Any]] | None = None
        self.total: NDArray[Any] | None = None
        self.result: T
        self._is_abandoned = False
        self._failure: BaseException | None = None
        self._may_go, self._has_stopped = threading.Semaphore(0), threading.Semaphore(0)
        threading.Thread(target=self._run, args=[fit], daemon=True).start()

    def advance(self) -> None:
        """To its next sum, or its end."""
        self._may_go.release()
        self._has_stopped.acquire()
        if self._failure:
            raise self._failure

    def abandon(self) -> None:
        self._is_abandoned = True
        self._may_go.release()

    def _run(self, fit: Callable[[Team], T]) -> None:
        try:
            self._wait_for_turn()
            self.result = fit(FixedPointTeam(self._wait_for_sum))
        except BaseException as failure:
            self._failure = failure
        self.wanted = None
        self._has_stopped.release()

    def _wait_for_sum(self, name: str, numbers: NDArray[Any]) -> NDArray[Any]:
        self.wanted = name, numbers
        self._has_stopped.release()
        self._wait_for_turn()
        total, self.total, self.wanted = self.total, None, None
        assert total is not None
        return total

    def _wait_for_turn(self) -> None:
        self._may_go.acquire()
        if self._is_abandoned:
            raise CancelledError


def run_in_step(fits: Sequence[Callable[[Team], T]], total: Sum) -> list[T]:
    """The order of the sums depends only on their sizes, so it is the same at every party."""
    running = [_Fit(fit) for fit in fits]
    ready = deque(running)
    waiting: list[_Fit[T]] = []
    try:
        while ready or waiting:
            if ready and sum(len(fit.wanted[1]) for fit in waiting if fit.wanted) < _FULL_MESSAGE:
                fit = ready.popleft()
                fit.advance()
                waiting += [fit] if fit.wanted else []
            else:
                _add_all(waiting, total)
                ready.extendleft(reversed(waiting))  # first, so that they let go of their large sums
                waiting = []
    finally:
        for fit in running:
            fit.abandon()
    return [fit.result for fit in running]


def _add_all(fits: Sequence[_Fit[Any]], total: Sum) -> None:
    by_word: dict[np.dtype[Any], list[tuple[_Fit[Any], str, NDArray[Any]]]] = {}
    for fit in fits:
        assert fit.wanted
        by_word.setdefault(fit.wanted[1].dtype, []).append((fit, *fit.wanted))
    for group in by_word.values():
        owners, names, parts = zip(*group, strict=True)
        summed = total(" + ".join(names), np.concatenate(parts))
        for fit, part in zip(owners, np.split(summed, np.cumsum(list(map(len, parts)))[:-1]), strict=True):
            fit.total = part

"""Long work that goes on while the page answers."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from recipe.core.progress import Progress

T = TypeVar("T")


class Background(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self._work = work
        self._pool = ThreadPoolExecutor(1)
        self._future: Future[T] | None = None
        self._is_closed = False
        self.share_done: float | None = None  # of its current step

    @property
    def is_busy(self) -> bool:
        return self._future is not None and not self._future.done()

    def start(self) -> None:
        """Unless it is under way, or has a result."""
        self._future = self._future or self._pool.submit(self._work, self._follow)

    def result(self) -> T | None:
        """None until it ends. A failure is raised once, and it can then start again."""
        future = self._future
        if future is None or not future.done():
            return None
        if future.exception():
            self.forget()
        return future.result()

    def forget(self) -> None:
        self._future = None

    def close(self) -> None:
        """Waits for it to unwind, which removes its scratch copy of the notes."""
        self._is_closed = True
        self._pool.shutdown()

    def _follow(self, label: str, done: int, total: int | None) -> None:
        if self._is_closed:
            raise CancelledError
        self.share_done = done / total if total else None

"""The folder in which a review keeps its copy of the notes."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout


@contextmanager
def private_folder(run: Path) -> Iterator[Path]:
    """Locked while in use, which tells it from one that a killed review has left."""
    (run / ".work").mkdir(mode=0o700, exist_ok=True)
    sweep(run)
    with FileLock(run / ".work" / "review.lock"):
        folder = Path(mkdtemp(prefix="review-", dir=run / ".work"))
        lock = FileLock(folder / "lock", thread_local=False).acquire()
    try:
        with lock:
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep(run: Path) -> None:
    """Removes the notes that killed reviews have left."""
    if left := list(run.glob(".work/review-*")):
        with FileLock(run / ".work" / "review.lock"):
            for folder in left:
                with suppress(Timeout):
                    FileLock(folder / "lock").acquire(blocking=False).lock.release()  # Windows deletes no open file
                    shutil.rmtree(folder, ignore_errors=True)

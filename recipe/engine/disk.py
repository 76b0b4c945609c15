"""Telling a full disk from other failures. Each library has its own error for it."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_adapters.errors import RecipeError

_CAUSES = {
    os.strerror(errno.ENOSPC): "the disk is full",
    "database or disk is full": "the disk is full",  # SQLite
    "max_temp_directory_size": "the disk is full",  # DuckDB, when it spills
    os.strerror(errno.EDQUOT): "your disk quota is used up",
    os.strerror(errno.EFBIG): "a file is over the size that the disk or `ulimit -f` allows",
    "disk I/O error": "the disk refused a write, and may be full",  # SQLite
}


def full_disk(error: BaseException) -> str | None:
    """The cause in our own words, since the error's text can quote a note."""
    if found := next((cause for sign, cause in _CAUSES.items() if sign in str(error)), None):
        return found
    # Cleaning up after a failed write can fail too, on the cut file.
    return full_disk(error.__context__) if error.__context__ else None


@contextmanager
def naming_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, RecipeError) or not (cause := full_disk(error)):
            raise
        raise RecipeError(
            f"Cannot write in {folder}: {cause}. Make room and run again: finished work is kept."
        ) from None

"""Telling a full disk from other failures. Each library has its own error for it."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_adapters.errors import RecipeError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your disk quota is used up",
    errno.EFBIG: "a file is over the size that the disk or `ulimit -f` allows",
}
_SIGNS = {
    "No space left on device": _CAUSES[errno.ENOSPC],
    "not enough space on the disk": _CAUSES[errno.ENOSPC],  # Windows
    "database or disk is full": _CAUSES[errno.ENOSPC],  # SQLite
    "max_temp_directory_size": _CAUSES[errno.ENOSPC],  # DuckDB, when it spills
    "quota exceeded": _CAUSES[errno.EDQUOT],
    "File too large": _CAUSES[errno.EFBIG],
    "disk I/O error": "the disk refused a write, and may be full",  # SQLite
}


def full_disk(error: BaseException) -> str | None:
    """The cause in our own words, since the error's text can quote a note."""
    if isinstance(error, OSError) and error.errno in _CAUSES:
        return _CAUSES[error.errno]
    for sign, cause in _SIGNS.items():
        if sign in str(error):
            return cause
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

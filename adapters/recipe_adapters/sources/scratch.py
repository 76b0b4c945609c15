"""A lookup table that may not fit in memory."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from recipe_adapters.rows import SourceError


def scratch_database(owner: object, tables: str) -> sqlite3.Connection:
    """An unnamed database that lives as long as `owner`.

    Past a few megabytes it spills to a temporary file, which the system removes even if the process is killed.
    """
    database = sqlite3.connect("", check_same_thread=False)
    weakref.finalize(owner, database.close)
    database.executescript(f"PRAGMA journal_mode = OFF; {tables}")
    return database


@contextmanager
def scratch_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError:
        message = "its index does not fit in the temporary folder. Free some space, or set TMPDIR to a larger disk."
        raise SourceError("no-temporary-space", message) from None

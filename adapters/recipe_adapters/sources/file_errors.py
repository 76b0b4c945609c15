"""What goes wrong in reading any file."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile

from recipe_adapters.rows import SourceError, cut_file


@contextmanager
def file_errors() -> Iterator[None]:
    """Raise SourceError in place of a library's own error, whose text could quote a cell."""
    try:
        yield
    except UnicodeError:
        message = "it is not text in one encoding. Set the source's `encoding`, or export it again as UTF-8."
        raise SourceError("wrong-encoding", message) from None
    except (EOFError, BadGzipFile, zlib.error):
        raise cut_file() from None
    except OSError:
        raise SourceError("unreadable-file", "it cannot be opened. Check its permissions.") from None

"""A path as SQLite wants it in a URI."""

import os
from urllib.parse import quote


def sqlite_uri(path: os.PathLike[str]) -> str:
    r"""Every sign is escaped, separators too, so that SQLite reads the very path.

    `Path.as_uri` would make the server of `\\server\share` the URI's host, which SQLite refuses.
    """
    return "file:" + quote(os.fsencode(path), safe="")

"""One file or table of a source."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from recipe_adapters.columns import Columns
from recipe_adapters.problems import Severity
from recipe_adapters.rows import BadRow, Rows
from recipe_adapters.site import Site

Report = Callable[[str, str, Severity], None]
"""Takes a problem's code, the end of a sentence about the source, and a severity."""


class Part(NamedTuple):
    name: str  # for messages
    columns: Columns
    read: Callable[[Columns], Iterator[Rows | BadRow]]
    has_versions: bool = False  # its format gives each note a `version`, unasked


def file_name(site: Site, path: Path) -> str:
    """As the site file would write it."""
    return str(path.relative_to(site.folder) if path.is_relative_to(site.folder) else path)

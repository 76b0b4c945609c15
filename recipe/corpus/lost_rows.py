"""Tells a bad night's export from the few rows that a source loses when a consent is withdrawn."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recipe.core.checksums import fingerprint
from recipe.core.manifest import command_of, read_manifest
from recipe.corpus.reading import Corpus
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site

_MOST_LOST_SHARE = 0.1
_REMEDY = (
    "Nothing was replaced. Check the export; if the rows were removed on purpose, run again with --forget-removed."
)


def rows_by_source(corpus: Corpus) -> dict[str, int]:
    """For the manifest. A source is known by a hash of its settings, since a filter can list patients."""
    return {fingerprint(source.settings): source.rows for source in corpus.sources}


def lost_rows(folder: Path, site: Site, corpus: Corpus) -> Iterator[Problem]:
    """An error for each unchanged source that has lost over a tenth of its rows since the run in `folder`."""
    if command_of(folder) is None:
        return
    earlier = read_manifest(folder)
    if "rows_by_source" not in earlier:
        yield from _lost_by_table(earlier, site, corpus)
        return
    for source in corpus.sources:
        before = earlier["rows_by_source"].get(fingerprint(source.settings), 0)
        yield from _compare(source.place, source.name, before, source.rows)


def _lost_by_table(earlier: dict[str, Any], site: Site, corpus: Corpus) -> Iterator[Problem]:
    """A run of 0.1.0 kept only each table's total."""
    if earlier["hashes"]["site_file"] == site.settings_hash:
        for table, counts in corpus.counts.items():
            yield from _compare(site.place((table,)), table, earlier["counts"][table]["rows"], counts["rows"])


def _compare(place: str, name: str, before: int, now: int) -> Iterator[Problem]:
    if before - now > _MOST_LOST_SHARE * before:
        message = f"{name} gives {now:,} rows, and gave {before:,} at the last run into this folder. {_REMEDY}"
        yield Problem("rows-lost", "error", place, message)

"""Turns a file, a glob or a folder into files."""

import glob
from pathlib import Path

from recipe_adapters.site import Site

NOT_DATA = (".", "_", "~$")  # hidden files, Spark's markers and Office's locks


def find_files(site: Site, typed: str) -> list[Path]:
    """In a fixed order."""
    path = site.resolve(typed)
    if path.is_dir():
        return files_under(path)
    if path.exists():
        return [path]
    # The site's own folder may have brackets in its name, so it is kept out of the pattern.
    folder = site.folder
    pattern = path.relative_to(folder) if path.is_relative_to(folder) else path
    matches = (folder / match for match in glob.glob(str(pattern), root_dir=folder, recursive=True))  # noqa: PTH207
    return sorted(file for file in matches if file.is_file() and not file.name.startswith("~$"))


def files_under(folder: Path) -> list[Path]:
    inside = (file for file in folder.rglob("*") if file.is_file())
    return sorted(f for f in inside if not any(part.startswith(NOT_DATA) for part in f.relative_to(folder).parts))

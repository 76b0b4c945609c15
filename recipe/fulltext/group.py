"""A search's patients, saved as a one-column file."""

import csv
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

from recipe_adapters.errors import ConfigError
from recipe_adapters.formulas import defuse


def check_group_path(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ConfigError(f"A group is a CSV file. Give --save a file name that ends in .csv, in place of {path}.")
    if not path.parent.is_dir():
        raise ConfigError(f"{path.parent} is not a folder. Make it, or choose another --save.")
    if not path.exists():
        return
    with path.open("rb") as file:
        if file.readline(100).decode("utf-8-sig", "replace").strip() not in ("person_id", ""):
            raise ConfigError(f"{path} is not a saved group, and would be lost. Choose another --save.")
    if not overwrite:
        raise ConfigError(f"{path} exists. Add --overwrite, or choose another --save.")


def save_group(path: Path, patients: Iterable[str]) -> None:
    """Private, and whole or not at all. An id that a spreadsheet would run as a formula gets a leading apostrophe."""
    with NamedTemporaryFile("w", encoding="utf-8", newline="", dir=path.parent, prefix=".", delete=False) as file:
        draft = Path(file.name)
        try:
            rows = csv.writer(file, lineterminator="\n")
            rows.writerow(["person_id"])
            rows.writerows([defuse(person)] for person in patients)
            file.close()
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

"""A search's patients, saved as a one-column file."""

from collections.abc import Iterable
from pathlib import Path

from recipe_adapters.csv_output import first_line, write_csv
from recipe_adapters.errors import ConfigError
from recipe_adapters.output_files import draft_of


def check_group_path(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ConfigError(f"A group is a CSV file. Give --save a file name that ends in .csv, in place of {path}.")
    if not path.parent.is_dir():
        raise ConfigError(f"{path.parent} is not a folder. Make it, or choose another --save.")
    if not path.exists():
        return
    if first_line(path) not in ("person_id", ""):
        raise ConfigError(f"{path} is not a saved group, and would be lost. Choose another --save.")
    if not overwrite:
        raise ConfigError(f"{path} exists. Add --overwrite, or choose another --save.")


def save_group(path: Path, patients: Iterable[str]) -> None:
    with draft_of(path) as draft:
        write_csv(draft, ["person_id"], ([person] for person in patients))

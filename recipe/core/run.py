"""A finished run, as every later command reads it."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from recipe.core.manifest import read_manifest
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.site import DateOrder, Site, load_site

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Run:
    folder: Path
    manifest: dict[str, Any]  # as `manifest.json` has it

    @classmethod
    def open(cls, folder: AnyPath) -> Self:
        path = Path(folder).absolute()
        return cls(path, read_manifest(path))

    @property
    def results(self) -> Path:
        return self.folder / "results.csv"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def task(self) -> str:
        return str(self.manifest["recipe"]["task"])

    @property
    def language(self) -> str:
        return str(self.manifest["language"])

    @property
    def date_order(self) -> DateOrder:
        order: DateOrder = self.manifest["date_order"]
        return order

    def parquet(self, name: str) -> Path:
        """One of its tables, such as `results` or `mentions`."""
        path = self.folder / f"{name}.parquet"
        if not path.is_file():
            raise RecipeError(f"{self.folder} has lost its {path.name}. Run the command that made it again.")
        return path

    def site(self, moved_to: AnyPath | None = None) -> Site:
        """The site that it was run on. A run keeps no text, so quoting a note takes the site's sources."""
        if moved_to is not None:
            return load_site(Path(moved_to))
        path = Path(self.manifest["site_file"])
        if not path.is_file():
            raise ConfigError(f"The run's site file, {path}, is gone. Give its new place with --site.")
        return load_site(path)

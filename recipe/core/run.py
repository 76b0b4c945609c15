"""A finished run, as every later command reads it."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from recipe.core.display import as_html, from_json, rows_read
from recipe.core.manifest import read_manifest
from recipe.core.run_site import recorded_site
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.problems import Problem, did_you_mean
from recipe_adapters.site import AnySite, DateOrder, Site, load_site

if TYPE_CHECKING:
    import pyarrow as pa

AnyPath = str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Run:
    """It can be given wherever a run's folder is asked for."""

    folder: Path
    manifest: dict[str, Any]  # as `manifest.json` has it
    made_from: Site | None = field(default=None, compare=False)  # in the process that ran it

    @classmethod
    def open(cls, folder: AnyPath) -> Self:
        path = Path(folder).absolute()
        return cls(path, read_manifest(path), folder.made_from if isinstance(folder, Run) else None)

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"<Run of {self._title}, in {self.folder}>"

    def _repr_html_(self) -> str:
        """Counts and warnings, as the command line shows them. A notebook is often shared, so no patient is named."""
        problems = [Problem(**problem) for problem in self.manifest["problems"]]
        blocks = [
            rows_read(self.manifest["counts"]),
            *from_json(self.manifest.get("display", ())),
            *(f"{problem.severity}: {problem}" for problem in problems),
            f"Tables: {', '.join(self.tables)}.",
            f"Report: {self.report}",
        ]
        return as_html(self._title, blocks)

    @property
    def _title(self) -> str:
        return f"{self.manifest['recipe']['name']} ({self.task}) at {self.manifest['site']}"

    @property
    def results(self) -> Path:
        """A study's table, or else `results.csv`."""
        table = self.folder / "table.csv"
        return table if self.task == "study" else self.folder / "results.csv"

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

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return sorted(self._table_files())

    def table(self, name: str | None = None) -> "pa.Table":
        """An output as an Arrow table: by default a study's table, or else the results."""
        from recipe.core.run_tables import read_output  # Arrow is slow to import

        files = self._table_files()
        if name is None:
            return read_output(self.parquet("table" if "table" in files else "results"))
        wanted = name.strip().lower().removesuffix(".parquet").removesuffix(".csv")
        if wanted not in files:
            hint = did_you_mean(wanted, files)
            raise ConfigError(f'{self.folder} has no table "{name}".{hint} It has: {", ".join(sorted(files))}.')
        return read_output(files[wanted])

    def _table_files(self) -> dict[str, Path]:
        """Parquet where there is both, as it has types."""
        return {path.stem: path for suffix in ("csv", "parquet") for path in self.folder.glob(f"*.{suffix}")}

    def site(self, given: AnySite | None = None) -> Site:
        """The site that it was run on. A run keeps no text, so quoting a note takes the site's sources."""
        if given is not None:
            return load_site(given)
        if self.made_from and not self.manifest["site_file"]:
            return self.made_from
        return recorded_site(self.folder, self.manifest)

"""`recipe experiment`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import SiteFile


def experiment(
    site: SiteFile,
    gold: Annotated[Path, typer.Option(help="Known dates, with offsets if you have them.")],
    out: Annotated[Path, typer.Option(help="The folder for the tables.")],
    grid: Annotated[Path | None, typer.Option(help="A YAML file of what to compare.  [default: the paper's]")] = None,
) -> None:
    """Compare methods on a site's data, as the paper does. Run again to resume."""
    with show.progress() as progress:
        done = recipe.experiment(site, gold, out, grid=grid, progress=progress)
    show.problems_in(json.loads((done.folder / "manifest.json").read_bytes()))
    rows = [
        (
            row["method"],
            row["labels"],
            "{median_f1:.3f} ({min_f1:.3f}-{max_f1:.3f})".format(**row),
            row["training_seconds"],
        )
        for row in done.tables["table2"]
    ]
    show.table(("method", "labels", "median F1 (range)", "training seconds"), rows)
    print(f"Report: {done.folder / 'report.html'}")

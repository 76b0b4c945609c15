"""`recipe export`."""

from pathlib import Path
from typing import Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import MovedSite, RunFolder


def export(
    folder: RunFolder,
    format: Annotated[str, typer.Option(metavar="omop|xlsx|brat", help="OMOP's NOTE_NLP, a workbook, or brat files.")],
    out: Annotated[Path | None, typer.Option(help="The folder to write in.  [default: DIR-export]")] = None,
    site: MovedSite = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier export.")] = False,
    patients: Annotated[
        int | None, typer.Option(metavar="N", help="For brat: how many patients.  [default: those reviewed, or 50]")
    ] = None,
) -> None:
    """Write a run's results for OMOP, a spreadsheet or brat."""
    with show.progress() as progress:
        done = recipe.export(
            folder, format, out=out, site=site, overwrite=overwrite, patients=patients, progress=progress
        )
    print(f"Wrote {done.rows:,} {'annotations' if format.lower() == 'brat' else 'rows'} to {done.path}")
    if format.lower() != "xlsx":
        print("It quotes the notes: keep it as you keep them.")
    if done.note_ids:
        print(f"Your note ids are not distinct integers, so notes are numbered -1, -2... See {done.note_ids}")

"""`recipe validate`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

import recipe
from recipe.cli import show
from recipe.cli.failures import describe
from recipe.cli.options import Json, Sample, Share, ShowValues, SiteFile
from recipe.core.display import rows_read

if TYPE_CHECKING:
    from recipe.api.validate import Validation


def validate(
    site: SiteFile, json: Json = False, sample: Sample = None, show_values: ShowValues = False, share: Share = False
) -> None:
    """Check a site's data without training: the dry run."""
    if show_values and (json or share):
        show.warning("--show-values is ignored: values are never part of --json or --share.")
    if json or share:
        raise typer.Exit(_as_object(site, sample, share))
    with show.progress() as progress:
        found = recipe.validate(site, sample=sample, show_values=show_values, progress=progress)
    _show(found)
    raise typer.Exit(0 if found.ok else 1)


def _as_object(site: Path, sample: int | None, share: bool) -> int:
    """Prints one object, whatever happens, and returns the exit status."""
    try:
        if share:  # progress would show exact counts
            found = recipe.validate(site, sample=sample)
        else:
            with show.progress() as progress:
                found = recipe.validate(site, sample=sample, progress=progress)
    except Exception as error:
        message, status = describe(error)
        kind = {"code": "wrong-settings" if status == 2 else "failed", "severity": "error"}
        problems = [kind] if share else [kind | _placed(line, site) for line in message.splitlines()]
        show.as_json({"ok": False, "problems": problems})
        return status
    show.as_json(found.to_share() if share else found.to_dict())
    return 0 if found.ok else 1


def _placed(line: str, site: Path) -> dict[str, Any]:
    parts = re.fullmatch(r"(.+?(?:\.ya?ml|, line \d+)): (.+)", line)
    return {"place": parts[1] if parts else str(site), "message": parts[2] if parts else line, "count": 1}


def _show(found: Validation) -> None:
    show.table(*rows_read(found.counts))
    for source, tables in found.tables.items():
        show.table(
            (source, "OMOP table"), [(name, "read" if is_there else "absent") for name, is_there in tables.items()]
        )
    for source, fields in found.common_values.items():
        for field, values in fields.items():  # repr keeps a cell's control characters from the terminal
            show.table((f"{source}, {field}", "rows"), [(repr(value), count) for value, count in values])
    if sample := found.preview.get("sample"):
        print(f"The figures below are for a sample of {sample['patients']:,} patients, out of {sample['of']:,}.\n")
    if ignored := found.counts["events"].get("of_other_types"):
        print(f"{ignored:,} events are of types that the recipe does not name, and are ignored.\n")
    show.blocks(found.display())
    show.problems(found.problems)
    ready = "No error in this sample." if sample else "Ready to run."
    print(ready if found.ok else "Not ready to run: fix the errors above.")
    if found.problems and not sys.stdout.isatty():  # a saved copy must not look as if there were none
        print(f"{len(found.problems):,} warning(s) or error(s) went to standard error. 2>&1 or --json saves them too.")

"""`recipe compare`."""

from pathlib import Path
from typing import Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import Json, RunFolder

_GROUP = "A file with a person_id column, a cohort run's FOLDER or FOLDER:criterion, or conditions like 'age >= 50'."


def compare(
    folder: RunFolder,
    group: Annotated[str, typer.Argument(help=_GROUP)],
    out: Annotated[Path, typer.Option(help="The folder for the table and the report.")],
    other: Annotated[str | None, typer.Argument(help="A second group.  [default: the rest]")] = None,
    among: Annotated[str | None, typer.Option(metavar="GROUP", help="Keep only these patients, in both.")] = None,
    json: Json = False,
) -> None:
    """Compare two groups of patients on every variable."""
    from recipe.kinds.variables.comparison import wording

    done = recipe.compare(folder, group, other, among=among, out=out)
    show.problems(done.problems)
    if json:
        show.as_json(done.to_dict())
        return
    for label, side in zip(("Group", "Other"), done.groups, strict=True):
        print(f"{label}: {side['name']}, {side['patients']:,} patients")
    print(f"In neither: {done.left_out:,}\n")
    rows, last = [], None
    for row in done.rows:
        name = f"{row['variable']}: {row['value']}" if row["value"] else row["variable"]
        figures = wording.main_figure(row, "group"), wording.main_figure(row, "other"), wording.difference(row)
        shared = f"{row['group_missing']:,} / {row['other_missing']:,}", wording.p_value(row["p_holm"])
        rows.append((name, *figures, *(("", "") if row["variable"] == last else shared)))
        last = row["variable"]
    show.table(("variable", "group", "other", "difference (95%)", "missing", "p (Holm)"), rows)
    print("A number shows its median and quartiles, and the difference of the means. Shares differ by points.")
    print(f"Table:  {done.folder / 'comparison.csv'}\nReport: {done.folder / 'report.html'}")

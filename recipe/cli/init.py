"""`recipe init` and `recipe schema`: help with writing the YAML files."""

from pathlib import Path
from typing import Annotated

import typer

import recipe
from recipe.cli import show


def init(
    files: Annotated[list[Path], typer.Argument(help="Tables of notes, events and persons.")],
    out: Annotated[Path, typer.Option(help="The site file to write.")] = Path("site.yaml"),
    recipe_name: Annotated[str | None, typer.Option("--recipe", help="A recipe file, or a built-in name.")] = None,
) -> None:
    """Draft a site file from your exports."""
    from recipe_adapters.draft_blanks import BLANK

    path = recipe.init(files, out, recipe=recipe_name)
    blanks = path.read_text(encoding="utf-8").count(f": {BLANK}")
    to_do = f"Replace {BLANK} on {blanks} line(s), read the rest" if blanks else "Read it"
    print(f"Wrote {path}. {to_do}, then run: recipe validate {path}")


def schema(kind: Annotated[str, typer.Argument(help="site, or a recipe's task.")] = "site") -> None:
    """Print the JSON Schema of a YAML file, for editors."""
    show.as_json(recipe.schema(kind))

"""`recipe pack`."""

from pathlib import Path
from typing import Annotated

import typer

import recipe


def pack(
    name: Annotated[str, typer.Argument(metavar="RECIPE", help="A recipe file, or a built-in name.")],
    language: Annotated[str, typer.Option(metavar="CODE", help="The language of the closed site's notes: fr, en...")],
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
) -> None:
    """Pack a recipe with its encoder, for a site without a network."""
    packed = recipe.pack(name, out, language=language)
    print(f"Copy {out} to the site, and write `recipe: {packed}` in its site file.")

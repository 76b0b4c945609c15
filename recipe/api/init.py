"""`recipe init`."""

import os
from collections.abc import Sequence
from pathlib import Path

from recipe.core.recipe_file import RecipeFile, built_in_recipes
from recipe.core.run import AnyPath
from recipe_adapters.draft import Draft
from recipe_adapters.errors import ConfigError


def init(files: AnyPath | Sequence[AnyPath], out: AnyPath = "site.yaml", *, recipe: AnyPath | None = None) -> Path:
    """Draft a site file from tables of notes, events, persons and known values. Never overwrites one."""
    paths = list(
        dict.fromkeys(Path(file).resolve() for file in ([files] if isinstance(files, str | os.PathLike) else files))
    )
    out = Path(out)
    for path in paths:
        if not path.is_file():
            cause = "is a folder. Name the tables in it" if path.is_dir() else "does not exist. Check the path"
            raise ConfigError(f"{path} {cause}.")
    if not paths or out.exists():
        raise ConfigError(f"{out} is already there. Choose another --out." if paths else "Name at least one table.")
    folder = out.parent.resolve()
    built_in = {name: RecipeFile(path).content.get("events", ()) for name, path in built_in_recipes().items()}
    variables = [] if recipe is None else _variables_of(recipe)
    if recipe is not None and Path(recipe).is_file():
        recipe = Path(os.path.relpath(Path(recipe).resolve(), folder)).as_posix()
    text = Draft(paths, folder, built_in, variables).text(None if recipe is None else str(recipe))
    folder.mkdir(parents=True, exist_ok=True)
    with out.open("x", encoding="utf-8") as file:
        file.write(text)
    return out


def _variables_of(recipe: AnyPath) -> list[str]:
    path = Path(recipe) if Path(recipe).is_file() else built_in_recipes().get(str(recipe).lower())
    variables = RecipeFile(path).content.get("variables") if path else None
    return list(map(str, variables)) if isinstance(variables, dict) else []

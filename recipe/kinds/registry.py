"""Finds a recipe, and its kind by the name under `task`."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from recipe.core.captions import CAPTIONS
from recipe.core.recipe_file import AnyRecipe, RecipeFile, built_in_recipes
from recipe.core.run import Run
from recipe.kinds.expected import refuse_wrong_examples
from recipe.kinds.kind import Kind
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean


@cache
def _installed() -> EntryPoints:
    return entry_points(group="siterecipe.kinds")


def kind_names() -> list[str]:
    return sorted(_installed().names)


def kind_named(name: str, place: str) -> type[Kind[Any]]:
    """Imported on first use, since each kind has its own libraries."""
    if name not in _installed().names:
        names = kind_names()
        raise ConfigError(f"{place}: task must be one of: {', '.join(names)}.{did_you_mean(name, names)}")
    kind: type[Kind[Any]] = _installed()[name].load()
    return kind


def kind_of(run: Run) -> Kind[Any]:
    """With the recipe that the run stored."""
    return kind_of_settings(run.manifest["recipe"], run.language, str(run.folder)).after(run)


def kind_of_settings(settings: Any, language: str, place: str) -> Kind[Any]:
    """From a recipe as a manifest has it."""
    kind = kind_named(settings["task"], place)
    return kind(kind.settings.model_validate(settings), language)


def kind_in(file: RecipeFile) -> type[Kind[Any]]:
    return kind_named(str(file.content.get("task") or "").strip().lower(), str(file))


def load_recipe(given: AnyRecipe, language: str) -> Kind[Any]:
    return load_kind(RecipeFile(given), language)


def load_kind(file: RecipeFile, language: str) -> Kind[Any]:
    kind = kind_in(file)
    loaded = kind(file.validate(kind.settings), language).loaded_from(file)
    refuse_wrong_examples(loaded)
    _refuse_unused_captions(file, loaded)
    return loaded


def _refuse_unused_captions(file: RecipeFile, kind: Kind[Any]) -> None:
    """Those of an included part may be for names that the recipe has removed or hidden."""
    for name, caption in (file.document.data.get(CAPTIONS) or {}).items():
        if caption is not None and name not in kind.captioned_names:
            raise file.error(
                (CAPTIONS, name), f"the recipe has no such name.{did_you_mean(name, kind.captioned_names)}"
            )


def find_recipe(typed: str, as_path: Path, place: str) -> Path:
    built_in = built_in_recipes()
    if as_path.is_file():
        return as_path
    if typed.lower() in built_in:
        return built_in[typed.lower()]
    raise ConfigError(
        f'{place} is "{typed}", which is neither a file nor a built-in recipe '
        f"({', '.join(sorted(built_in))}). A path is relative to the file that holds it."
    )

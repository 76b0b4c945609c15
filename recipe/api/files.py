"""A site file, with the recipe that it names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.core.recipe_file import RecipeFile, built_in_recipes
from recipe.core.run import AnyPath
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_named
from recipe_adapters.errors import ConfigError
from recipe_adapters.site import Site, load_site


@dataclass(frozen=True)
class Files:
    site: Site
    kind: Kind[Any]

    @property
    def recipe(self) -> Any:
        return self.kind.recipe


def load_files(site_path: AnyPath) -> Files:
    site = load_site(Path(site_path))
    path = find_recipe(site.recipe, site.resolve(site.recipe), f"{site.path.name}: recipe")
    return Files(site, load_recipe(path, site.language).at_site(site))


def load_recipe(path: Path, language: str) -> Kind[Any]:
    file = RecipeFile(path)
    kind = kind_named(str(file.content.get("task") or "").strip().lower(), str(path))
    return kind(file.validate(kind.settings), language).loaded_from(file)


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

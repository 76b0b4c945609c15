"""A site, with the recipe that it names."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from recipe.kinds.kind import Kind
from recipe.kinds.registry import find_recipe, load_recipe
from recipe_adapters.site import AnySite, Site, load_site
from recipe_adapters.yaml_document import PathOrMapping, YamlDocument


@dataclass(frozen=True)
class Files:
    site: Site
    kind: Kind[Any]

    @property
    def recipe(self) -> Any:
        return self.kind.recipe


def load_files(given: AnySite, folder: Path | None = None) -> Files:
    """`folder` is what the site's paths are relative to, as for `load_site`."""
    site = load_site(given, folder)
    inline = site.document.under("recipe")
    recipe = inline or find_recipe(site.recipe, site.resolve(site.recipe), f"{site.document.name}: recipe")
    return Files(site, load_recipe(recipe, site.language).at_site(site))


def given_recipe(given: PathOrMapping, place: str) -> Path | YamlDocument:
    """A function's argument: a mapping, a file or the name of a built-in recipe."""
    if isinstance(given, str | PathLike):
        return find_recipe(str(given), Path(given), place)
    return YamlDocument(given, label="the recipe mapping")

"""A site file, with the recipe that it names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.core.run import AnyPath
from recipe.kinds.kind import Kind
from recipe.kinds.registry import find_recipe, load_recipe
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

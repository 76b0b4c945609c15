"""A site file, with the recipe and the encoder that it leads to."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from recipe.engine.workspace import fingerprint
from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.site import Site, load_site
from recipe_adapters.yaml_files import load_yaml

AnyPath = str | PathLike[str]

LIBRARY = Path(__file__).parent.parent / "library"


@dataclass(frozen=True)
class Files:
    site: Site
    recipe: EventDatesRecipe  # names its encoder, and never by a path
    encoder: str | Path

    def recipe_hash(self, weights_hash: str) -> str:
        """Covers the resolved settings and the encoder's weights, wherever a site keeps them."""
        return fingerprint(
            self.recipe.model_dump(exclude={"description": True, "model": {"encoder", "fast"}}), weights_hash
        )


def load_files(site_path: AnyPath) -> Files:
    site = load_site(Path(site_path))
    path = _recipe_path(site)
    recipe = load_yaml(path, EventDatesRecipe)
    orders = {source.date_order or site.date_order for source in site.notes}
    if recipe.date_finder == "edsnlp" and (site.language != "fr" or "mdy" in orders):
        raise ConfigError(f"{path.name}: date_finder is edsnlp, which reads only French with the day first.")
    name = recipe.encoder_for(site.language)
    folder = path.parent / Path(name).expanduser()
    encoder: str | Path = name
    if folder.is_dir() or name.startswith(("/", ".", "~")):
        encoder, name = folder, folder.name
    if site.resources.encoder is not None:
        encoder = site.resolve(site.resources.encoder)
    return Files(site, recipe.model_copy(update={"model": recipe.model.model_copy(update={"encoder": name})}), encoder)


def _recipe_path(site: Site) -> Path:
    built_in = {path.stem: path for path in LIBRARY.glob("*.yaml")}
    if site.resolve(site.recipe).is_file():
        return site.resolve(site.recipe)
    if site.recipe.lower() in built_in:
        return built_in[site.recipe.lower()]
    raise ConfigError(
        f'{site.path.name}: recipe is "{site.recipe}", which is neither a file nor a built-in recipe '
        f"({', '.join(sorted(built_in))}). A path is relative to the site file."
    )

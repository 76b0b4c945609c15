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


def hash_recipe(recipe: EventDatesRecipe, weights_hash: str) -> str:
    """Covers the resolved settings and the encoder's weights, wherever a site keeps them."""
    return fingerprint(recipe.model_dump(exclude={"description": True, "model": {"encoder", "fast"}}), weights_hash)


def load_files(site_path: AnyPath) -> Files:
    site = load_site(Path(site_path))
    path = find_recipe(site.recipe, site.resolve(site.recipe), f"{site.path.name}: recipe")
    recipe, encoder = load_recipe(path, site.language)
    orders = {source.date_order or site.date_order for source in site.notes}
    if recipe.date_finder == "edsnlp" and (site.language != "fr" or "mdy" in orders):
        raise ConfigError(f"{path.name}: date_finder is edsnlp, which reads only French with the day first.")
    return Files(site, recipe, site.resources.encoder or encoder)


def load_recipe(path: Path, language: str) -> tuple[EventDatesRecipe, str | Path]:
    """Also gives where its encoder is: a name, or a folder."""
    recipe = load_yaml(path, EventDatesRecipe)
    name = recipe.encoder_for(language)
    folder = path.parent / Path(name).expanduser()
    encoder: str | Path = name
    if folder.is_dir() or name.startswith(("/", ".", "~")):
        encoder, name = folder, folder.name
    return recipe.model_copy(update={"model": recipe.model.model_copy(update={"encoder": name})}), encoder


def find_recipe(typed: str, as_path: Path, place: str) -> Path:
    built_in = {path.stem: path for path in LIBRARY.glob("*.yaml")}
    if as_path.is_file():
        return as_path
    if typed.lower() in built_in:
        return built_in[typed.lower()]
    raise ConfigError(
        f'{place} is "{typed}", which is neither a file nor a built-in recipe '
        f"({', '.join(sorted(built_in))}). A path is relative to the file that holds it."
    )

"""A site file, with the recipe and the encoder that it leads to."""

from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from recipe.core.recipe_file import RecipeFile, built_in_recipes
from recipe.kinds.stages import Task
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean
from recipe_adapters.site import Site, load_site

AnyPath = str | PathLike[str]


TASKS = {"event_dates": "EventDates", "cohort": "Cohort", "variables": "Variables"}


@dataclass(frozen=True)
class Files:
    site: Site
    recipe: Any  # of the task's own kind; it names its encoder, and never by a path
    encoder: str | Path | None

    @property
    def task(self) -> type[Task[Any]]:
        return task_named(self.recipe.task)


def task_named(name: str) -> type[Task[Any]]:
    """Imported on first use, since each task has its own libraries."""
    task: type[Task[Any]] = getattr(import_module(f"recipe.kinds.{name}.stages"), TASKS[name])
    return task


def load_files(site_path: AnyPath) -> Files:
    site = load_site(Path(site_path))
    path = find_recipe(site.recipe, site.resolve(site.recipe), f"{site.path.name}: recipe")
    recipe, encoder = load_recipe(path, site.language)
    orders = {source.date_order or site.date_order for source in site.notes}
    if encoder and recipe.date_finder == "edsnlp" and (site.language != "fr" or "mdy" in orders):
        raise ConfigError(f"{path.name}: date_finder is edsnlp, which reads only French with the day first.")
    return Files(site, recipe, encoder and (site.resources.encoder or encoder))


def require_task(recipe: Any, what: str, *tasks: str) -> None:
    if recipe.task not in tasks:
        raise ConfigError(f"{what} is for the task {' or '.join(tasks)}, and the recipe's is {recipe.task}.")


def load_recipe(path: Path, language: str) -> tuple[Any, str | Path | None]:
    """Also gives where its encoder is, if it has one: a name, or a folder."""
    file = RecipeFile(path)
    task = str(file.content.get("task") or "event_dates").strip().lower()
    if task not in TASKS:
        raise ConfigError(f"{path}: task must be one of: {', '.join(TASKS)}.{did_you_mean(task, TASKS)}")
    recipe: Any = file.validate(task_named(task).settings)
    if task != "event_dates":
        if recipe.language not in (None, language):
            raise ConfigError(
                f"{path.name} has terms for notes in language {recipe.language}, and the site's are in {language}."
            )
        return recipe, None
    name = recipe.encoder_for(language)
    folder = file.folder_of("model", "encoder") / Path(name).expanduser()
    encoder: str | Path = name
    if folder.is_dir() or name.startswith(("/", ".", "~")):
        encoder, name = folder, folder.name
    return recipe.model_copy(update={"model": recipe.model.model_copy(update={"encoder": name})}), encoder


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

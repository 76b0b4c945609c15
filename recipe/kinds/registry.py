"""Finds a kind of recipe by the name under `task`."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

from recipe.core.run import Run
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
    kind = kind_named(run.task, str(run.folder))
    return kind(kind.settings.model_validate(run.manifest["recipe"]), run.language).after(run)

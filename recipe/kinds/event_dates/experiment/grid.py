"""The grid file, and the recipe of each of its cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from recipe.kinds.event_dates.settings import (
    PAPER_METHODS,
    EventDatesRecipe,
    Labels,
    Method,
    Model,
    Noise,
    paper_defaults,
)
from recipe_adapters.errors import ConfigError
from recipe_adapters.yaml_files import Settings


class MethodSettings(Settings):
    labels: Labels = Labels()
    model: Model = Model()
    noise: Noise = Noise()


class Grid(Settings):
    event_sets: list[list[str]] = Field([], description="The default: the recipe's first event alone, then all.")
    negatives: list[Literal["random", "proximity"]] = Field(["random", "proximity"], min_length=1)
    methods: list[Method] = Field(list(PAPER_METHODS), min_length=1)
    seeds: list[NonNegativeInt] = Field([0, 1, 2, 3, 4], min_length=1)
    expert_documents: list[PositiveInt] = Field([5, 10, 20, 40, 60], description="Sizes for Figure 3.")
    expert_steps: PositiveInt = 200
    settings: dict[Method, MethodSettings] = Field({}, description="What to change in the recipe for a method.")

    def sets(self, recipe: EventDatesRecipe) -> list[tuple[str, ...]]:
        names = list(recipe.events)
        sets = self.event_sets or [names[:1], names]
        if unknown := sorted({name for events in sets for name in events} - set(names)):
            raise ConfigError(f"The grid's event_sets name {', '.join(unknown)}, which the recipe does not have.")
        return list(dict.fromkeys(tuple(name for name in names if name in events) for events in sets))

    def targets(self, recipe: EventDatesRecipe) -> tuple[str, ...]:
        """The events that every set has. They alone are scored, so that the columns compare."""
        sets = self.sets(recipe)
        if targets := tuple(name for name in sets[0] if all(name in events for events in sets)):
            return targets
        raise ConfigError("The grid's event_sets have no event in common, so nothing can be compared.")


@dataclass(frozen=True)
class GridCell:
    """With `documents`, it trains on that many gold notes and on no silver label."""

    recipe: EventDatesRecipe
    documents: int = 0

    def describe(self) -> dict[str, Any]:
        labels = "expert" if self.documents else f"{' + '.join(self.recipe.events)}, {self.recipe.labels.negatives}"
        return {"method": self.recipe.method, "labels": labels, "documents": self.documents, "seed": self.recipe.seed}


def cells(grid: Grid, recipe: EventDatesRecipe, documents: list[int]) -> Iterator[GridCell]:
    """Seed by seed, so that a grid that is cut short has every method."""
    for seed in grid.seeds:
        for events, method in product(grid.sets(recipe), grid.methods):
            for negatives in [None] if method == "default" else grid.negatives:
                labels = {"negatives": negatives} if negatives else {}
                yield GridCell(vary(recipe, grid, events, method, seed, labels=labels))
        for count in documents:
            yield GridCell(
                vary(recipe, grid, grid.targets(recipe), "ce", seed, model={"steps": grid.expert_steps}), count
            )


def vary(
    recipe: EventDatesRecipe, grid: Grid, events: tuple[str, ...], method: Method, seed: int, **changes: dict[str, Any]
) -> EventDatesRecipe:
    """What the recipe and the grid leave unsaid takes the method's own default."""
    content: dict[str, Any] = recipe.model_dump(exclude_unset=True) | {"method": method, "seed": seed}
    content["events"] = {name: recipe.events[name].model_dump() for name in events}
    for section, defaults in paper_defaults(list(recipe.events)).items() if recipe.method != "default" else ():
        content[section] = {key: value for key, value in content[section].items() if value != defaults.get(key)}
    for overrides in (grid.settings.get(method, MethodSettings()).model_dump(exclude_unset=True), changes):
        for section, values in overrides.items():
            content[section] = content.get(section, {}) | values
    if "priority" in content.get("labels", {}):
        content["labels"]["priority"] = [name for name in content["labels"]["priority"] if name in events]
    return EventDatesRecipe.model_validate(content)

"""Questions about a criterion together with all that it is made of."""

from recipe.core.checksums import fingerprint
from recipe.kinds.cohort.settings import CohortRecipe, Criterion

_MEANING = {"within", "count", "age", "sex", "at_least", "negated", "family", "historical"}
_OF_VALUE = {"min", "max", "above", "below", "unit", "which"}


def needed_for(recipe: CohortRecipe, name: str) -> list[str]:
    """The criterion and all that it is made of, parts first."""
    needed = {name}
    for other, node in reversed(recipe.graph.items()):
        if other in needed:
            needed.update(node.parts.values())
    return [other for other in recipe.graph if other in needed]


def criteria_in(recipe: CohortRecipe, name: str) -> list[Criterion]:
    return [recipe.graph[other].criterion for other in needed_for(recipe, name)]


def uses_events(recipe: CohortRecipe, name: str) -> bool:
    return any(part.event or part.learn for part in criteria_in(recipe, name))


def reads_notes(recipe: CohortRecipe, name: str) -> bool:
    return any(part.looks_at_notes or part.rules or part.learn for part in criteria_in(recipe, name))


def definition_of(recipe: CohortRecipe, name: str) -> str:
    """A hash of what a criterion means: its limits, its window and its logic, but not the words that find it."""
    meanings: dict[str, str] = {}
    for needed in needed_for(recipe, name):
        criterion, parts = recipe.graph[needed]
        meaning = criterion.model_dump(mode="json", include=_MEANING, exclude_defaults=True)
        if criterion.value:
            meaning["value"] = criterion.value.model_dump(mode="json", include=_OF_VALUE, exclude_defaults=True)
        if criterion.decided_by == "logic":
            meaning["parts"] = [
                bool(criterion.all),
                bool(criterion.not_),
                sorted(map(meanings.__getitem__, parts.values())),
            ]
        elif criterion.learn and not (criterion.learn.positive or criterion.learn.event):
            meaning["description"] = criterion.description
        meanings[needed] = fingerprint(meaning)
    return meanings[name]

"""Questions about a criterion together with all that it is made of."""

from recipe.kinds.cohort.settings import CohortRecipe, Criterion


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

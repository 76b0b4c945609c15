"""What a reviewer is asked about each event, criterion or variable, and what they may answer."""

from dataclasses import dataclass
from typing import Any, Literal

from recipe.kinds.cohort.decide import needed_for, reads_notes
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.variables.comparison.typed import categories_of, read_number
from recipe.kinds.variables.reading import as_text
from recipe.kinds.variables.settings import Variable, VariablesRecipe
from recipe.review.answers import NO, NOT_STATED, YES
from recipe_adapters.cell_dates import parse_cell_date
from recipe_adapters.errors import RecipeError


@dataclass(frozen=True)
class Question:
    description: str
    choices: list[str]
    nothing: str  # the choice that says that there is nothing to find
    typed: Literal["date", "number"] | None = None
    evidence: tuple[str, ...] = ()  # the criteria or variables whose mentions bear on it
    is_asked: bool = True  # a criterion that reads no note is only shown
    variable: Variable | None = None

    def read(self, typed: str, date_order: str) -> str:
        """A choice, or a date or a number as the results write it."""
        typed = typed.strip()
        for choice in self.choices:
            if choice.lower() == typed.lower():
                return choice
        if self.typed == "date":
            return read_date(typed, date_order)
        if self.variable and self.typed:
            return _read_number(typed, self.variable)
        raise RecipeError(f"The answer must be one of: {', '.join(self.choices)}.")

    def allows(self, value: str) -> bool:
        """An answer from before a change of recipe may no longer fit."""
        return value in self.choices or bool(self.variable and self.typed and self.variable.allows(value))


def read_date(typed: str, date_order: str) -> str:
    found = parse_cell_date(typed.strip(), date_order, None)
    if found is None:
        example = "31/03/2020" if date_order == "dmy" else "03/31/2020"
        raise RecipeError(f"That is not a date. Write it like {example}, 03/2020 or 2020.")
    return found.iso


def _read_number(typed: str, variable: Variable) -> str:
    try:
        number = read_number(typed, variable.measure.unit)
    except ValueError as error:
        raise RecipeError(f"The answer must be {error}.") from None
    if variable.type == "count" and (number < 0 or number != int(number)):
        raise RecipeError("The answer must be a whole number.")
    if variable.type == "percent" and not 0 <= number <= 100:
        raise RecipeError("The answer must be from 0 to 100.")
    return as_text(number)


def recipe_of(manifest: dict[str, Any]) -> Any:
    kinds: dict[str, Any] = {"event_dates": EventDatesRecipe, "cohort": CohortRecipe, "variables": VariablesRecipe}
    return kinds[manifest["recipe"]["task"]].model_validate(manifest["recipe"])


def questions_of(recipe: Any) -> dict[str, Question]:
    if recipe.task == "event_dates":
        return {name: Question("", [YES, NO], NO, "date") for name in recipe.events}
    ask = _of_criterion if recipe.task == "cohort" else _of_variable
    return {name: ask(recipe, name) for name in recipe.shown}


def _of_criterion(recipe: CohortRecipe, name: str) -> Question:
    criterion = recipe.criteria[name]
    description = criterion.description or (criterion.in_words() if criterion.value or criterion.within else "")
    parts = tuple(needed_for(recipe, name))
    return Question(description, [MET, NOT_MET, UNKNOWN], NOT_MET, evidence=parts, is_asked=reads_notes(recipe, name))


def _of_variable(recipe: VariablesRecipe, name: str) -> Question:
    own = recipe.variables[name]
    evidence = (name, *(other for rule in own.derive for other in rule.needs()), *filter(None, [own.total_of]))
    if own.type == "presence":
        return Question(own.description, [YES, NO], NO, evidence=evidence)
    if own.is_number:
        unit = own.measure.unit
        description = f"{own.description} ({unit})".strip() if unit else own.description
        return Question(description, [NOT_STATED], NOT_STATED, "number", evidence, variable=own)
    return Question(own.description, [*categories_of(own), NOT_STATED], NOT_STATED, evidence=evidence)

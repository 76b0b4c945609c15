"""Known values from a registry or a logbook: reading them, and scoring against them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from recipe.evaluation.scoring import ALL, Estimate, Row, Score, score_rows
from recipe.evaluation.statistics import share
from recipe.kinds.variables.comparison.typed import (
    ABSENT,
    EQUIVOCAL,
    categories_of,
    is_unknown,
    read_category,
    read_number,
    spellings_of,
)
from recipe.kinds.variables.reading import as_text
from recipe.kinds.variables.settings import VariablesRecipe
from recipe_adapters.answers import Answer, read_answers
from recipe_adapters.errors import RecipeError

_TWO_VALUED = {"positive": "negative", "yes": "no"}


@dataclass(frozen=True)
class Agreement:
    """All but the extraction rate are among the values given."""

    gold: int
    given: int
    right: int
    extraction_rate: float
    agreement: Estimate | None
    kappa: float | None
    by_value: dict[str, Score]  # of `positive` or `yes` alone, if there are two values


def read_values(path: Path, recipe: VariablesRecipe) -> tuple[list[Answer], int]:
    """From a long or a wide table. A cell that says unknown, or nothing, is left out."""

    spellings = {name: spellings_of(categories_of(own), own) for name, own in recipe.variables.items()}

    @cache
    def parse(name: str, cell: str) -> str | None:
        is_number = recipe.variables[name].is_number
        try:
            if is_number:
                return as_text(read_number(cell, recipe.variables[name].measure.unit))
            return read_category(cell, spellings[name])
        except ValueError:
            if is_unknown(cell) or (is_number and cell == "-"):
                return None
            raise

    rows, other_rows = read_answers(path, ("variable", "value"), recipe.shown, parse, or_wide=True)
    known = list(dict.fromkeys(row for row in rows if row.value))
    if not known:
        raise RecipeError(f"{path} has no value for the recipe's variables: each is empty or unknown.")
    for name in (name for name in recipe.shown if recipe.variables[name].type == "percent"):
        values = {float(row.value) for row in known if row.name == name and row.value}
        if len(values) > 2 and max(values) <= 1:
            raise RecipeError(f"{path} has {name} as fractions, as Excel stores percentages. Write 20 for 20%.")
    return known, other_rows


def absences(recipe: VariablesRecipe, gold: Sequence[Row], given: Sequence[Row]) -> list[Row]:
    """A presence has a row only when it is affirmed, so having none is its way to say no."""
    answered = {row[:2] for row in given}
    return [
        (person, name, ABSENT)
        for person, name, _ in gold
        if recipe.variables[name].type == "presence" and (person, name) not in answered
    ]


def score_values(
    recipe: VariablesRecipe, gold: Sequence[Row], given: Sequence[Row]
) -> tuple[dict[str, Score], dict[str, Any]]:
    """In the scores, precision is the agreement, and recall the share of gold's values that were found right."""
    truths = {(person, name): truth for person, name, truth in gold}
    if clashes := len({row[:2] for row in gold if truths[row[:2]] != row[2]}):
        raise RecipeError(f"Gold has several values for {clashes:,} patient(s) and variables. Keep one of each.")
    counted = [
        (person, name, value)
        for person, name, value in (*given, *absences(recipe, gold, given))
        if (person, name) in truths and (value != EQUIVOCAL or truths[person, name] == EQUIVOCAL)
    ]
    scores = score_rows(gold, counted)
    by_name: dict[str, list[Row]] = defaultdict(list)
    for row in counted:
        by_name[row[1]].append(row)
    variables = {}
    for name in filter(scores.__contains__, recipe.shown):
        answers, score = by_name[name], scores[name]
        known = [(person, name, truths[person, name]) for person, _, _ in answers]
        values = (
            [] if recipe.variables[name].is_number or not answers else _scored_values(recipe, name, known + answers)
        )
        by_value = {value: _score_of(value, known, answers) for value in values}
        agreement = share(score.right, score.given) if answers else None
        variables[name] = _agreement(score, agreement, _kappa(known, answers, score.right), by_value)
    # A patient's values err together, so the interval of them all comes from resampling patients.
    variables[ALL] = _agreement(scores[ALL], scores[ALL].precision if counted else None, None, {})
    return scores, {"variables": variables}


def _agreement(score: Score, agreement: Estimate | None, kappa: float | None, by_value: dict[str, Score]) -> Agreement:
    return Agreement(score.gold, score.given, score.right, score.given / score.gold, agreement, kappa, by_value)


def _scored_values(recipe: VariablesRecipe, name: str, rows: Sequence[Row]) -> list[str]:
    categories, present = categories_of(recipe.variables[name]), {value for _, _, value in rows}
    for main, opposite in _TWO_VALUED.items():
        if set(categories) - {EQUIVOCAL} == {main, opposite}:
            return [main]
    return [value for value in categories if value in present]


def _score_of(wanted: str, known: Sequence[Row], answers: Sequence[Row]) -> Score:
    """With Wilson's intervals where they apply, since resampling finds no doubt in 5 right out of 5."""
    score = score_rows(*([(p, n, v if v == wanted else None) for p, n, v in rows] for rows in (known, answers)))[ALL]
    precision = share(score.right, score.given) if score.given else score.precision
    return replace(score, precision=precision, recall=share(score.right, score.gold) if score.gold else score.recall)


def _kappa(known: Sequence[Row], answers: Sequence[Row], right: int) -> float | None:
    """Cohen's, unweighted. There is none when both sides hold one and the same value."""
    first, second = (Counter(value for _, _, value in rows) for rows in (known, answers))
    total, by_chance = len(known), sum(count * second[value] for value, count in first.items())
    return (right * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None

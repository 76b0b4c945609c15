"""What the cohort's stages ask of its learned criteria."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recipe.corpus.reading import Corpus
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.decide import Decisions
from recipe.kinds.cohort.evidence import is_supplied
from recipe.kinds.cohort.learning.examples import draw_sample
from recipe.kinds.cohort.learning.predict import by_model, by_seeds, score_patients, with_own_label
from recipe.kinds.cohort.learning.silver import FEWEST, KNOWN, learned_criteria, seeds_of
from recipe.kinds.cohort.settings import CohortRecipe
from recipe_adapters.problems import Problem

Figures = dict[str, dict[str, Any]]
"""For each learned criterion: its examples, its out-of-fold scores, and its `labels`, or None if it has no model."""


def check_learning(work: Workspace, recipe: CohortRecipe) -> Iterator[Problem]:
    for silver in learned_criteria(recipe):
        place, event, coded = f"criterion {silver.name}", silver.settings.event, silver.settings.coded
        if any(recipe.graph[seed][0].learn for seed in seeds_of(recipe, silver.name)):
            yield Problem("learned-seed", "error", place, "a seed is itself learned. Write seeds as rules.")
        if event and coded and is_supplied(work, coded) and not is_supplied(work, event):
            message = f'a source supplies "{coded}" but none supplies "{event}", so the codes are not used.'
            yield Problem("event-type-missing", "warning", place, message)


def train_criteria(works: list[Workspace], recipe: CohortRecipe, folder: Path) -> Figures:
    """Each workspace needs its patients labelled."""
    from recipe.kinds.cohort.learning.train import train_criterion

    criteria, figures = learned_criteria(recipe), {}
    for done, silver in enumerate(criteria):
        works[0].progress("Learning criteria", done, len(criteria))
        figures[silver.name] = train_criterion(works, silver, recipe.seed, folder)
    works[0].progress("Learning criteria", len(criteria), len(criteria))
    return figures


def decide_learned(corpus: Corpus, model: Path | None, figures: Figures, *every: Decisions) -> list[str]:
    """Gives each of the decisions its learned criteria. Returns the tables of the patients that they learn from."""
    work, recipe = every[0].work, every[0].recipe
    criteria, samples = learned_criteria(recipe), []
    paths = {s.name: model / s.file_name for s in criteria if model and figures[s.name]["labels"]}
    if model and paths:
        score_patients(work, model, {name: path.name for name, path in paths.items()})
    for silver in criteria:
        query = by_seeds(silver)
        if silver.name in paths:
            labels = figures[silver.name]["labels"]
            query = by_model(silver, paths[silver.name], labels)
            sample = draw_sample(work, silver, recipe.seed, labels == KNOWN)
            samples.append(sample)
        elif model:
            outcome = "its seeds decide it" if silver.settings.positive else "the notes leave it unknown"
            message = (
                f"a model needs {FEWEST} positive examples and {FEWEST} others, so {outcome}. "
                "Widen the seeds, or add codes, gold or unlabelled notes."
            )
            corpus.problems.append(Problem("too-few-examples", "warning", f"criterion {silver.name}", message))
        for decisions in every:
            decisions.learned[silver.name] = with_own_label(silver, query) if decisions.tables else query
    return samples

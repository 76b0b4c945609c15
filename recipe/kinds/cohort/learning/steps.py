"""What the cohort's stages ask of its learned criteria."""

from collections.abc import Iterator
from pathlib import Path

from recipe.core.progress import no_progress
from recipe.corpus.event_values import is_supplied
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.graph import criteria_in
from recipe.kinds.cohort.learning.criterion import FEWEST, CriterionFigures, learned_criteria
from recipe.kinds.cohort.learning.examples import draw_sample, read_examples
from recipe.kinds.cohort.learning.predict import by_model, by_seeds, score_patients
from recipe.kinds.cohort.learning.scorer import CriterionScorer
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.learn.team import Team
from recipe_adapters.problems import Problem

FiguresByCriterion = dict[str, CriterionFigures]


def check_learning(work: Workspace, recipe: CohortRecipe) -> Iterator[Problem]:
    for criterion in learned_criteria(recipe):
        place = f"criterion {criterion.name}"
        *seeds, _itself = criteria_in(recipe, criterion.name)
        if any(seed.learn for seed in seeds):
            yield Problem("learned-seed", "error", place, "a seed is itself learned. Write seeds as rules.")
        event = criterion.settings.event
        coded = criterion.settings.coded
        if event and coded and is_supplied(work, coded) and not is_supplied(work, event):
            message = f'a source supplies "{coded}" but none supplies "{event}", so the codes are not used.'
            yield Problem("event-type-missing", "warning", place, message)


def train_criteria(works: list[Workspace], recipe: CohortRecipe, folder: Path, team: Team) -> list[CriterionScorer]:
    """Each workspace needs each criterion's `silver`. A coordinator has none."""
    criteria = learned_criteria(recipe)
    progress = works[0].progress if works else no_progress
    scorers = []
    for done, criterion in enumerate(criteria):
        progress("Learning criteria", done, len(criteria))
        scorer = CriterionScorer(criterion.name, criterion.settings.recall)
        scorer.fit(read_examples(works, criterion, recipe.seed, team), team)
        if scorer.figures["labels"]:
            scorer.save(folder / criterion.file_name)
        scorers.append(scorer)
    progress("Learning criteria", len(criteria), len(criteria))
    return scorers


def too_few_examples(recipe: CohortRecipe, figures: FiguresByCriterion) -> Iterator[Problem]:
    for criterion in learned_criteria(recipe):
        if not figures[criterion.name]["labels"]:
            outcome = "its seeds decide it" if criterion.settings.positive else "the notes leave it unknown"
            message = (
                f"a model needs {FEWEST} positive examples and {FEWEST} others, so {outcome}. "
                "Widen the seeds, or add codes, known statuses, gold, unlabelled notes or patients for a teacher."
            )
            yield Problem("too-few-examples", "warning", f"criterion {criterion.name}", message)


def decide_learned(
    work: Workspace, recipe: CohortRecipe, model: Path | None, figures: FiguresByCriterion
) -> dict[str, str]:
    """For each learned criterion, the query that decides it from the notes alone."""
    queries = {}
    with_model = []
    for criterion in learned_criteria(recipe):
        if model and (standard := figures[criterion.name]["labels"]):
            queries[criterion.name] = by_model(criterion, model, standard)
            with_model.append(criterion)
        else:
            queries[criterion.name] = by_seeds(criterion)
    if model and with_model:
        score_patients(work, model, with_model)
    return queries


def list_taught_patients(work: Workspace, recipe: CohortRecipe, figures: FiguresByCriterion) -> None:
    """Creates `seen` and `learned_from`. The samples are drawn again, since a model from the cache names no one."""
    taught = ["SELECT person_id, true AS is_known FROM trusted_labels"]
    for criterion in learned_criteria(recipe):
        if figures and (standard := figures[criterion.name]["labels"]):
            taught.append(f"SELECT person_id, is_known FROM {draw_sample(work, criterion, recipe.seed, standard)}")
    patients = " UNION ALL ".join(taught)
    work.db.execute(f"CREATE VIEW seen AS SELECT DISTINCT person_id FROM ({patients}) WHERE is_known")
    work.db.execute(f"CREATE VIEW learned_from AS SELECT DISTINCT person_id FROM ({patients})")

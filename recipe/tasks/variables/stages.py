"""The stages of the variables task, in the order that they run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from recipe.engine.jobs import Function
from recipe.engine.persons import describe_patients
from recipe.engine.reviewed import register_reviewed
from recipe.engine.scanner import Plan
from recipe.engine.scoring import Row, Score
from recipe.engine.search_task import TERMS, SearchTask
from recipe.tasks.variables.gold import read_values, score_values
from recipe.tasks.variables.mentions import MentionFinder
from recipe.tasks.variables.merge import Merger
from recipe.tasks.variables.settings import VariablesRecipe
from recipe.tasks.variables.tables import PERSONS, create_tables, merge_patients
from recipe_adapters.problems import Problem
from recipe_adapters.site import DateOrder


@dataclass
class Variables(SearchTask[VariablesRecipe]):
    settings = VariablesRecipe
    answer = "variable", "value"
    scanned = "found", "merged"
    parquet: ClassVar[dict[str, str]] = {
        "mentions": 'FROM found ORDER BY person_id, note_id, start, "end", variable',
        "persons": PERSONS,
    }
    csv: ClassVar[dict[str, str]] = {
        "wide": "FROM wide ORDER BY person_id",
        "conflicts": "FROM conflicts ORDER BY person_id, variable, note_date, note_id, start, value",
        "terms": TERMS,
    }

    def __post_init__(self) -> None:
        self.recipe = self.recipe.in_language(self.site.language)

    @classmethod
    def read_gold(cls, path: Path, date_order: DateOrder, recipe: VariablesRecipe) -> tuple[list[Any], int]:
        return read_values(path, recipe)

    @classmethod
    def score(
        cls, recipe: VariablesRecipe, gold: list[Row], given: list[Row]
    ) -> tuple[dict[str, Score], dict[str, Any]]:
        return score_values(recipe, gold, given)

    @staticmethod
    def finder(model: Path | None, recipe: VariablesRecipe, plan: Plan, note_types: dict[str, list[str]]) -> Function:
        find, merger = MentionFinder(recipe, plan), Merger(recipe, note_types)
        return lambda notes: [found := find(notes), merge_patients(found, notes, recipe, merger)]

    def scan_inputs(self) -> object:
        """As text, since the order of a category's values has a meaning."""
        unread: Any = {"name": True, "description": True, "variables": {"__all__": {"description"}}}
        return self.recipe.model_dump_json(exclude=unread), self.site.note_types

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        self.corpus.problems += describe_patients(self.work, needs_sex=False, needs_age=False)

    def conclude(self, model: Path | None, learned: dict[str, Any]) -> None:
        register_reviewed(self.work.db, self.reviewed)
        counts = create_tables(self.work, self.recipe)
        self.summary["variables"] = counts
        for name, own in counts.items():
            if own["impossible"]:
                message = "a value cannot be true, and is not reported. A run lists it in conflicts.csv."
                problem = Problem("impossible-value", "warning", f"variable {name}", message, own["impossible"])
                self.corpus.problems.append(problem)

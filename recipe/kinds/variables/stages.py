"""The stages of the variables task, in the order that they run."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import pyarrow as pa
from pydantic import ValidationError

from recipe.corpus.persons import describe_patients
from recipe.corpus.scope import local_types
from recipe.engine.jobs import Function
from recipe.find.searches import Searches
from recipe.kinds.search_stages import TERMS, SearchModel, SearchStages
from recipe.kinds.variables.mentions import ValueFinder
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.tables import PERSONS, Tally, create_tables, merge_patients
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site


@dataclass
class VariableStages(SearchStages[VariablesRecipe]):
    scanned = "found", "merged"
    parquet: ClassVar[dict[str, str]] = {
        "mentions": 'FROM found ORDER BY person_id, note_id, start, "end", variable, comparator',
        "persons": PERSONS,
    }
    csv: ClassVar[dict[str, str]] = {
        "wide": "FROM wide ORDER BY person_id",
        "conflicts": "FROM conflicts ORDER BY person_id, variable, note_date, note_id, start, value",
        "terms": TERMS,
    }

    tallies: dict[str, Tally] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._as_written = self.recipe
        self.recipe = self.recipe.in_language(self.site.language)

    @classmethod
    def note_needs(cls, recipe: VariablesRecipe, site: Site) -> NoteNeeds:
        languages = [] if recipe.language else language_codes()
        if _has_wording(recipe, site.language):
            languages = [code for code in languages if _has_wording(recipe, code)]
        trusted = [*recipe.sources, *(name for variable in recipe.variables.values() for name in variable.sources)]
        in_scope = [name for name in trusted if name in recipe.note_types or not recipe.note_types]
        types = local_types(site, [*in_scope, *recipe.note_types])
        return NoteNeeds(other_languages=languages, note_types=types)

    def recipe_for(self, language: str) -> VariablesRecipe:
        return self._as_written.in_language(language)

    @staticmethod
    def finder(model: Path | None, searches: Searches[VariablesRecipe], note_types: dict[str, list[str]]) -> Function:
        find = searches.by_language(ValueFinder)
        merger = Merger(searches.recipe, note_types)

        def find_and_merge(notes: pa.Table) -> list[pa.Table]:
            mentions = find(notes)
            return [mentions, merge_patients(mentions, notes, searches.recipe.shown, merger)]

        return find_and_merge

    def scan_inputs(self) -> object:
        """As text, since the order of a category's values has a meaning."""
        unread: Any = {"name": True, "description": True, "variables": {"__all__": {"description"}}}
        return self.recipe.model_dump_json(exclude=unread), self.site.note_types

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        self.corpus.problems += describe_patients(self.work, needs_sex=False, needs_age=False)

    def check_model(self, file: SearchModel) -> None:
        """It holds only the site's habits, so it also serves a later version of its recipe, such as a built-in's."""
        if (file.recipe["name"], file.language) != (self.recipe.name, self.site.language):
            super().check_model(file)
        elif not self._is_from_this_recipe(file):
            message = (
                "it was made with another version of the recipe. Today's rules are applied, without the site's "
                "misspellings of any new term. `recipe run` learns those."
            )
            self.corpus.problems.append(Problem("recipe-changed", "warning", "the model", message))

    def _is_from_this_recipe(self, file: SearchModel) -> bool:
        """A release that adds a key changes every hash, so the model's recipe is hashed again."""
        if file.recipe_hash == self.hashes["recipe"]:
            return True
        try:
            return type(self.recipe).model_validate(file.recipe).content_hash() == self.hashes["recipe"]
        except ValidationError:
            return False

    def reduce(self, model: Path | None) -> None:
        self.tallies = create_tables(self.work, self.recipe)
        for name, tally in self.tallies.items():
            if tally["impossible"]:
                message = "a value cannot be true, and is not reported. A run lists it in conflicts.csv."
                problem = Problem("impossible-value", "warning", f"variable {name}", message, tally["impossible"])
                self.corpus.problems.append(problem)

    def figures(self) -> dict[str, object]:
        return {"variables": self.tallies} if self.tallies else {}


def _has_wording(recipe: VariablesRecipe, language: str) -> bool:
    return any(variable.has_names_in(language) for variable in recipe.variables.values())

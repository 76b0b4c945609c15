"""The stages of the variables task, in the order that they run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

import pyarrow as pa
from pydantic import ValidationError

from recipe.core.checksums import fingerprint
from recipe.corpus.persons import describe_patients
from recipe.corpus.scope import local_types
from recipe.engine.jobs import MEMOS, Function
from recipe.find.habits import Habits
from recipe.find.searches import Searches
from recipe.kinds.search_stages import TERMS, SearchModel, SearchStages
from recipe.kinds.variables.following import follow
from recipe.kinds.variables.learning import steps
from recipe.kinds.variables.learning.examples import declare_learned, label_patients, voted_variables
from recipe.kinds.variables.learning.note_verdicts import merge_notes
from recipe.kinds.variables.learning.predict import LEARNED, apply_model
from recipe.kinds.variables.learning.rules_source import RuleLabels
from recipe.kinds.variables.mentions import MENTIONS, ValueFinder
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.summary import describe_learned
from recipe.kinds.variables.tables import (
    MERGED,
    PERSONS,
    VALUES,
    PatientMerger,
    Tally,
    count_rows,
    create_tables,
    merge_again,
)
from recipe.kinds.variables.teaching import variable_topics
from recipe.kinds.variables.variable import Variable
from recipe.learn.team import Team
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.errors import RecipeError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site


@dataclass
class VariableStages(SearchStages[VariablesRecipe]):
    scanned = "found", MEMOS, *MERGED
    parquet: ClassVar[dict[str, str]] = {
        "mentions": 'FROM all_mentions ORDER BY person_id, note_id, start, "end", variable, comparator, value',
        "candidates": "FROM candidates ORDER BY person_id, variable, probability DESC, value",
        "persons": PERSONS,
        "values": VALUES,
    }
    csv: ClassVar[dict[str, str]] = {
        "wide": "FROM wide ORDER BY person_id",
        "conflicts": "FROM conflicts ORDER BY person_id, variable, note_date, note_id, start, value, reason",
        "suspect_labels": "FROM suspect_labels ORDER BY probability DESC, person_id, variable",
        "terms": TERMS,
        "values": VALUES,
    }

    tallies: dict[str, Tally] = field(default_factory=dict)
    is_training: bool = False
    is_federated: bool = False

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
        find = searches.by_language(ValueFinder, MENTIONS)
        merge = PatientMerger(searches.recipe, note_types)

        def find_and_merge(notes: pa.Table) -> list[pa.Table]:
            mentions, memos = find(notes)
            return [mentions, memos, *merge(mentions, notes)]

        return find_and_merge

    def finder_options(self) -> dict[str, list[str]]:
        return self.site.note_types

    def recall(self, whole: Self) -> None:
        super().recall(whole)
        merge_again(self.work, whole.work, PatientMerger(self.recipe, self.site.note_types))

    def scan_inputs(self) -> object:
        """As text, since the order of a category's values has a meaning."""
        unread: Any = {"name": True, "description": True, "accuracy": True, "variables": {"__all__": {"description"}}}
        return self.recipe.model_dump_json(exclude=unread)

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        self.is_training = for_training
        self.is_federated = federated
        self.corpus.problems += describe_patients(self.work, needs_sex=False, needs_age=False)

    def topics(self) -> list[Topic]:
        return variable_topics(self.recipe, self.site.language)

    def training_inputs(self) -> list[object]:
        return [*super().training_inputs(), self.is_federated, *(source.key(self.work) for source in self.sources)]

    def gather(self, habits: Habits) -> None:
        self.scan(habits)
        self._label()
        self._merge_notes()

    def train(self, habits: Habits, folder: Path) -> Mapping[str, object]:
        if not voted_variables(self.work, self.sources, self.recipe):
            return {}
        self.gather(habits)
        scorer = steps.train_variables(self.work, self.recipe, self.site.language, folder, Team())
        return steps.describe(scorer) if scorer else {}

    def describe(self, learned: Mapping[str, object]) -> str:
        return describe_learned(learned)

    def _label(self) -> None:
        """Needs `merged`, since the rules vote on each variable that another source does, here or elsewhere."""
        voted = self.recipe.shown if self.is_federated else voted_variables(self.work, self.sources, self.recipe)
        label_patients(self.work, [*self.sources, RuleLabels(voted)] if voted else self.sources, self.recipe)

    def _merge_notes(self) -> None:
        key = fingerprint(self.scan_inputs(), self.site.note_types)
        merge_notes(self.work, self.recipe, self.site.note_types, key)

    def check_model(self, file: SearchModel) -> None:
        """It also serves a later version of its recipe, such as a built-in's, that still has the learned variables."""
        if (file.recipe["name"], file.language) != (self.recipe.name, self.site.language):
            super().check_model(file)
        elif not self._is_from_this_recipe(file):
            self._check_learned(file)
            message = (
                "it was made with another version of the recipe. Today's rules are applied, with the misspellings, "
                "weights and thresholds that were learned then. `recipe run` learns them again."
            )
            self.corpus.problems.append(Problem("recipe-changed", "warning", "the model", message))

    def _check_learned(self, file: SearchModel) -> None:
        """A learned value would be wrong in another unit, or among other values."""
        for name in file.learned:
            then = Variable.model_validate(file.recipe["variables"][name])
            now = self.recipe.variables.get(name)
            if now is None or (now.type, now.unit) != (then.type, then.unit) or not all(map(now.allows, then.values)):
                raise RecipeError(
                    f"The model learned {name}, which the recipe has since lost or given another type, unit or values. "
                    "Name the recipe that made it, or `recipe run`."
                )

    def _is_from_this_recipe(self, file: SearchModel) -> bool:
        """A release that adds a key changes every hash, so the model's recipe is hashed again."""
        if file.recipe_hash == self.hashes["recipe"]:
            return True
        try:
            return type(self.recipe).model_validate(file.recipe).content_hash() == self.hashes["recipe"]
        except ValidationError:
            return False

    def reduce(self, model: Path | None) -> None:
        self._apply(model)
        create_tables(self.work, self.recipe)
        self.correct()
        for name, tally in self.tallies.items():
            if tally["impossible"]:
                message = "a value cannot be true, and is not reported. A run lists it in conflicts.csv."
                problem = Problem("impossible-value", "warning", f"variable {name}", message, tally["impossible"])
                self.corpus.problems.append(problem)

    def correct(self) -> None:
        if self.work.rows("FROM answered LIMIT 1"):
            follow(self.work, self.recipe, Merger(self.recipe, self.site.note_types))
        self.tallies = count_rows(self.work, self.recipe)

    def _apply(self, model: Path | None) -> None:
        """Creates `learned`, which is empty unless the model has learned a variable."""
        work = self.work
        self._label()
        if self.whole:  # a patient is still read by the weights that have not seen them
            work.db.execute(f"CREATE OR REPLACE TABLE folds AS FROM {self.whole.work.catalog}.folds")
        declare_learned(work, list(self.learned))
        if model and self.learned:
            self._merge_notes()
            apply_model(work, model)
            self.corpus.problems += steps.unlike_notes(work)
        else:
            work.db.from_arrow(LEARNED.empty_table()).create_view("learned")
        if model and self.is_training:
            steps.list_taught_patients(work, self.recipe)
        if self.is_federated and not model:  # other sites may have the labels that this one lacks
            return
        self.corpus.problems += steps.unanswered(
            work, self.recipe, self.learned if model else None, self.asked_of_teacher
        )

    def sheets(self) -> dict[str, str]:
        return {name: query for name, query in self.csv.items() if name != "values" or self.recipe.needed_by_series()}

    def figures(self) -> dict[str, object]:
        return {"variables": self.tallies, "learned": self.learned} if self.tallies else {}


def _has_wording(recipe: VariablesRecipe, language: str) -> bool:
    return any(variable.has_names_in(language) for variable in recipe.variables.values())

"""A recipe's searches in each language that the site's notes are in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from recipe.find.scanner import Plan
from recipe.find.settings import SearchRecipe
from recipe.find.site_effects import mark_misspelt
from recipe_adapters.languages import note_languages

R = TypeVar("R", bound=SearchRecipe)

Finder = Callable[[pa.Table], pa.Table]
"""From notes, sorted by patient and note, to their mentions in the same order."""


@dataclass(frozen=True)
class Searches(Generic[R]):
    """`recipe` and `plan` are for the site's language. `others` are for those that some notes are in."""

    recipe: R
    plan: Plan
    others: "tuple[Searches[R], ...]" = ()

    def by_language(self, make_finder: Callable[[R, Plan], Finder]) -> Finder:
        """A finder that reads each note in its own language."""
        if not self.others:
            return self._finder(make_finder)
        finders = {each.plan.language: each._finder(make_finder) for each in (self, *self.others)}

        def find_in_each(notes: pa.Table) -> pa.Table:
            languages = note_languages(notes["text"].combine_chunks().cast(pa.string()), self.plan.language)
            mentions = [find(notes.filter(pc.equal(languages, code))) for code, find in finders.items()]
            return pa.concat_tables(mentions).sort_by([("person_id", "ascending"), ("note_id", "ascending")])

        return find_in_each

    def _finder(self, make_finder: Callable[[R, Plan], Finder]) -> Finder:
        find = make_finder(self.recipe, self.plan)
        return lambda notes: mark_misspelt(find(notes), notes, self.plan.habits)

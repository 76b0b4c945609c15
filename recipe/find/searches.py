"""A recipe's searches in each language that the site's notes are in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from recipe.find.scanner import Plan
from recipe.find.settings import SearchRecipe
from recipe_adapters.languages import is_in_other_language

R = TypeVar("R", bound=SearchRecipe)

Finder = Callable[[pa.Table], pa.Table]
"""From notes, sorted by patient and note, to their mentions in the same order."""


@dataclass(frozen=True)
class Searches(Generic[R]):
    """`recipe` and `plan` are for the site's language. `other` is there when some notes are in the other one."""

    recipe: R
    plan: Plan
    other: "Searches[R] | None" = None

    def by_language(self, make_finder: Callable[[R, Plan], Finder]) -> Finder:
        """A finder that reads each note in its own language."""
        find = make_finder(self.recipe, self.plan)
        if self.other is None:
            return find
        find_in_other = self.other.by_language(make_finder)

        def find_in_both(notes: pa.Table) -> pa.Table:
            is_other = is_in_other_language(notes["text"].combine_chunks().cast(pa.string()), self.plan.language)
            mentions = [find(notes.filter(pc.invert(is_other))), find_in_other(notes.filter(is_other))]
            return pa.concat_tables(mentions).sort_by([("person_id", "ascending"), ("note_id", "ascending")])

        return find_in_both

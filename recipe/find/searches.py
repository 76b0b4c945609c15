"""A recipe's searches in each language that the site's notes are in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from recipe.engine.jobs import Function
from recipe.find.memos import NoteMentions, Reader
from recipe.find.scanner import Plan
from recipe.find.settings import SearchRecipe
from recipe.find.site_effects import mark_misspelt
from recipe_adapters.languages import note_languages

R = TypeVar("R", bound=SearchRecipe)


@dataclass(frozen=True)
class Searches(Generic[R]):
    """`recipe` and `plan` are for the site's language. `others` are for those that some notes are in."""

    recipe: R
    plan: Plan
    others: "tuple[Searches[R], ...]" = ()

    def by_language(self, make_reader: Callable[[R, Plan], Reader], schema: pa.Schema) -> Function:
        """Reads each note in its own language. Gives the mentions, sorted by patient and note, and the memos."""
        if not self.others:
            return self._finder(make_reader, schema)
        finders = {each.plan.language: each._finder(make_reader, schema) for each in (self, *self.others)}

        def find_in_each(notes: pa.Table) -> list[pa.Table]:
            languages = note_languages(notes["text"].combine_chunks().cast(pa.string()), self.plan.language)
            outputs = [find(notes.filter(pc.equal(languages, code))) for code, find in finders.items()]
            order = [("person_id", "ascending"), ("note_id", "ascending")]
            return [pa.concat_tables(tables).sort_by(order) for tables in zip(*outputs, strict=True)]

        return find_in_each

    def _finder(self, make_reader: Callable[[R, Plan], Reader], schema: pa.Schema) -> Function:
        read = make_reader(self.recipe, self.plan)

        def find(notes: pa.Table) -> list[pa.Table]:
            found = NoteMentions(notes, self.plan.language, read, schema)
            return [mark_misspelt(found.mentions(), notes, self.plan.habits), found.memo_table()]

        return find

"""What a recipe needs of the notes, as far as it changes how they are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import as_text


@dataclass(frozen=True)
class NoteNeeds:
    other_languages: Sequence[str] = ()  # those that it reads too. Notes in the rest are set aside
    note_types: tuple[str, ...] = ()  # the site's values that the recipe names, in lower case, best first

    def named_types(self, types: pa.Array, aliases: pa.Array) -> pa.Array:
        """A note's type can be coded in several ways. The one that the recipe names stands for it."""
        shown = as_text(types, "note_type")
        every = pc.binary_join_element_wise(shown.fill_null(""), aliases.fill_null(""), "\n").dictionary_encode()
        named = pa.array(map(self._best, every.dictionary.to_pylist()), pa.string())
        return pc.coalesce(named.take(every.indices), shown)

    def _best(self, codings: str) -> str | None:
        spelt = {coding.lower(): coding for coding in codings.split("\n")}
        return next((spelt[name] for name in self.note_types if name in spelt), None)

"""Finds the columns that a site file names among those that a source has."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from recipe_adapters.formulas import restore
from recipe_adapters.problems import did_you_mean

if TYPE_CHECKING:
    import pyarrow as pa

WantsText = Callable[["pa.Array"], list[bool]]
"""From cells of note_id, to whether the text of each row is needed."""


class ColumnError(Exception):
    """Columns that the site file must name differently: for each field, the end of a sentence about it."""

    def __init__(self, code: str, reasons: dict[str, str]) -> None:
        self.code = code
        self.reasons = reasons


@dataclass(frozen=True)
class Columns:
    """The name that each field has in a source, and the fields that must be there."""

    names: dict[str, str]
    required: frozenset[str]
    wants_text: WantsText | None = None  # a source may give the other rows without their text

    def find(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The positions that fit each field: the exact name, or else the same but for case, accents and spaces."""
        header = [restore(name) for name in header]
        # A column with one field's exact name is no other field's: HER2- does not stand for HER2.
        plain_header = [None if name in self.names.values() else plain_name(name) for name in header]
        found = {}
        for field, wanted in self.names.items():
            plain = plain_name(wanted)
            exact = [i for i, name in enumerate(header) if name == wanted]
            if positions := exact or [i for i, name in enumerate(plain_header) if name == plain]:
                found[field] = positions
        return found

    def picker(self) -> Callable[[dict[str, Any]], list[Any]]:
        """A function that gives each field's value in a record, whose keys may differ from the last one's."""

        @lru_cache(maxsize=1024)
        def keys_of_fields(keys: tuple[str, ...]) -> list[Any]:
            found = self.find(keys)
            return [keys[found[field][0]] if field in found else None for field in self.names]

        return lambda record: list(map(record.get, keys_of_fields(tuple(record))))

    def require(self, header: Sequence[str], *, in_file: bool = True) -> dict[str, int]:
        """The position of each field that is there; raises ColumnError unless every required one is."""
        found = self.find(header)
        if missing := [field for field in self.names if field in self.required and field not in found]:
            taken = {i for positions in found.values() for i in positions}
            # A line with none of the names may be a patient's row and not a header, so it is not quoted.
            others = [name.strip() for i, name in enumerate(header) if i not in taken] if found else []
            remedy = " Give the name that its header uses." if found else " Check that the file has a header row."
            remedy = remedy if in_file else " Give the name that its column has."
            reasons = {
                field: "does not have." + (did_you_mean(self.names[field], others) or remedy) for field in missing
            }
            raise ColumnError("missing-column", reasons)
        if repeated := [field for field, positions in found.items() if len(positions) > 1]:
            raise ColumnError("duplicate-column", dict.fromkeys(repeated, "has more than once. Rename the others."))
        return {field: positions[0] for field, positions in found.items()}


def plain_name(name: str) -> str:
    """A column's name without what does not matter in it: letter case, accents, spaces, `_` and `-`."""
    return re.sub(r"[\s_\-\ufeff\u200b\u0300-\u036f]+", "", unicodedata.normalize("NFKD", name)).casefold()

"""The part of a recipe that every task shares."""

import json

from pydantic import Field

from recipe.core.checksums import fingerprint
from recipe_adapters.yaml_files import Settings


class Recipe(Settings):
    name: str = Field(min_length=1)
    task: str
    description: str = ""
    seed: int = Field(0, ge=0, lt=2**32)
    note_types: list[str] = Field([], description="Read only these types of note. The site file can bind each name.")
    patients: str | None = Field(None, description="Read only the patients of this list, which the site file binds.")

    def content_hash(self) -> str:
        """Order counts: among a category's values, the first that fits wins."""
        return fingerprint(json.dumps(self.model_dump(exclude={"description"})))

"""The part of a recipe that every task shares."""

import json
from typing import Annotated, Any

from pydantic import Field

from recipe.core.captions import CAPTIONS, Captions
from recipe.core.checksums import fingerprint
from recipe.core.examples import EXAMPLES, Example
from recipe_adapters.setting_types import OneOrMore
from recipe_adapters.yaml_files import Settings


class Recipe(Settings):
    name: str = Field(min_length=1)
    task: str
    description: str = ""
    seed: int = Field(0, ge=0, lt=2**32)
    note_types: list[str] = Field([], description="Read only these types of note. The site file can bind each name.")
    patients: str | None = Field(None, description="Read only the patients of this list, which the site file binds.")
    # No dump has these three. So they change no hash, and an example's text reaches no manifest, model or message.
    version: str = Field("", max_length=100, exclude=True, description="Free text, such as 1.2.")
    examples: Annotated[list[Example], OneOrMore] = Field(
        [], exclude=True, repr=False, description="Texts with the answers that they should give, for `recipe test`."
    )
    captions: Captions = Field({}, exclude=True, repr=False, description="For the review page: by name and language.")

    def content_hash(self) -> str:
        """Order counts: among a category's values, the first that fits wins."""
        return fingerprint(json.dumps(self.model_dump(exclude={"description"})))

    def for_manifest(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True) | self._outside_hash()

    def for_file(self) -> dict[str, Any]:
        """All that a recipe's file says, with its examples."""
        content = self.model_dump(mode="json", by_alias=True, exclude_none=True) | self._outside_hash()
        return content | ({EXAMPLES: [example.as_typed() for example in self.examples]} if self.examples else {})

    def _outside_hash(self) -> dict[str, Any]:
        captions = {
            name: {code: caption.model_dump(exclude_defaults=True) for code, caption in by_language.items()}
            for name, by_language in self.captions.items()
        }
        return {key: value for key, value in {"version": self.version, CAPTIONS: captions}.items() if value}

"""What the kinds that search for a recipe's terms share."""

from abc import abstractmethod
from typing import Any, ClassVar, Self, TypeVar

from recipe.core.recipe_file import RecipeFile
from recipe.find.settings import SearchRecipe
from recipe.kinds.kind import Figures, Kind
from recipe.kinds.search_stages import SearchStages
from recipe_adapters.errors import ConfigError

R = TypeVar("R", bound=SearchRecipe)


class SearchKind(Kind[R]):
    """A site's lexicon adds to its terms, so `recipe synonyms` serves it."""

    stages: ClassVar[type[SearchStages[Any]]]

    def loaded_from(self, file: RecipeFile) -> Self:
        if (wanted := self.recipe.language) not in (None, self.language):
            raise ConfigError(
                f"{file.document.name} has terms for notes in language {wanted}, and the site's are in {self.language}."
            )
        return self

    def worded(self) -> R:
        """The recipe, with all the terms that it has for the site's language."""
        return self.recipe

    @abstractmethod
    def patients_found(self, figures: Figures) -> dict[str, int]:
        """For each question, how many patients the terms reach."""

"""English."""

from recipe.core.language import Language

ENGLISH = Language(
    code="en",
    name="English",
    synonyms="recipe.lang.en.synonyms:SYNONYMS",
)

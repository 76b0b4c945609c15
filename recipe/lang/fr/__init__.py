"""French."""

from recipe.core.language import Language

FRENCH = Language(
    code="fr",
    name="French",
    synonyms="recipe.lang.fr.synonyms:SYNONYMS",
)

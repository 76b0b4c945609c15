"""The languages that dates can be read in."""

from functools import cache

from recipe.text.dates.wording import Wording


@cache
def wording_for(language: str) -> Wording:
    """Imported on first use, because a language's patterns take a moment to compile."""
    if language == "fr":
        from recipe.text.dates.french import FRENCH

        return FRENCH
    if language == "en":
        from recipe.text.dates.english import ENGLISH

        return ENGLISH
    raise ValueError('language must be "fr" or "en".')

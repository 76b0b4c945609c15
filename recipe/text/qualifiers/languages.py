"""The languages that qualifiers can be read in."""

from functools import cache

from recipe.text.qualifiers.cues import Cues


@cache
def cues_for(language: str) -> Cues:
    if language == "fr":
        from recipe.text.qualifiers.french import FRENCH

        return FRENCH
    if language == "en":
        from recipe.text.qualifiers.english import ENGLISH

        return ENGLISH
    raise ValueError('language must be "fr" or "en".')

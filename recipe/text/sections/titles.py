"""What makes two spellings the same title, and the built-in titles."""

import re
from functools import cache, lru_cache
from hashlib import blake2s

from recipe.core.language import language_for
from recipe.core.wording.notation import phrases
from recipe.text.words import term_words
from recipe_adapters.installed_languages import language_codes

_ASIDE = re.compile(r"\([^()]*\)|\+")


@lru_cache(maxsize=1 << 14)
def title_key(title: str, language: str) -> str:
    """Without case, accents, punctuation, small words, plurals or anything in brackets.

    >>> title_key("Review of Systems (brief):", "en")
    'review system'
    """
    fillers = language_for(language).words.title_fillers
    words = term_words(_ASIDE.sub(" ", title.replace("œ", "oe").replace("Œ", "oe")))
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in words if word not in fillers)


def title_hash(key: str) -> str:
    return blake2s(key.encode(), digest_size=5).hexdigest()


@cache
def canonical_names(language: str) -> dict[str, str]:
    """The name of the section that each built-in title opens, by the title's key."""
    sections = language_for(language).sections.titles
    return {title_key(title, language): name for name, titles in sections.items() for title in phrases(titles)}


@lru_cache(maxsize=4096)
def meaning(name: str, language: str) -> str:
    """The canonical name that a typed title stands for in any language, or else its key in this one."""
    if re.fullmatch("#[0-9a-f]{10}", name):  # the label of a discovered title
        return name
    for code in (language, *language_codes()):
        if canonical := canonical_names(code).get(title_key(name, code)):
            return canonical
    return title_key(name, language)

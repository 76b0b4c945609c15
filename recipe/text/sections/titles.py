"""What makes two spellings the same title, and the built-in titles."""

import re
from functools import cache, lru_cache
from hashlib import blake2s

from recipe.core.wording.notation import spellings
from recipe.text.fold import Tidied, fold
from recipe.text.sections import english, french

WORDING = {"en": english, "fr": french}

_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile("[a-z0-9]+")
_FILLERS = {"of", "the", "and", "de", "du", "des", "d", "le", "la", "les", "l", "et"}


def title_key(title: str) -> str:
    """Without case, accents, punctuation, small words, plurals or anything in brackets."""
    folded = fold(Tidied(title).text.replace("œ", "oe").replace("Œ", "oe"))
    words = _WORD.findall(_ASIDE.sub(" ", folded))
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in words if word not in _FILLERS)


def title_hash(key: str) -> str:
    return blake2s(key.encode(), digest_size=5).hexdigest()


def listed(titles: str) -> list[str]:
    return [title for template in titles.split(",") for title in spellings(template)]


@cache
def canonical_names(language: str) -> dict[str, str]:
    """By key."""
    return {title_key(title): name for name, titles in WORDING[language].SECTIONS.items() for title in listed(titles)}


@lru_cache(maxsize=4096)
def meaning(name: str) -> str:
    """The canonical name that a typed title stands for in any language, or else its key."""
    if re.fullmatch("#[0-9a-f]{10}", name):  # the label of a discovered title
        return name
    key = title_key(name)
    return next((names[key] for names in map(canonical_names, WORDING) if key in names), key)

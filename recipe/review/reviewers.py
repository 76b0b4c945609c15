"""A reviewer's name, which signs her answers."""

from collections.abc import Iterable

from recipe.review.refusal import Refusal
from recipe_adapters.lexicon import term_key

LONGEST_NAME = 80


def signature(typed: str, known: Iterable[str]) -> str:
    """A name that differs from a known one only by case, accents, punctuation or the order of its words is that one.

    >>> signature("  second  RELECTEUR ", ["Relecteur, Second"])
    'Relecteur, Second'
    """
    name = " ".join(typed.split())
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal("name", longest=LONGEST_NAME)
    return next((other for other in known if _is_same(name, other)), name)


def _is_same(one: str, other: str) -> bool:
    first, second = term_key(one).split(), term_key(other).split()
    if not first or "".join(first) == "".join(second):
        return bool(first) or one == other
    # "A B" and "B A" are two people's initials.
    return sorted(first) == sorted(second) and max(map(len, first)) > 1

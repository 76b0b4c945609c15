"""Short ways to write lists of words and phrases, and the patterns that are made of them."""

import re
from collections.abc import Iterable
from itertools import groupby, product
from typing import TypeVar

T = TypeVar("T")
Regex = re.Pattern[str]

LETTERS = "a-zß-ÿ"  # those of folded text, to put between square brackets
NOTHING = "(?!)"  # as a piece of a pattern, it stands for a list with no word in it
NEVER = re.compile(NOTHING)


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def spellings(template: str) -> list[str]:
    """Every phrase of a template: "the| next day|night" gives "the next day", "next day", "the next night"..."""
    return [" ".join(filter(None, choice)) for choice in product(*(part.split("|") for part in template.split()))]


def table(*rows: tuple[str, T]) -> dict[str, T]:
    """Each phrase of each template, with the meaning of its row.

    >>> table(("jan|january", 1), ("feb", 2))
    {'jan': 1, 'january': 1, 'feb': 2}
    """
    return {phrase: meaning for template, meaning in rows for phrase in spellings(template)}


def any_of(phrases: Iterable[str], gap: str = r"[ \n'-]{1,3}") -> str:
    """A pattern for the longest of `phrases`, nested by prefix so that trying it costs one branch a letter."""
    ordered = sorted(set(phrases))
    branches = [
        (gap if first == " " else re.escape(first)) + any_of((phrase[1:] for phrase in group), gap)
        for first, group in groupby(filter(None, ordered), key=lambda phrase: phrase[0])
    ]
    if not branches:
        return "" if ordered else NOTHING
    if "" in ordered:
        return f"(?:{'|'.join(branches)}|)"
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


def phrases(listing: str) -> list[str]:
    """Every phrase of templates that commas separate.

    >>> phrases("at most, less|lower than")
    ['at most', 'less than', 'lower than']
    """
    return [phrase for template in listing.split(",") for phrase in spellings(template) if phrase]

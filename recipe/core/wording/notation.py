"""Short ways to write lists of words and phrases."""

from itertools import product


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def spellings(template: str) -> list[str]:
    """Every phrase of a template: "the| next day|night" gives "the next day", "next day", "the next night"..."""
    return [" ".join(filter(None, choice)) for choice in product(*(part.split("|") for part in template.split()))]

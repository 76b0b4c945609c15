"""French adjectives and participles, as a pattern's choices."""


def agreed(stems: str) -> str:
    """Each adjective or participle in both genders and numbers.

    >>> agreed("exclu")
    'exclu|exclue|exclus|exclues'
    """
    return "|".join(stem + ending for stem in stems.split() for ending in ("", "e", "s", "es"))

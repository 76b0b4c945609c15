"""A recipe's names in SQL, where a view or a column's name takes no parameter."""


def quoted(name: str) -> str:
    """As text.

    >>> print(quoted("pas d'AVC"))
    'pas d''AVC'
    """
    return "'" + name.replace("'", "''") + "'"


def identifier(name: str) -> str:
    """As the name of a column."""
    return '"' + name.replace('"', '""') + '"'

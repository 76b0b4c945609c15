"""What a pipe found for one search."""

from typing import NamedTuple

PIPE_FAILED = "pipe failed"


class Finding(NamedTuple):
    """At offsets of the tidied text."""

    search: str
    start: int
    end: int
    term: str  # a terminology's code, or else the pipe's name
    value: str = ""
    lead: int = 0  # characters before its main word. A negation may be among them: "ancien maçon, non fumeur"
    is_negated: bool = False
    objection: str = ""

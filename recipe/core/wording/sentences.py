"""The words that keep a sentence from ending at a full stop or at the end of a line, in lower case."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False, kw_only=True)
class SentenceWording:
    abbreviations: frozenset[str] = frozenset()  # without their last stop: "dr", "e.g"
    among_values: frozenset[str] = frozenset()  # the abbreviations that may stand between a measure and its value
    before_dates: frozenset[str] = frozenset()  # a line that ends with one runs on into a date: "on"

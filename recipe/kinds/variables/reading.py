"""A value as a note gives it."""

from typing import NamedTuple

# Why a value is set aside
NEGATED = "negated"
UNCERTAIN = "uncertain"
LACKS_CONTEXT = "lacks context"
PENDING = "pending"
LEGEND = "legend"
NOT_DENIED = "not denied"  # negated, but in words that do not say `no` of a presence
IN_ERROR = "in error"
IMPOSSIBLE = "impossible"
OTHER_VALUE = "other value"  # of a name that has several. Only a series keeps it
BOUND = "only a bound"  # such as "<5%", which is no value but can decide a cut-off


class ValueReading(NamedTuple):
    """At offsets of the tidied text."""

    start: int
    end: int
    value: str
    set_aside: str = ""
    low: float | None = None  # of a range, whose upper end is the value
    comparator: str = ""
    total: int | None = None
    is_overall: bool = False  # a count or a code of the whole note, and not of one of its parts
    is_correction: bool = False
    own_words: tuple[int, int] | None = None  # without the name. This and the rest are for a series
    others: tuple["ValueReading", ...] = ()  # the name's other values
    is_other: bool = False

    @property
    def is_awaited(self) -> bool:
        """Whether only the name is written, with its result still to come."""
        return self.set_aside == PENDING and not self.value

    @property
    def place(self) -> tuple[int, int]:
        return self.own_words or (self.start, self.end)


def as_text(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")

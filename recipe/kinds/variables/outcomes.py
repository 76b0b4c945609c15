"""A patient's mentions of a variable, and what comes of them."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from recipe.kinds.variables.reading import BOUND

# Why a variable that has mentions has no value, even where they agree
FAILED_CHECK = "failed check"
UNCOUNTED = "uncounted specimen"
TWO_SAMPLES = "two samples"


class ValueMention(NamedTuple):
    """A row of the mentions, with its note's type."""

    value: str
    person_id: str = ""
    variable: str = ""
    note_id: str = ""
    start: int = 0
    end: int = 0
    side: str | None = None
    note_date: datetime.date | None = None
    note_type: str | None = None
    in_addendum: bool = False
    low: float | None = None
    comparator: str | None = None
    total: int | None = None
    is_overall: bool = False
    date: str | None = None
    historical: bool = False
    set_aside: str | None = None
    is_denial: bool = False  # it says `no` of a presence
    is_correction: bool = False

    @property
    def is_affirmed(self) -> bool:
        return self.set_aside in (None, BOUND)

    @property
    def as_written(self) -> str:
        """A bound keeps its sign."""
        return f"{self.comparator or ''}{self.value}"

    @property
    def ends(self) -> tuple[float, float]:
        """The lowest and the highest number that it allows."""
        value = float(self.value)
        if "<" in (self.comparator or ""):
            return float("-inf"), value
        low = value if self.low is None else self.low
        if ">" in (self.comparator or ""):
            return low, float("inf")
        return low, value


def in_order_written(mentions: pa.Table, last_key: str) -> pa.Table:
    keys = ("person_id", "note_date", "note_id", "start", last_key)
    return mentions.sort_by([(name, "ascending", "at_start") for name in keys])


def as_mentions(mentions: pa.Table, notes: pa.Table) -> Iterator[ValueMention]:
    """`notes` gives each one its note's type."""
    note_types = {
        (note["person_id"], note["note_id"]): note["note_type"]
        for note in notes.select(["person_id", "note_id", "note_type"]).to_pylist()
    }
    columns = mentions.select([name for name in ValueMention._fields if name != "note_type"]).to_pydict()
    columns["note_type"] = [note_types[note] for note in zip(columns["person_id"], columns["note_id"], strict=True)]
    return map(ValueMention, *(columns[name] for name in ValueMention._fields))


class Outcome(NamedTuple):
    kept: ValueMention | None = None  # with the variable's value
    seen: Sequence[ValueMention] = ()  # one for each value of each note and side
    reason: str = ""  # why that value, or none
    bound: ValueMention | None = None  # in place of a value, where the result that counts is only a bound
    is_inferred: bool = False  # a rule has made it from another value

    @property
    def is_conflict(self) -> bool:
        values = {mention.as_written for mention in self.seen}
        return len(values) > 1 or (bool(values) and self.reason in (FAILED_CHECK, UNCOUNTED, TWO_SAMPLES))

    @property
    def confidence(self) -> float:
        """The share of the values seen that agree."""
        agreeing = [mention for mention in self.seen if self.kept and mention.as_written == self.kept.as_written]
        return len(agreeing) / len(self.seen) if agreeing else 1.0

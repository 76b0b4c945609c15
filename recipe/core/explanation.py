"""Why a patient has each answer, in the same terms for every kind of recipe."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Evidence:
    """A place in a note."""

    note_id: str
    start: int
    end: int
    sentence: str | None  # with the mention between « and »; None when the note has changed since the run
    note_date: str | None = None
    date: str | None = None  # that its note gives it, or else the note's own
    value: str | float | None = None  # what it offers
    comparator: str | None = None  # where the value is only a bound
    score: float | None = None
    set_aside: str | None = None  # why it does not count, as `mentions.parquet` has it
    why: str | None = None  # that in plain words, or what else there is to say of one that counts
    by_misspelling: bool = False  # it matches only by a spelling learned at this site

    @property
    def place(self) -> tuple[str, int, int]:
        return self.note_id, self.start, self.end


@dataclass(frozen=True)
class Finding:
    """An answer, with what it rests on."""

    value: str
    source: str  # text, table, both or review
    confidence: float | None = None
    evidence: Evidence | None = None
    inferred: bool = False  # it follows from the evidence, which does not state it
    remark: str | None = None


@dataclass(frozen=True)
class SeriesValue:
    """A row of values.csv."""

    value: str
    comparator: str | None
    date: str | None
    side: str | None
    specimen: str | None
    specimen_type: str | None

    def in_words(self) -> str:
        """
        >>> SeriesValue("0.1", "<", "2021-06", None, "B", None).in_words()
        '<0.1, 2021-06, specimen B'
        """
        value = f"{self.comparator or ''}{self.value}"
        specimen = self.specimen and f"specimen {self.specimen}"
        return ", ".join(filter(None, [value, self.date or "no date", self.side, specimen, self.specimen_type]))


@dataclass(frozen=True)
class Reason:
    """All that is known of one question for one patient."""

    question: str
    answers: list[Finding]
    text_answers: list[Finding] = field(default_factory=list)  # what the notes alone give
    mentions: list[Evidence] = field(default_factory=list)  # those that count first, then from the best or the latest
    rule: str = ""  # how it is decided, in words
    remarks: list[str] = field(default_factory=list)
    candidates: dict[str, float] = field(default_factory=dict)  # with their probabilities, from the likeliest
    parts: list["Reason"] = field(default_factory=list)  # the questions that it rests on
    many: bool = False  # a patient can have several answers
    is_learned: bool = False
    is_searched: bool = True  # it has mentions of its own, unlike one that only combines parts or reads a table
    is_hidden: bool = False  # the run keeps its mentions, and not its answer
    is_told_elsewhere: bool = False  # a part that is shared has only its answers here
    series: list[SeriesValue] = field(default_factory=list)  # of a variable that keeps all its values

    def in_brief(self) -> "Reason":
        return replace(self, mentions=[], remarks=[], candidates={}, parts=[], series=[], is_told_elsewhere=True)

    def with_parts(self) -> Iterator["Reason"]:
        """Itself, then its parts at every depth. Each question comes once, where it is told in full."""
        if not self.is_told_elsewhere:
            yield self
        for part in self.parts:
            yield from part.with_parts()

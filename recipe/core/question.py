"""What a recipe asks about each patient: what may be answered, and which answer is right."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from recipe.core.typed_values import is_unknown, read_choice, spelling_key, spellings_of

YES, NO, NOT_STATED = "yes", "no", "not stated"
AS_FRACTIONS = "as fractions, as Excel stores percentages. Write 20 for 20%."

Typed = Literal["date", "number", "text"]


@dataclass(frozen=True)
class Question:
    """An event, a criterion or a variable. Gold, the review and the exports know a recipe only by these.

    >>> stroke = Question("stroke", ("met", "not met", "unknown"), nothing="not met", unknown="unknown")
    >>> stroke.read("Not Met")
    'not met'
    >>> stroke.counted("unknown", truth="met")
    'not met'
    """

    name: str
    choices: tuple[str, ...]
    nothing: str  # the choice that says that there is nothing to find
    description: str = ""
    typed: Typed | None = None  # what may be typed besides the choices
    parse: Callable[[str], str] | None = None  # reads that; by default, the usual spellings of the choices
    many: bool = False  # a patient can have several values, and the choices are then a yes or a no to each
    unknown: str | None = None  # the choice that says that the notes do not tell
    hedge: str | None = None  # a choice such as equivocal, which is an answer only where it is the truth
    scores_nothing: bool = False  # gold scores `nothing` like any other value
    abstains: bool = False  # and yet having no row is no answer, as where a model is unsure
    evidence: tuple[str, ...] = ()  # the other questions or parts whose mentions bear on it
    reads_notes: bool = True  # one that is copied from tables is shown, but neither reviewed nor scored
    is_open: bool = False  # `parse` takes values that are not among the choices, such as a registry's codes
    is_percent: bool = False
    is_whole: bool = False  # a count
    unit: str = ""  # a number that is typed in another is converted
    definition: str = ""  # what it means, apart from the words that find it. If it changes, a review asks again
    is_timed: bool = False  # its answer depends on the day that it is asked, as with an age or "in the last year"
    has_series: bool = False  # its kind also gives each of a patient's values, in the columns of SERIES
    plausible: tuple[float, float] | None = None  # a reviewer cannot type a number outside it
    bare_description: str | None = None  # without its unit or limits, which the review page words itself
    limits: Mapping[str, object] | None = None  # of a criterion, for that page
    labels_to_learn: int = 0  # so many answers would give it a model, for the patients who now have no value

    @property
    def opposite(self) -> str | None:
        """The one other choice than `nothing`, where there are no more."""
        others = [choice for choice in self.choices if choice not in (self.nothing, self.unknown)]
        return others[0] if len(others) == 1 and self.nothing != NOT_STATED else None

    def read(self, typed: str) -> str:
        """A typed answer, as the results write it. A ValueError says what was expected."""
        typed = typed.strip()
        for choice in self.choices:
            if choice.lower() == typed.lower():
                return choice
        if self.parse is None:
            return read_choice(typed, spellings_of(self.choices))
        return self.parse(typed)

    def read_cell(self, cell: str) -> str | None:
        """As `read`, for a table of answers, where a cell that says unknown has no value."""
        try:
            value = self.read(cell)
        except ValueError:
            if is_unknown(cell) or cell == "-":
                return None
            raise
        return None if value in (self.unknown, NOT_STATED) else value

    def are_fractions(self, values: Iterable[str]) -> bool:
        """Whether a table holds its percentages as Excel stores them, with 0.2 for 20%."""
        numbers = set(map(float, values)) if self.is_percent else set()
        return len(numbers) > 2 and max(numbers) <= 1

    def allows(self, value: str) -> bool:
        """Whether a stored answer still fits, since the recipe may have changed."""
        if value in self.choices:
            return True
        try:
            return (self.typed == "number" or self.is_open) and self.read(value) == value
        except ValueError:
            return False

    def counted(self, given: str | None, truth: str) -> str:
        """What the program's answer counts as. It is right when that is the truth."""
        if given is None or given == self.unknown:
            return self.nothing
        if given == self.hedge and truth != self.hedge:
            return self.nothing
        if self.is_open and spelling_key(given) == spelling_key(truth):
            return truth
        return given

"""What a model knows of a variable's values: the usual ones, their classes, and how the text may spell them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel

from recipe.kinds.variables.questions import categories_of
from recipe.kinds.variables.variable import Variable
from recipe.learn.team import Team
from recipe.scorers.arrays import Floats, Integers
from recipe.scorers.vocabulary import FEWEST_PATIENTS
from recipe.text.quantities import Measure

OTHER = 0  # the code that stands for any value that is not among a patient's candidates
ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_LEVEL = re.compile(r"[a-z]?(1?\d)|(i{1,3}|iv)")
_ROUND_NUMBERS = np.outer(10.0 ** np.arange(-3, 7), [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8]).ravel().round(6)
_LIMITS = np.concatenate([-_ROUND_NUMBERS[::-1], [0], _ROUND_NUMBERS])
_SMALLEST_CLASS = {True: 0.06, False: 0.03}  # as a share of the patients, by whether the variable is learned
_UNSEEN = 0.5  # how many patients a value that is not usual is taken to have


class Classes(NamedTuple):
    """Of the values that a team's patients have. The fields are those of a Target."""

    usual: dict[str, float]
    limits: list[float]
    sizes: list[float]

    @classmethod
    def of(
        cls, variable: Variable, values: Sequence[str], named: Sequence[str], is_learned: bool, team: Team, name: str
    ) -> Self:
        """`named` are the values that the team may speak of. `name` starts those of its sums."""
        tally = Counter(values)
        *counts, total = team.add(f"{name}/values", [*(tally[value] for value in named), len(values)]).tolist()
        usual = {value: count for value, count in zip(named, counts, strict=True) if count >= FEWEST_PATIENTS}
        if variable.is_number:
            return cls(usual, *_ranges(values, _SMALLEST_CLASS[is_learned], team, name))
        return cls(usual, [], [total - sum(usual.values()), *usual.values()])


class Target(BaseModel):
    """A category has a class for each usual value, after one for the others. A number's classes are ranges."""

    name: str
    type: Literal["category", "number", "count"]
    is_learned: bool  # if not, the rules' value only helps the other variables
    usual: dict[str, float]  # how many patients have each value, where several do
    limits: list[float]  # the upper end of each range but the last
    class_sizes: list[float]
    levels: dict[int, str]  # the value that a numeral may stand for, as 2 for T2
    spelled: list[str]  # the values that are looked for as they are written, since no rule does
    measure: Measure = Measure("")
    scales: list[float]  # from a numeral that has no unit to the variable's

    @classmethod
    def of(
        cls, name: str, variable: Variable, values: Sequence[str], named: Sequence[str], is_learned: bool, team: Team
    ) -> Self:
        """`values` has one for each patient: the known one, or the rules' where the variable is not learned."""
        usual, limits, class_sizes = Classes.of(variable, values, named, is_learned, team, name)
        choices = [] if variable.is_number else list(dict.fromkeys([*categories_of(variable), *usual]))
        return cls(
            name=name,
            type="count" if variable.type == "count" else "number" if variable.is_number else "category",
            is_learned=is_learned,
            usual=usual,
            limits=limits,
            class_sizes=class_sizes,
            levels=_levels(choices),
            spelled=[] if variable.has_rules or variable.type == "presence" else choices,
            measure=variable.measure,
            scales=[1, 10, 0.1] if variable.unit else [1],
        )

    @property
    def classes(self) -> int:
        return len(self.class_sizes)


class Values:
    """The values of one variable that a batch of patients has, each with a code. The usual ones follow OTHER."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._codes = {value: code for code, value in enumerate(["", *target.usual])}

    def __len__(self) -> int:
        return len(self._codes)

    def codes(self, values: Iterable[str]) -> Integers:
        return np.array([self._codes.setdefault(value, len(self._codes)) for value in values], np.int64)

    def texts(self) -> list[str]:
        return list(self._codes)

    def classes(self) -> Integers:
        """By code."""
        if self.target.type == "category":
            codes = np.arange(len(self))
            return np.where(codes < self.target.classes, codes, OTHER)
        return np.searchsorted(self.target.limits, [float(value or 0) for value in self._codes])

    def patients(self) -> Floats:
        """By code: how many of those in training had it."""
        return np.array([self.target.usual.get(value, _UNSEEN) for value in self._codes])

    def shares_of_class(self) -> Floats:
        """By code: its probability, given its class."""
        sizes = np.array(self.target.class_sizes)[self.classes()]
        return np.asarray(self.patients() / np.maximum(sizes, 4 * _UNSEEN))


def _levels(values: Iterable[str]) -> dict[int, str]:
    """A level that two values share, as T1 and N1 would, stands for neither.

    >>> _levels(["T1", "T2", "Tis", "IV"])
    {1: 'T1', 2: 'T2', 4: 'IV'}
    """
    matches = [(value, match) for value in values if (match := _LEVEL.fullmatch(value.lower()))]
    levels = [(int(match[1]) if match[1] else ROMAN[match[2]], value) for value, match in matches]
    uses = Counter(level for level, _ in levels)
    return {level: value for level, value in levels if uses[level] == 1}


def _ranges(values: Sequence[str], smallest: float, team: Team, name: str) -> tuple[list[float], list[float]]:
    """Limits at round numbers, which is where clinical cut-offs are, and the size of each range."""
    places = np.searchsorted(_LIMITS, [float(value) for value in values])
    counts = team.add(f"{name}/ranges", np.bincount(places, minlength=len(_LIMITS) + 1))
    fewest = max(smallest * counts.sum(), FEWEST_PATIENTS)
    limits: list[float] = []
    sizes = [0.0]
    for place, count in enumerate(counts.tolist()):
        sizes[-1] += count
        if min(sizes[-1], counts[place + 1 :].sum()) >= fewest:
            limits.append(float(_LIMITS[place]))
            sizes.append(0.0)
    return limits, sizes

"""What the cells of one source under `known` say, in the recipe's values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from recipe.core.question import AS_FRACTIONS, Question
from recipe.core.typed_values import Spellings
from recipe_adapters.answers import AnswerLayout
from recipe_adapters.known_settings import LocalCodes
from recipe_adapters.problems import Problem, Severity, did_you_mean, shape
from recipe_adapters.site import Site
from recipe_adapters.yaml_document import KeyPath

_SHAPES_SHOWN = 3
_FEWEST_CODES = 5


class Cell(NamedTuple):
    """All the cells of a question that are written alike."""

    question: str
    written: str
    rows: int
    place: str  # of the first


@dataclass
class _Unreadable:
    expected: str
    place: str
    shapes: Counter[str] = field(default_factory=Counter)


class CellReader:
    """Reads the site's own codes first, then anything that gold may hold."""

    def __init__(
        self, site: Site, index: int, layout: AnswerLayout, questions: Mapping[str, Question], spellings: Spellings
    ) -> None:
        self._site = site
        self._keys: KeyPath = ("known", index)
        self._name = site.key_name(self._keys)
        self._layout = layout
        self._questions = questions
        self._spellings = spellings
        self._codes = {layout.name_for(name): LocalCodes(codes) for name, codes in layout.source.values.items()}
        self._readable: Counter[str] = Counter()
        self._unmapped: dict[str, Counter[str]] = defaultdict(Counter)  # the values read with no help from `values`
        self._unreadable: dict[str, _Unreadable] = {}

    def read(self, cell: Cell) -> str | None:
        """None for a cell that says unknown, or that cannot be read."""
        codes = self._codes.get(cell.question)
        meaning = codes.meaning(cell.written) if codes else None
        try:
            value = self._questions[cell.question].read_cell(meaning or cell.written)
        except ValueError as error:
            unreadable = self._unreadable.setdefault(cell.question, _Unreadable(str(error), cell.place))
            unreadable.shapes[shape(cell.written)] += cell.rows
            return None
        if value is None:
            return None
        self._readable[cell.question] += cell.rows
        if meaning is None:
            self._unmapped[cell.question][value] += cell.rows
        return self._spellings.unify(cell.question, value)

    def problems(self) -> Iterator[Problem]:
        """Once every cell is read."""
        yield from self._other_names()
        yield from self._wrong_values()
        yield from self._doubtful_numbers()
        for name, unreadable in self._unreadable.items():
            yield self._unreadable_cells(name, unreadable)

    def _other_names(self) -> Iterator[Problem]:
        source = self._layout.source
        by_key: dict[str, Mapping[str, object]] = {
            "columns": source.columns.wide,
            "names": source.names,
            "values": source.values,
            "if_empty": source.if_empty,
        }
        for key, names in by_key.items():
            for name in names:
                if self._layout.name_for(name) is None:
                    message = (
                        f"{self._name}.{key}.{name} is not a {self._layout.name_column} of the recipe, and is ignored."
                        + did_you_mean(name, self._layout.names)
                    )
                    yield Problem("known-other-name", "warning", self._site.place((*self._keys, key, name)), message)

    def _wrong_values(self) -> Iterator[Problem]:
        for typed_name, codes in self._layout.source.values.items():
            name = self._layout.name_for(typed_name)
            if name is None:
                continue
            try:
                for value in codes:
                    self._questions[name].read_cell(value)
            except ValueError as error:
                message = (
                    f"a key of {self._name}.values.{typed_name} is neither unknown nor {error}. "
                    "Write the recipe's value first, then your codes for it: {VALUE: [CODE, CODE]}."
                )
                yield Problem("known-wrong-value", "error", self._site.place((*self._keys, "values", name)), message)

    def _doubtful_numbers(self) -> Iterator[Problem]:
        place = self._site.place(self._keys)
        for name, values in self._unmapped.items():
            question = self._questions[name]
            if question.are_fractions(values):
                yield Problem("known-fractions", "error", place, f"{self._name} has {name} {AS_FRACTIONS}")
            if question.typed == "number" and _has_missing_codes(values):
                message = (
                    f"{self._name} has many values of {name} just under a power of ten, which tables use as codes for "
                    f"unknown. Add `values: {{{name}: {{unknown: [CODE, CODE]}}}}` or, for a true number, "
                    "list it as its own code."
                )
                yield Problem("known-missing-code", "error", place, message)

    def _unreadable_cells(self, name: str, unreadable: _Unreadable) -> Problem:
        count = unreadable.shapes.total()
        shapes = " or ".join(written for written, _ in unreadable.shapes.most_common(_SHAPES_SHOWN))
        severity: Severity = "warning"
        outcome = "is set aside"
        if count >= self._readable[name]:  # then the cells that seem readable may be codes too
            severity = "error"
            outcome = f"so are {count:,} of its {count + self._readable[name]:,} values"
        message = (
            f"a value of {name} shaped {shapes} is not {unreadable.expected}, and {outcome}. Say what your codes "
            f"mean under {self._name}: `values: {{{name}: {{VALUE: [CODE, CODE], unknown: [CODE]}}}}`."
        )
        return Problem("known-unreadable", severity, unreadable.place, message, count)


def _has_missing_codes(numbers: Counter[str]) -> bool:
    """Whether 98 and 99, or the like with more digits, are far commoner than the numbers below them."""
    for power in (100, 1000, 10_000):
        codes = numbers[str(power - 1)] + numbers[str(power - 2)]
        below = sum(rows for number, rows in numbers.items() if 0.7 * power <= float(number) < 0.95 * power)
        if codes >= _FEWEST_CODES * (below + 1):
            return True
    return False

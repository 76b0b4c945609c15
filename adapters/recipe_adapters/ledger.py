"""Keeps account of every row read, and groups problems by kind and column."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from recipe_adapters.common_values import CommonValues
from recipe_adapters.problems import Problem

MAX_BAD_SHARE = 0.05
ALWAYS_TOLERATED_ROWS = 10  # so that one slip does not stop a small file, unless most of it is bad
_TOLERATED_UNREAD_ROWS = 2


@dataclass
class Counts:
    """`read == used + set_aside`, at any moment. `reasons` splits `set_aside` by problem code."""

    used: int = 0
    reasons: Counter[str] = field(default_factory=Counter)

    @property
    def set_aside(self) -> int:
        return self.reasons.total()

    @property
    def read(self) -> int:
        return self.used + self.set_aside


class Ledger:
    """The account of one source."""

    def __init__(self) -> None:
        self.counts = Counts()
        self.blank_rows = 0  # no text or no event: set aside, but not a fault of the export
        self.bad_codes: Counter[str] = Counter()  # the bad rows, by problem code
        self.unsplit_rows = 0  # the bad rows that no filter could look at
        self.skipped_rows = 0  # left out by a filter, a code or a status
        self.unread: Counter[str] = Counter()  # by reason, the skipped rows that no key of the site file asked for
        self.other_languages: Counter[str] = Counter()  # by code, the notes that are read in another language
        self.values = CommonValues()
        self._problems: dict[tuple[str, str], Problem] = {}

    @property
    def bad_rows(self) -> int:
        return self.bad_codes.total()

    @property
    def problems(self) -> list[Problem]:
        return list(self._problems.values())

    def add(self, problem: Problem, about: str = "") -> None:
        """Problems with the same code and `about` become one, at the first place."""
        first = self._problems.get((problem.code, about))
        self._problems[problem.code, about] = replace(first, count=first.count + problem.count) if first else problem

    def absorb(self, other: "Ledger") -> None:
        """Adds the account of later rows of the same source."""
        self.counts.used += other.counts.used
        self.counts.reasons += other.counts.reasons
        self.blank_rows += other.blank_rows
        self.bad_codes += other.bad_codes
        self.unsplit_rows += other.unsplit_rows
        self.skipped_rows += other.skipped_rows
        self.unread += other.unread
        self.other_languages += other.other_languages
        for name, counts in other.values.counts.items():
            self.values.counts[name] += counts
        for (_, about), problem in other._problems.items():
            self.add(problem, about)

    def skip(self, reason: str, count: int = 1) -> None:
        if count:
            self.counts.reasons[reason] += count
            self.skipped_rows += count

    def skip_unread(self, reason: str) -> None:
        """A row that its source withdrew, such as an older version, is no loss."""
        self.skip(reason)
        if not reason.startswith("withdrawn-"):
            self.unread[reason] += 1

    def is_mostly_unread(self) -> bool:
        return self.unread.total() > max(self.counts.used, _TOLERATED_UNREAD_ROWS)

    def commonest_cause(self, codes: Iterable[str]) -> Problem | None:
        wanted = set(codes)
        causes = [problem for problem in self.problems if problem.code in wanted]
        return max(causes, key=lambda problem: problem.count, default=None)

    def too_many_bad_rows(self) -> tuple[int, int] | None:
        """How many rows are bad and among how many, when it is too many. A narrow filter hides no fault."""
        rows = self.counts.read - self.blank_rows
        selected = (self.bad_rows - self.unsplit_rows, rows - self.skipped_rows - self.unsplit_rows)
        for bad, among in ((self.bad_rows, rows), selected):
            if bad > min(max(among * MAX_BAD_SHARE, ALWAYS_TOLERATED_ROWS), among / 2):
                return bad, among
        return None

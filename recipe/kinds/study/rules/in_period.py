"""What the columns that have a period share."""

from abc import abstractmethod
from dataclasses import dataclass

from recipe.kinds.study.answers import Limits
from recipe.kinds.study.cells import Cells, Rule
from recipe.kinds.study.fields import DATE
from recipe.kinds.study.period import Period
from recipe.kinds.study.terms import made_of


@dataclass(frozen=True)
class InPeriod(Rule):
    """A patient who lacks a date that the period is counted from has an empty cell."""

    period: Period

    @property
    def inputs(self) -> tuple[str, ...]:
        return made_of(self.period.limits, DATE, "").inputs

    @abstractmethod
    def query_in_period(self, cells: Cells) -> str:
        """A row for each of `periods`, which has the columns of `Period.columns`."""

    def query(self, cells: Cells) -> str:
        absent = made_of(self.period.limits, DATE, "").absent
        query = _PERIODS.format(
            columns=self.period.columns(),
            is_unknown=" OR ".join(["false", *(f"{limit.sql} IS NULL" for limit in self.period.limits)]),
            absent=absent,
            why_empty=cells.why_empty(absent, self.inputs),
            joined=cells.joined(self.inputs),
        )
        cells.work.db.execute(query)
        return f"({self.query_in_period(cells)}) UNION ALL BY NAME ({_WITHOUT_PERIOD})"

    def limits(self, cells: Cells, first_day: str, last_day: str) -> Limits:
        """For a used recipe. The two days are columns of `periods`, or NULL."""
        days = f"{first_day} AS first_day, {last_day} AS last_day"
        return Limits(
            days + self.period.name, f"SELECT person_id, {days}, written_by FROM {cells.work.catalog}.periods"
        )


_PERIODS = """
CREATE OR REPLACE TABLE all_periods AS
SELECT person_id, {columns}, {absent} AS absent, if({is_unknown}, {why_empty}, NULL) AS missing FROM {joined};
CREATE OR REPLACE VIEW periods AS SELECT * EXCLUDE (absent, missing) FROM all_periods WHERE missing IS NULL"""

_WITHOUT_PERIOD = "SELECT person_id, absent, missing FROM all_periods WHERE missing IS NOT NULL"

"""Kaplan-Meier curves of one time to an event, for all the patients and for each group."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from recipe.evaluation.survival import Counts, LogRank, Survival, kaplan_meier, log_rank
from recipe.kinds.study.fields import Field
from recipe.kinds.study.summary.groups import ALL, MISSING, split

CURVES = pa.schema(
    {
        "column": pa.string(),
        "by": pa.string(),
        "group": pa.string(),
        "time": pa.float64(),
        "at_risk": pa.int64(),
        "events": pa.int64(),
        "censored": pa.int64(),
        "survival": pa.float64(),
        "low": pa.float64(),
        "high": pa.float64(),
    }
)


@dataclass(frozen=True)
class Curve:
    group: str
    counts: Counts
    survival: Survival

    @property
    def is_of_missing(self) -> bool:
        return self.group == MISSING


@dataclass(frozen=True)
class Curves:
    time: Field
    by: Field | None
    overall: Curve
    groups: list[Curve]
    log_rank: LogRank | None  # between the groups whose value is known
    left_out: int = 0  # patients whose time is missing or negative
    why_no_groups: str = ""

    @classmethod
    def of_counts(
        cls,
        time: Field,
        by: Field | None,
        overall: Counts,
        groups: Mapping[str, Counts],
        left_out: int = 0,
        why_no_groups: str = "",
    ) -> "Curves":
        curves = [Curve(name, counts, kaplan_meier(counts)) for name, counts in groups.items() if counts.patients]
        test = log_rank([curve.counts for curve in curves if not curve.is_of_missing])
        return cls(time, by, Curve(ALL, overall, kaplan_meier(overall)), curves, test, left_out, why_no_groups)

    def rows(self) -> pa.Table:
        """One row for each curve and each time at which a patient leaves it."""
        return pa.concat_tables(self._rows_of(curve) for curve in [self.overall, *self.groups])

    def _rows_of(self, curve: Curve) -> pa.Table:
        counts = curve.counts
        names = {"column": self.time.name, "by": self.by.name if self.by else None, "group": curve.group}
        columns = {key: pa.repeat(pa.scalar(name, pa.string()), len(counts.times)) for key, name in names.items()}
        columns |= {
            "time": counts.times,
            "at_risk": counts.at_risk(counts.times),
            "events": counts.events,
            "censored": counts.censored,
            "survival": curve.survival.share,
            "low": curve.survival.low,
            "high": curve.survival.high,
        }
        return pa.table(columns, schema=CURVES)


def survival_curves(table: pa.Table, time: Field, by: Field | None) -> Curves:
    needed = {time.name, time.event, by.name if by else None}
    groups = split(table.select([name for name in table.column_names if name in needed]), by)
    overall = count_times(table, time)
    return Curves.of_counts(
        time,
        by,
        overall,
        {name: count_times(group, time) for name, group in groups.tables.items()},
        left_out=len(table) - overall.patients,
        why_no_groups=groups.why_none,
    )


def count_times(table: pa.Table, time: Field) -> Counts:
    """Of the patients whose time and outcome are known. A negative time is no follow-up."""
    times = table[time.name].cast(pa.float64())
    observed = table[time.event]
    is_followed = pc.and_(pc.greater_equal(times, 0), observed.is_valid())
    return Counts.of_patients(times.filter(is_followed).to_numpy(), observed.filter(is_followed).to_numpy())

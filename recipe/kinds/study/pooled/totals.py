"""From the sites' rounded totals to the attrition chart, Table 1 and the curves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recipe.core.small_counts import ROUNDED_TO, SMALLEST_SHARED, shown
from recipe.evaluation.survival import Counts, LogRank, compare_events
from recipe.kinds.study.fields import DATE, WHOLE_NUMBER, Field
from recipe.kinds.study.summary.curves import Curves
from recipe.kinds.study.summary.groups import ALL, MISSING
from recipe.kinds.study.tallies import ATTRITION, Layout, Subject, Tally, group_labels
from recipe.learn.team import Team

Row = dict[str, str | None]


@dataclass(frozen=True)
class Totals:
    layout: Layout
    own: dict[Subject, Tally]  # this party's, exact
    tallies: dict[Subject, Tally]  # the team's, rounded

    @classmethod
    def of(cls, layout: Layout, own: dict[Subject, Tally], team: Team) -> Self:
        """Each total is rounded by itself, so no subtraction gives a small count back."""
        summed = team.add_rounded("counts", np.concatenate([tally.counts for tally in own.values()]))
        parts = np.split(summed, np.cumsum([len(tally.counts) for tally in own.values()])[:-1])
        tallies = {subject: Tally(own[subject].labels, part) for subject, part in zip(own, parts, strict=True)}
        return cls(layout, own, tallies)

    def attrition(self) -> list[Row]:
        return [
            {"step": step, **{key: shown(int(self.tallies[Subject(key)].counts[place])) for key in ATTRITION}}
            for place, step in enumerate(self.layout.steps)
        ]

    def table_one(self) -> list[Row]:
        """A row for each figure, and a column for each group that has ten patients."""
        by = self.layout.groups[0]
        name = by.name if by else ""
        groups = [ALL, *self._large_groups(by)]
        rows: dict[tuple[str, str], Row] = {}
        for group in groups:
            figures: list[tuple[str, str, str | None]] = [("", "patients", shown(self._size(name, group)))]
            for field in self.layout.described:
                figures += [(field.name, *figure) for figure in self._describe(field, name, group)]
            for column, figure, value in figures:
                rows.setdefault((column, figure), {"column": column, "figure": figure, **dict.fromkeys(groups)})
                rows[column, figure][group] = value
        return list(rows.values())

    def curves(self, team: Team) -> list[Curves]:
        return [self._curves(time, by, team) for time in self.layout.times for by in self.layout.groups]

    def _size(self, by: str, group: str) -> int:
        return int(self.tallies[Subject("group", "", by, group)].counts[0])

    def _large_groups(self, by: Field | None) -> list[str]:
        return [group for group in group_labels(by) if by and self._size(by.name, group) >= SMALLEST_SHARED]

    def _describe(self, field: Field, by: str, group: str) -> Iterator[tuple[str, str | None]]:
        def tally(counted: str, group: str = group) -> Tally | None:
            return self.tallies.get(Subject(counted, field.name, by, group))

        if values := tally("value"):
            overall = tally("value", ALL) or values
            for value, count, in_all in zip(values.labels, values.counts.tolist(), overall.counts, strict=True):
                if in_all or len(values.counts) <= SMALLEST_SHARED:
                    yield str(value), shown(count)
        elif numbers := tally("up to"):
            for figure, share in (("q1", 0.25), ("median", 0.5), ("q3", 0.75)):
                yield figure, _quantile(numbers, share, field)
        elif events := tally("events up to"):
            yield "events", shown(int(events.counts[-1]))
        if missing := tally("missing"):
            yield "missing", shown(int(missing.counts[0]))

    def _curves(self, time: Field, by: Field | None, team: Team) -> Curves:
        name = by.name if by else ""
        counts = {group: _leaving(self.tallies, time, name, group) for group in [ALL, *self._large_groups(by)]}
        overall = _while_many_are_left(counts.pop(ALL))
        groups = {group: own for group, own in counts.items() if own.patients >= SMALLEST_SHARED}
        why = f"{name} is no category with listed values, so it splits nothing." if by and not group_labels(by) else ""
        cut = {group: _while_many_are_left(own) for group, own in groups.items()}
        compared = {group: own for group, own in groups.items() if group != MISSING}
        return replace(
            Curves.of_counts(time, by, overall, cut, 0, why), log_rank=self._log_rank(time, name, compared, team)
        )

    def _log_rank(self, time: Field, by: str, groups: dict[str, Counts], team: Team) -> LogRank | None:
        """Rounded events would blur it. So each site sets its exact ones against the rounded numbers at risk."""
        if len(groups) < 2 or sum(counts.events.sum() for counts in groups.values()) < SMALLEST_SHARED:
            return None
        at_risk = np.array([counts.at_risk(counts.times) for counts in groups.values()])
        own_events = np.array([_leaving(self.own, time, by, group).events for group in groups])
        is_followed = at_risk.sum(axis=0) > 0
        at_risk, own_events = at_risk[:, is_followed], own_events[:, is_followed]
        own_excess = own_events.sum(axis=1) - (at_risk / at_risk.sum(axis=0)) @ own_events.sum(axis=0)
        in_fifths = np.rint(own_excess * ROUNDED_TO).astype(np.int64)
        excess = team.add_rounded(f"{time.name}/{by}/excess", in_fifths) / ROUNDED_TO
        events = np.sum([counts.events for counts in groups.values()], axis=0)[is_followed]
        return compare_events(at_risk, events, excess)


def _leaving(tallies: dict[Subject, Tally], time: Field, by: str, group: str) -> Counts:
    events, censored = (
        tallies[Subject(counted, time.name, by, group)] for counted in ("events up to", "censored up to")
    )
    return Counts(np.asarray(events.labels), np.diff(events.counts, prepend=0), np.diff(censored.counts, prepend=0))


def _while_many_are_left(counts: Counts) -> Counts:
    """The curve ends where under ten are at risk. It keeps only the times at which some leave."""
    size = int((counts.at_risk(counts.times) >= SMALLEST_SHARED).sum())
    events, censored = counts.events[:size], counts.censored[:size].copy()
    censored[-1:] += counts.patients - events.sum() - censored.sum()
    is_kept = events + censored > 0
    return Counts(counts.times[:size][is_kept], events[is_kept], censored[is_kept])


def _quantile(tally: Tally, share: float, field: Field) -> str | None:
    """Inside its bin, the values are taken to be spread evenly. A date gives its year."""
    limits, counts = np.asarray(tally.labels), tally.counts
    if counts[-1] < SMALLEST_SHARED:
        return None
    wanted = share * counts[-1]
    place = min(int(np.searchsorted(counts, wanted)), len(limits) - 2)
    is_one_value = field.type == DATE or (field.type == WHOLE_NUMBER and abs(limits[place]) <= 10) or not limits[place]
    if is_one_value or not place:
        return f"{limits[place]:g}"
    return f"{float(f'{np.interp(wanted, counts[place - 1 : place + 1], limits[place - 1 : place + 1]):.3g}'):g}"

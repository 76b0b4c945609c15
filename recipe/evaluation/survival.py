"""Kaplan-Meier curves and the log-rank test. They need only counts for each time, which several sites can add up."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]
Integers = NDArray[np.int64]

_Z = NormalDist().inv_cdf(0.975)
_ROUNDING = 1e-9  # a product of fractions that makes one half is seldom exactly 0.5


@dataclass(frozen=True)
class Counts:
    """How many patients had the event, and how many were censored, at each of some increasing times."""

    times: Numbers
    events: Integers
    censored: Integers

    @classmethod
    def of_patients(cls, times: Numbers, observed: NDArray[np.bool_]) -> "Counts":
        distinct, leaving = np.unique(times, return_counts=True)
        events = np.bincount(np.searchsorted(distinct, np.sort(times[observed])), minlength=len(distinct))
        return cls(distinct, events, leaving - events)

    @property
    def patients(self) -> int:
        return int(self.events.sum() + self.censored.sum())

    def at_risk(self, times: ArrayLike) -> Integers:
        """The patients who are followed until each of these times, those who leave on it included."""
        gone = np.concatenate([[0], np.cumsum(self.events + self.censored)])
        return np.asarray(self.patients - gone[np.searchsorted(self.times, np.asarray(times))], dtype=np.int64)


class Median(NamedTuple):
    """With its 95% interval. A figure is None if the curve does not fall that far."""

    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Survival:
    """The share without the event just after each time, and its 95% interval."""

    times: Numbers
    share: Numbers
    low: Numbers
    high: Numbers

    def median(self) -> Median:
        """With Brookmeyer and Crowley's interval: the times at which the band holds one half."""
        reached = self._first(self.share <= 0.5 + _ROUNDING)
        passed = self._first(self.share < 0.5 - _ROUNDING)
        if reached is not None and passed is not None:
            reached = (reached + passed) / 2  # the middle of a stretch at one half, as in any median
        highest_to_come = np.maximum.accumulate(self.high[::-1])[::-1]
        return Median(reached, low=self._first(self.low <= 0.5), high=self._first(highest_to_come < 0.5))

    def _first(self, holds: NDArray[np.bool_]) -> float | None:
        return float(self.times[holds.argmax()]) if holds.any() else None


class LogRank(NamedTuple):
    chi_square: float
    freedom: int
    p_value: float


def kaplan_meier(counts: Counts) -> Survival:
    """With Greenwood's interval on the log-log scale. It has no width where the curve is at 1 or at 0.

    >>> counts = Counts.of_patients(np.array([1.0, 2.0, 3.0, 4.0]), np.array([True, False, True, False]))
    >>> kaplan_meier(counts).share
    array([0.75 , 0.75 , 0.375, 0.375])
    """
    at_risk = counts.at_risk(counts.times).clip(min=1).astype(float)  # the last bins of a sum may be empty
    share = np.cumprod(1 - counts.events / at_risk)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance_of_log = np.cumsum(counts.events / (at_risk * (at_risk - counts.events)))
        spread = np.exp(_Z * np.sqrt(variance_of_log) / -np.log(share))
    spread[(share == 0) | (share == 1)] = 1
    return Survival(counts.times, share, low=share**spread, high=share ** (1 / spread))


def median_follow_up(counts: Counts) -> float | None:
    """By the reverse Kaplan-Meier method, so that early events do not make the follow-up look short."""
    reverse = Counts(counts.times, events=counts.censored, censored=counts.events)
    return kaplan_meier(reverse).median().value


def log_rank(groups: Sequence[Counts]) -> LogRank | None:
    """Whether the groups have the same curve. There is no test unless an event finds two of them at risk."""
    if len(groups) < 2:
        return None
    event_times = np.concatenate([group.times[group.events > 0] for group in groups])
    times, places = np.unique(event_times, return_inverse=True)
    events = np.bincount(places, np.concatenate([group.events[group.events > 0] for group in groups]))
    at_risk = np.array([group.at_risk(times) for group in groups])
    excess = np.array([group.events.sum() for group in groups]) - (at_risk / at_risk.sum(axis=0)) @ events
    return compare_events(at_risk, events, excess)


def compare_events(at_risk: Integers, events: NDArray[Any], excess: Numbers) -> LogRank | None:
    """From those at risk by group and time, all the events by time, and each group's events over those expected."""
    from scipy.stats import chi2

    all_at_risk = at_risk.sum(axis=0)
    shares = at_risk / all_at_risk
    weighted = shares * (events * (all_at_risk - events) / (all_at_risk - 1).clip(min=1))
    covariance = np.diag(weighted.sum(axis=1)) - weighted @ shares.T

    # A group that left before any event says nothing, and one of the others follows from the rest.
    compared = np.flatnonzero(weighted.any(axis=1))[1:]
    if not len(compared):
        return None
    chi_square = float(excess[compared] @ np.linalg.solve(covariance[np.ix_(compared, compared)], excess[compared]))
    return LogRank(chi_square, len(compared), float(chi2.sf(chi_square, len(compared))))

"""SVG paths for survival curves. Steps that fall on one pixel are drawn as one, so any cohort gives a small plot."""

from dataclasses import dataclass

import numpy as np

from recipe.evaluation.survival import Counts, Numbers, Survival
from recipe.report.plots import Axis, x_axis

_LEFT, _RIGHT, _TOP, _BOTTOM = 130, 680, 12, 292
_BETWEEN_MARKS = 4  # pixels


@dataclass(frozen=True)
class SurvivalPlot:
    x: Axis
    y: Axis

    @classmethod
    def over(cls, survival: Survival) -> "SurvivalPlot":
        longest = float(survival.times[-1])
        ticks = x_axis(longest).ticks
        last = max(longest, ticks[1])
        x = Axis(0, last, [tick for tick in ticks if tick <= last], _LEFT, _RIGHT)
        return cls(x, Axis(0, 1, [0, 0.25, 0.5, 0.75, 1], _BOTTOM, _TOP))

    def line(self, survival: Survival) -> str:
        return "M" + " ".join(self._corners(survival.times, survival.share))

    def band(self, survival: Survival) -> str:
        above = self._corners(survival.times, survival.high)
        below = self._corners(survival.times, survival.low)
        return "M" + " ".join(above + below[::-1]) + "Z"

    def censor_marks(self, counts: Counts, survival: Survival) -> str:
        places = np.flatnonzero(counts.censored)
        places = places[self._last_in_each(survival.times[places], _BETWEEN_MARKS)]
        return "".join(f"M{self._point(survival.times[place], survival.share[place])}m0-4v8" for place in places)

    def _corners(self, times: Numbers, shares: Numbers) -> list[str]:
        corners = [self._point(0, 1)]
        level = 1.0
        for place in self._last_in_each(times, pixels=1):
            if self.y(shares[place]) != self.y(level):
                corners += [self._point(times[place], level), self._point(times[place], shares[place])]
                level = shares[place]
        return [*corners, self._point(times[-1], level)]

    def _last_in_each(self, times: Numbers, pixels: int) -> list[int]:
        """The places of the times that are the last in their stretch of so many pixels."""
        stretches = np.floor(times / self.x.high * (_RIGHT - _LEFT) / pixels)
        return [int(place) for place in np.flatnonzero(np.diff(stretches, append=np.inf))]

    def _point(self, time: float, share: float) -> str:
        return f"{self.x(time):g},{self.y(share):g}"

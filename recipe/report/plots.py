"""Coordinates for the report's small SVG plots. A plotting library would cost more than a whole prediction."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 46, 290, 10, 150


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[float]
    first_pixel: int
    last_pixel: int

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.first_pixel + share * (self.last_pixel - self.first_pixel), 1)


def x_axis(highest: float) -> Axis:
    ticks = _round_ticks(highest)
    return Axis(0, ticks[-1], ticks, LEFT, RIGHT)


def y_axis(highest: float) -> Axis:
    ticks = _round_ticks(highest)
    return Axis(0, ticks[-1], ticks, BOTTOM, TOP)


def accuracy_axis(lowest: float) -> Axis:
    """Up to 100%, from a round figure that is no higher than `lowest`.

    >>> accuracy_axis(83).ticks
    [80.0, 85.0, 90.0, 95.0, 100.0]
    """
    ticks = [100 - tick for tick in reversed(_round_ticks(max(100 - lowest, 10)))]
    return Axis(ticks[0], 100, ticks, BOTTOM, TOP)


def centred_axis(reach: int) -> Axis:
    return Axis(-reach - 0.6, reach + 0.6, [-reach, -reach // 2 + 1, 0, reach // 2, reach], LEFT, RIGHT)


def axis_over(row: Mapping[str, float | None], figures: Collection[str]) -> Axis:
    """From 0 or below, over these figures of both groups in a row of a comparison."""
    values = [value for side in ("group", "other") for name in figures if (value := row[f"{side}_{name}"])]
    low, high = min([0, *values]), max([0, *values])
    step = _round_ticks(high - low)[1]
    ticks = [step * index for index in range(math.floor(low / step), max(math.ceil(high / step), 1) + 1)]
    return Axis(ticks[0], ticks[-1], ticks, LEFT, RIGHT)


def _round_ticks(highest: float) -> list[float]:
    """From 0 to at least `highest`, by 1, 2 or 5 times a power of ten."""
    highest = highest if highest > 0 else 1
    power = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest)
    return [step * index for index in range(math.ceil(highest / step - 1e-9) + 1)]

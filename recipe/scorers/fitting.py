"""The one way that these models are fitted. Only sums of losses and gradients are asked of the team."""

from collections.abc import Callable
from itertools import count

import numpy as np

from recipe.learn.team import Team
from recipe.scorers.arrays import Floats

_LOSS_UNIT = 64

Loss = Callable[[Floats], tuple[float, Floats]]
"""From the weights to a member's loss and its gradient, both summed over its examples."""


def minimise(
    loss: Loss,
    start: Floats,
    penalty: float | Floats,
    steps: int,
    team: Team,
    name: str,
    other_penalty: Loss | None = None,
) -> Floats:
    """The weights that make the team's loss least, with `penalty` times half the square of each, and any other."""
    from scipy import optimize  # late: it is slow to import, and prediction does not need it

    calls = count()

    def total(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(weights.astype(np.float32))
        summed = _add(gradient, value, team, f"{name}/{next(calls)}")
        if other_penalty:
            value, gradient = other_penalty(weights)
            summed = summed + np.append(gradient, value)
        return summed[-1] + (penalty * weights) @ weights / 2, summed[:-1] + penalty * weights

    options = {"maxiter": steps, "maxfun": 2 * steps, "maxcor": 6}
    result = optimize.minimize(total, start.astype(np.float64), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(result.x, np.float32)


def _add(gradient: Floats, loss: float, team: Team, name: str) -> Floats:
    """The gradient, then the loss. That is larger and needs more digits, so it goes in two parts."""
    wholes, rest = divmod(loss, _LOSS_UNIT)
    summed = team.add_roughly(name, np.append(gradient, [rest * _LOSS_UNIT, wholes]))
    summed[-2] = summed[-2] / _LOSS_UNIT + summed[-1] * _LOSS_UNIT
    return summed[:-1]


def surprise(probabilities: Floats, weights: Floats) -> float:
    """The cross-entropy, from the probability that each example gave to its right answer."""
    return float(-weights.astype(np.float64) @ np.log(probabilities + 1e-12))

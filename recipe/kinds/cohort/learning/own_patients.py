"""How a criterion that a team has learned does on one member's own patients. Nothing here is summed."""

from typing import NamedTuple

import numpy as np

from recipe.kinds.cohort.learning.last_layer import Judged, LastLayer
from recipe.scorers.arrays import Floats


class OwnPatients(NamedTuple):
    layer: LastLayer
    held_out: Judged  # each by the fold that did not learn from them
    applied: Judged  # each by the model as it is applied

    def score(self) -> dict[str, float] | None:
        """Its F1, if the member has a positive patient."""
        judged = self.held_out
        predicted = self.layer.says_met(judged)
        right, given, wanted = np.array([predicted & judged.met, predicted, judged.met]) @ judged.weights
        return {"patients": len(judged.met), "federated": round(2 * right / (given + wanted), 4)} if wanted else None

    def losses(self) -> tuple[Floats, Floats]:
        """Of patients that the weights have seen, and of the same when they have not."""
        signs = np.where(self.held_out.met, -1, 1)
        inside, outside = (np.logaddexp(0, signs * self.layer.scores(one)) for one in (self.applied, self.held_out))
        return inside, outside

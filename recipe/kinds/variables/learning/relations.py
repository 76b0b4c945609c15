"""What the other variables say of one, as T, N, M and the site do of the stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from recipe.kinds.variables.learning.targets import Target
from recipe.learn.team import Team
from recipe.scorers.arrays import Floats, Integers
from recipe.scorers.network import Network, Size

_DRAWS = 20
_SIZE = Size(hidden=32, penalty=3.0, steps=100)
_BELIEVED_WEIGHT = 0.5  # of a patient's believed values, beside their known ones


def class_inputs(target: Target) -> Floats:
    """A row of inputs for each class. A range also switches on those below it, so that a cut-off takes one weight."""
    inputs = np.eye(target.classes) if target.type == "category" else np.tri(target.classes)
    return inputs.astype(np.float32)


@dataclass
class Beliefs:
    """What is believed of each patient."""

    targets: Sequence[Target]  # the learned ones
    by_class: Sequence[Floats]  # for each of them
    by_rules: Floats  # the inputs for the other variables, which are all zero where the rules give no value

    def corrected(self, classes: Sequence[Integers]) -> "Beliefs":
        """With the known class, wherever it is not negative."""
        by_class = [
            np.where(known[:, None] >= 0, np.eye(believed.shape[1], dtype=np.float32)[known], believed)
            for known, believed in zip(classes, self.by_class, strict=True)
        ]
        return replace(self, by_class=by_class)

    def implied(self, relations: Sequence[Network]) -> Floats:
        """A variable's classes, averaged over values that are drawn for the others. The folds take turns."""
        turns = len(relations)
        by_relation = [relation.classify(self._drawn[turn::turns]) for turn, relation in enumerate(relations)]
        draws = [by_relation[draw % turns][draw // turns] for draw in range(_DRAWS)]
        return np.asarray(np.mean(draws, axis=0))

    @cached_property
    def inputs(self) -> Floats:
        blocks = [believed @ class_inputs(target) for target, believed in zip(self.targets, self.by_class, strict=True)]
        return np.hstack([*blocks, self.by_rules])

    @cached_property
    def _drawn(self) -> Floats:
        """The inputs, by draw and patient. Every patient has the same draws, so no answer depends on its batch."""
        random = np.random.default_rng(0)
        blocks = []
        for target, believed in zip(self.targets, self.by_class, strict=True):
            quantiles = (random.permutation(_DRAWS) + 0.5) / _DRAWS
            classes = (believed.cumsum(axis=1)[:, :-1] < quantiles[:, None, None]).sum(axis=2)
            blocks.append(class_inputs(target)[classes])
        return np.concatenate([*blocks, np.broadcast_to(self.by_rules, (_DRAWS, *self.by_rules.shape))], axis=2)


def fit_relation(number: int, known: Beliefs, believed: Beliefs, shares: Floats, team: Team, name: str) -> Network:
    """A learned variable's class from all the others.

    The registry's rows give the relation itself. The believed values add what helps when the others are unsure.
    """
    owners = np.repeat(np.arange(len(known.targets)), [target.classes for target in known.targets])
    is_other = np.append(owners != number, np.ones(known.by_rules.shape[1], bool))
    rows = shares.any(axis=1)
    inputs = np.vstack([known.inputs[rows], believed.inputs[rows]]) * is_other
    network = Network.fit_classes(inputs, np.vstack([shares[rows], shares[rows] * _BELIEVED_WEIGHT]), _SIZE, team, name)
    return replace(network, to_hidden=network.to_hidden * is_other[:, None], direct=network.direct * is_other[:, None])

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
_AS_KNOWN = Size(hidden=32, penalty=1.0, steps=150, sparsity=3.0)
_AS_BELIEVED = Size(hidden=32, penalty=2.0, steps=60, sparsity=2.0)


def class_inputs(target: Target) -> Floats:
    """A row of inputs for each class. A range also switches on those below it, so that a cut-off takes one weight."""
    inputs = np.eye(target.classes) if target.type == "category" else np.tri(target.classes)
    return inputs.astype(np.float32)


@dataclass(frozen=True)
class Relation:
    """A learned variable's class from all the others."""

    as_known: Network  # from the registry's rows, which show the relation itself
    as_believed: Network  # from what the notes give. T cannot lean on a stage there, so it learns to use the size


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

    def implied(self, relations: Sequence[Relation]) -> Floats:
        """By patient, the two opinions of a relation on each class. The folds share the draws, and are averaged."""
        turns = len(relations)
        as_known = [each.as_known.classify(self._drawn[turn::turns]) for turn, each in enumerate(relations)]
        as_believed = [each.as_believed.classify(self.inputs) for each in relations]
        return np.stack([np.concatenate(as_known).mean(axis=0), np.mean(as_believed, axis=0)], axis=1)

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


def fit_relation(number: int, known: Beliefs, believed: Beliefs, shares: Floats, team: Team, name: str) -> Relation:
    """For the learned variable of this `number`. `shares` has each patient's weight in the column of their class."""
    owners = np.repeat(np.arange(len(known.targets)), [target.classes for target in known.targets])
    is_other = np.append(owners != number, np.ones(known.by_rules.shape[1], bool))
    rows = shares.any(axis=1)

    def fit(beliefs: Beliefs, size: Size, part: str) -> Network:
        network = Network.fit_classes(beliefs.inputs[rows] * is_other, shares[rows], size, team, f"{name}/{part}")
        return network.only_from(is_other)

    return Relation(fit(known, _AS_KNOWN, "known"), fit(believed, _AS_BELIEVED, "believed"))

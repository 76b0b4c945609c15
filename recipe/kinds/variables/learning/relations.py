"""What the other variables say of one, as T, N, M and the site do of the stage."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from recipe.kinds.variables.learning.targets import Target
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers
from recipe.scorers.network import Network, Size
from recipe.scorers.word_model import Tuning, WordModel

_DRAWS = 20
_AS_KNOWN = Size(hidden=32, penalty=1.0, steps=150, sparsity=3.0)
_IN_CONTEXT = Tuning(penalty=1.0)
_MANY_CLASSES = 8  # a category with so many, as the site, changes what the findings mean
_UNLIKELY = 0.05


def class_inputs(target: Target) -> Floats:
    """A row of inputs for each class. A range also switches on those below it, so that a cut-off takes one weight."""
    inputs = np.eye(target.classes) if target.type == "category" else np.tri(target.classes)
    return inputs.astype(np.float32)


@dataclass(frozen=True)
class Relation:
    """A learned variable's class from all the others."""

    as_known: Network  # from the registry's rows, which show the relation itself
    in_context: WordModel  # from the rules' findings: 5 cm is T1 in a kidney, and T3 in a tongue


@dataclass
class Beliefs:
    """What is believed of each patient."""

    targets: Sequence[Target]  # the learned ones
    by_class: Sequence[Floats]  # for each of them
    by_rules: Floats  # the inputs for the other variables, which are all zero where the rules give no value

    def corrected(self, classes: Sequence[Integers]) -> Beliefs:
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
        in_context = [each.in_context.probabilities(self.findings_in_context) for each in relations]
        return np.stack([np.concatenate(as_known).mean(axis=0), np.mean(in_context, axis=0)], axis=1)

    @cached_property
    def inputs(self) -> Floats:
        blocks = [believed @ class_inputs(target) for target, believed in zip(self.targets, self.by_class, strict=True)]
        return np.hstack([*blocks, self.by_rules])

    @cached_property
    def contexts(self) -> list[int]:
        """The numbers of the variables in whose light the findings are read."""
        targets = enumerate(self.targets)
        return [number for number, target in targets if target.type == "category" and target.classes >= _MANY_CLASSES]

    @cached_property
    def findings_in_context(self) -> scipy.sparse.csc_array:
        """The findings, then a copy of them for each class of each context, weighed by the belief in that class."""
        always = np.ones((len(self.by_rules), 1), np.float32)
        contexts = np.hstack([always / 2, *(self.by_class[number] for number in self.contexts)])
        findings = scipy.sparse.csr_array(np.hstack([always, self.by_rules]))
        patients, classes = np.nonzero(contexts > _UNLIKELY)
        pairs, columns = findings[patients].tocoo().coords
        places = patients[pairs], classes[pairs] * findings.shape[1] + columns
        shape = len(always), contexts.shape[1] * findings.shape[1]
        return scipy.sparse.csc_array((contexts[patients, classes][pairs], places), shape)

    def is_own_context(self, number: int) -> Flags:
        """By column of `findings_in_context`."""
        sizes = [1, *(self.targets[context].classes for context in self.contexts)]
        return np.repeat([False, *np.equal(self.contexts, number)], np.multiply(sizes, 1 + self.by_rules.shape[1]))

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
    network = Network.fit_classes(known.inputs[rows] * is_other, shares[rows], _AS_KNOWN, team, f"{name}/known")
    findings = believed.findings_in_context.multiply(~believed.is_own_context(number)).tocsr()[rows]
    findings.eliminate_zeros()
    in_context = WordModel.fit(findings, shares[rows], team, f"{name}/in context", _IN_CONTEXT)
    return Relation(network.only_from(is_other), in_context)

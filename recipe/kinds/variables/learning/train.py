"""Fits each model once a fold, on what the models before it said of patients whom they had not seen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from recipe.kinds.variables.learning.candidates import Candidates, list_candidates
from recipe.kinds.variables.learning.inputs import Inputs
from recipe.kinds.variables.learning.model import FOLDS, Judgement, Readers, VariableModel, beliefs_of, with_implied
from recipe.kinds.variables.learning.relations import fit_relation
from recipe.kinds.variables.learning.targets import OTHER
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers
from recipe.scorers.mention_model import Bags, MentionModel
from recipe.scorers.network import Choices, Network, Size
from recipe.scorers.word_model import WordModel

_CHOOSER = Size(hidden=8, penalty=5.0, steps=60, sparsity=1.0)
_RULES_WEIGHT = 0.5
_RULES_AGREEMENT = 0.8
_FEWEST_TO_JUDGE_RULES = 10
ROUNDS = 2  # after the first, in which each variable is read alone


class Labels(NamedTuple):
    """Of one variable, by patient."""

    codes: Integers
    classes: Integers  # -1 where there is no label
    weights: Floats  # 0 there
    is_judged: Flags  # whether the label may set a threshold
    is_asked: Flags  # a patient who is asked and has no label has no value

    def shares(self, classes: int) -> Floats:
        """Each patient's weight, in the column of their class."""
        return np.eye(classes, dtype=np.float32)[self.classes] * self.weights[:, None].astype(np.float32)

    def outside(self, fold: int, folds: Integers) -> "Labels":
        return self._replace(weights=self.weights * (folds != fold))

    def with_rules(self, inputs: Inputs, team: Team) -> "Labels":
        """The value of good rules stands in for a missing label. It suits only the models that are not shown it."""
        codes = inputs.read_verdicts
        is_compared = (self.weights > 0) & (codes != OTHER)
        counts = is_compared.sum(), (codes == self.codes)[is_compared].sum()
        compared, agreeing = team.add(f"{inputs.values.target.name}/rules agree", counts)
        are_good = compared < _FEWEST_TO_JUDGE_RULES or agreeing > _RULES_AGREEMENT * compared
        stands_in = (self.weights == 0) & (codes != OTHER) & are_good
        return self._replace(
            codes=np.where(stands_in, codes, self.codes),
            classes=np.where(stands_in, inputs.values.classes()[codes], self.classes),
            weights=np.where(stands_in, _RULES_WEIGHT, self.weights),
        )


def train(
    gathered: Sequence[Inputs],
    labels: Sequence[Labels],
    by_rules: Floats,
    folds: Integers,
    team: Team,
    after_step: Callable[[], None],
) -> tuple[list[VariableModel], list[Judgement]]:
    """The models, and what each fold's say of its own patients."""
    trainings = [_Training(inputs, known, folds, team) for inputs, known in zip(gathered, labels, strict=True)]
    for training in trainings:
        training.read()
        after_step()
    has_context = len(trainings) > 1 or by_rules.size > 0
    for round_ in range(ROUNDS if has_context else 0):
        believed = beliefs_of([training.judgement for training in trainings], by_rules)
        known = believed.corrected([of_variable.classes for of_variable in labels])
        for number, training in enumerate(trainings):
            for fold in range(FOLDS if round_ == 0 else 0):
                shares = training.filled.outside(fold, folds).shares(training.target.classes)
                relation = fit_relation(number, known, believed, shares, team, training.name("relation", fold))
                training.model.relations.append(relation)
            training.reconsider([believed.implied([relation]) for relation in training.model.relations])
            after_step()
    return [training.model for training in trainings], [training.judgement for training in trainings]


class _Training:
    """Of one variable."""

    judgement: Judgement

    def __init__(self, inputs: Inputs, labels: Labels, folds: Integers, team: Team) -> None:
        self.target = inputs.values.target
        self.labels = labels
        self.filled = labels.with_rules(inputs, team)
        self.model = VariableModel([], [], [])
        self._inputs = inputs
        self._folds = folds
        self._team = team

    def name(self, part: str, fold: int) -> str:
        return f"{self.target.name}/{part}/{fold}"

    def read(self) -> None:
        inputs = self._inputs
        readers = [self._fit_readers(fold) for fold in range(FOLDS)]
        self.model.readers.extend(readers)
        by_words = _held_out([each.words.probabilities(inputs.words) for each in readers], self._folds)
        recorded = _held_out([each.recorded.probabilities(inputs.words)[:, 1] for each in readers], self._folds)
        odds = _held_out([each.mentions.odds(inputs.offers.features) for each in readers], self._folds[inputs.owners])
        candidates = list_candidates(inputs, by_words, odds)
        self.judgement = Judgement(inputs, candidates, self._choose(candidates, candidates.inputs), recorded)

    def reconsider(self, implied_by_fold: Sequence[Floats]) -> None:
        candidates = self.judgement.candidates
        inputs = with_implied(candidates, _held_out(implied_by_fold, self._folds))
        self.judgement = self.judgement._replace(probabilities=self._choose(candidates, inputs))

    def _fit_readers(self, fold: int) -> Readers:
        inputs = self._inputs
        labels = self.labels.outside(fold, self._folds)
        is_taught = labels.weights > 0
        shares = self.filled.outside(fold, self._folds).shares(self.target.classes)
        has_class = shares.any(axis=1)
        words = inputs.words.tocsr()

        offers = np.flatnonzero(is_taught[inputs.owners])
        bags = Bags(
            features=inputs.offers.features[offers],
            owners=inputs.owners[offers],
            agrees=inputs.offers.codes[offers] == labels.codes[inputs.owners[offers]],
            chances=inputs.values.patients()[labels.codes] / sum(self.target.class_sizes),
            weights=labels.weights,
        )
        is_outside = (self._folds != fold) & labels.is_asked
        is_recorded = np.eye(2, dtype=np.float32)[is_taught[is_outside].astype(int)]
        return Readers(
            words=WordModel.fit(words[has_class], shares[has_class], self._team, self.name("words", fold)),
            mentions=MentionModel.fit(bags, self._team, self.name("mentions", fold)),
            recorded=WordModel.fit(words[is_outside], is_recorded, self._team, self.name("recorded", fold)),
        )

    def _choose(self, candidates: Candidates, inputs: Floats) -> Floats:
        """Adds a round of choosers, and gives each candidate's probability."""
        is_right = candidates.are_right(self.labels.codes)
        usual = np.zeros(inputs.shape[1])
        usual[: len(candidates.usual_weights)] = candidates.usual_weights
        part = f"chooser {len(self.model.choosers)}"
        choosers = []
        for fold in range(FOLDS):
            weights = self.labels.outside(fold, self._folds).weights
            rows = weights[candidates.owners] > 0
            choices = Choices(inputs[rows], candidates.owners[rows], is_right[rows], weights)
            choosers.append(Network.fit_choice(choices, usual, _CHOOSER, self._team, self.name(part, fold)))
        self.model.choosers.append(choosers)
        by_fold = [chooser.choose(inputs, candidates.owners) for chooser in choosers]
        return _held_out(by_fold, self._folds[candidates.owners])


def _held_out(by_fold: Sequence[Floats], folds: Integers) -> Floats:
    """Each row from the model of its own fold."""
    return np.stack(by_fold)[folds, np.arange(len(folds))]

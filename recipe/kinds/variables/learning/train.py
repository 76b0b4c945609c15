"""Fits each model once a fold, on what the models before it said of patients whom they had not seen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from recipe.kinds.variables.learning.candidates import list_candidates
from recipe.kinds.variables.learning.inputs import Inputs
from recipe.kinds.variables.learning.model import FOLDS, Judgement, Readers, VariableModel, beliefs_of, with_implied
from recipe.kinds.variables.learning.relations import Beliefs, Relation, fit_relation
from recipe.kinds.variables.learning.targets import OTHER
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers
from recipe.scorers.mention_model import Bags, MentionModel, shared_features
from recipe.scorers.network import Choices, Network, Size
from recipe.scorers.word_model import Tuning, WordModel

T = TypeVar("T")

_CHOOSER = Size(hidden=8, penalty=5.0, steps=60, sparsity=1.0)
_RULES_WEIGHT = 0.5
_RULES_AGREEMENT = 0.8
_FEWEST_TO_JUDGE_RULES = 10
ROUNDS = 2  # after the first, in which each variable is read alone
STEPS = ROUNDS + 3  # for each variable: its readers, its relations, and each round of choosers


class _Restraint(NamedTuple):
    """How closely the readers may fit their patients."""

    words: Tuning
    mentions: float  # a penalty


_AT_HOME = _Restraint(Tuning(), 2.0)
# A model that leaves the site gives up a little accuracy, so as to show less of who it learned from.
_SHARED = _Restraint(Tuning(penalty=100.0, by_chance=3.0), 4.0)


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
    readers = _by_fold(team, [training.fit_readers for training in trainings], after_step)
    _choose(team, trainings, [training.read(own) for training, own in zip(trainings, readers, strict=True)], after_step)
    has_context = len(trainings) > 1 or by_rules.size > 0
    for round_ in range(ROUNDS if has_context else 0):
        believed = beliefs_of([training.judgement for training in trainings], by_rules)
        if round_ == 0:
            known = believed.corrected([of_variable.classes for of_variable in labels])
            fits = [partial(one.fit_relation, number, known, believed) for number, one in enumerate(trainings)]
            for training, relations in zip(trainings, _by_fold(team, fits, after_step), strict=True):
                training.model.relations.extend(relations)
        _choose(team, trainings, [training.informed(believed) for training in trainings], after_step)
    return [training.model for training in trainings], [training.judgement for training in trainings]


def _by_fold(team: Team, fits: Sequence[Callable[[int, Team], T]], after_step: Callable[[], None]) -> list[list[T]]:
    """For each variable, its model of each fold."""

    def fit_one(fit: Callable[[int, Team], T], fold: int, team: Team) -> T:
        model = fit(fold, team)
        if fold == FOLDS - 1:
            after_step()
        return model

    models = team.together([partial(fit_one, fit, fold) for fit in fits for fold in range(FOLDS)])
    return [models[start : start + FOLDS] for start in range(0, len(models), FOLDS)]


def _choose(team: Team, trainings: Sequence["_Training"], inputs: list[Floats], after_step: Callable[[], None]) -> None:
    """Adds a round of choosers, over these inputs of each variable's candidates."""
    fits = [partial(training.fit_chooser, own) for training, own in zip(trainings, inputs, strict=True)]
    for training, own, choosers in zip(trainings, inputs, _by_fold(team, fits, after_step), strict=True):
        training.choose(choosers, own)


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
        self._words = inputs.words.tocsr()
        self._features = shared_features(inputs.offers.features, inputs.owners, team, f"{self.target.name}/features")

    def name(self, part: str, fold: int) -> str:
        return f"{self.target.name}/{part}/{fold}"

    def read(self, readers: list[Readers]) -> Floats:
        """Lists the candidates, and gives their inputs."""
        inputs = self._inputs
        self.model.readers.extend(readers)
        by_words = _held_out([each.words.probabilities(inputs.words) for each in readers], self._folds)
        recorded = _held_out([each.recorded.probabilities(inputs.words)[:, 1] for each in readers], self._folds)
        odds = _held_out([each.mentions.odds(inputs.offers.features) for each in readers], self._folds[inputs.owners])
        candidates = list_candidates(inputs, by_words, odds)
        self.judgement = Judgement(inputs, candidates, np.zeros(len(candidates.codes)), recorded)
        return candidates.inputs

    def informed(self, believed: Beliefs) -> Floats:
        """The candidates' inputs, with what the other variables imply."""
        implied = [believed.implied([relation]) for relation in self.model.relations]
        return with_implied(self.judgement.candidates, _held_out(implied, self._folds))

    def fit_relation(self, number: int, known: Beliefs, believed: Beliefs, fold: int, team: Team) -> Relation:
        shares = self.filled.outside(fold, self._folds).shares(self.target.classes)
        return fit_relation(number, known, believed, shares, team, self.name("relation", fold))

    def fit_readers(self, fold: int, team: Team) -> Readers:
        inputs = self._inputs
        labels = self.labels.outside(fold, self._folds)
        is_taught = labels.weights > 0
        shares = self.filled.outside(fold, self._folds).shares(self.target.classes)
        has_class = shares.any(axis=1)
        words = self._words
        restraint = _SHARED if team.shares_model else _AT_HOME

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
            words=WordModel.fit(words[has_class], shares[has_class], team, self.name("words", fold), restraint.words),
            mentions=MentionModel.fit(bags, self._features, team, self.name("mentions", fold), restraint.mentions),
            recorded=WordModel.fit(words[is_outside], is_recorded, team, self.name("recorded", fold), restraint.words),
        )

    def fit_chooser(self, inputs: Floats, fold: int, team: Team) -> Network:
        candidates = self.judgement.candidates
        usual = np.zeros(inputs.shape[1])
        usual[: len(candidates.usual_weights)] = candidates.usual_weights
        weights = self.labels.outside(fold, self._folds).weights
        rows = weights[candidates.owners] > 0
        choices = Choices(inputs[rows], candidates.owners[rows], candidates.are_right(self.labels.codes)[rows], weights)
        name = self.name(f"chooser {len(self.model.choosers)}", fold)
        return Network.fit_choice(choices, usual, _CHOOSER, team, name)

    def choose(self, choosers: list[Network], inputs: Floats) -> None:
        self.model.choosers.append(choosers)
        owners = self.judgement.candidates.owners
        probabilities = _held_out([chooser.choose(inputs, owners) for chooser in choosers], self._folds[owners])
        self.judgement = self.judgement._replace(probabilities=probabilities)


def _held_out(by_fold: Sequence[Floats], folds: Integers) -> Floats:
    """Each row from the model of its own fold."""
    return np.stack(by_fold)[folds, np.arange(len(folds))]

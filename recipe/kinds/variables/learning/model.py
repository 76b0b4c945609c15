"""The model of a recipe's learned variables, and how it comes to each candidate's probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from recipe.kinds.variables.learning.candidates import Candidates, list_candidates, log_input
from recipe.kinds.variables.learning.inputs import Inputs, read_for_any, read_verdicts
from recipe.kinds.variables.learning.records import ALL_FOLDS, Records
from recipe.kinds.variables.learning.relations import Beliefs, Relation, class_inputs
from recipe.kinds.variables.learning.targets import OTHER, Target, Values
from recipe.scorers.arrays import Floats
from recipe.scorers.mention_model import MentionModel
from recipe.scorers.network import Network
from recipe.scorers.relevance import Relevance
from recipe.scorers.vocabulary import Vocabulary
from recipe.scorers.word_model import WordModel

FOLDS = 5


@dataclass(frozen=True)
class Readers:
    """The models that read one variable in the text."""

    words: WordModel
    mentions: MentionModel
    recorded: WordModel  # whether the registry has the variable for such a patient: no Gleason score for a kidney

    @classmethod
    def mean(cls, folds: Sequence[Self]) -> Self:
        return cls(
            words=WordModel.mean([fold.words for fold in folds]),
            mentions=MentionModel.mean([fold.mentions for fold in folds]),
            recorded=WordModel.mean([fold.recorded for fold in folds]),
        )


@dataclass(frozen=True)
class VariableModel:
    """Each list has a model for each fold of the labelled patients, which did not learn from that fold."""

    readers: list[Readers]
    relations: list[Relation]
    choosers: list[list[Network]]  # by round. The first knows nothing of the other variables

    def for_fold(self, fold: int) -> "VariableModel":
        """A labelled patient is read by the models that never saw them, and any other by all."""
        if fold == ALL_FOLDS:
            return VariableModel([Readers.mean(self.readers)], self.relations, self.choosers)
        only = slice(fold, fold + 1)
        return VariableModel(self.readers[only], self.relations[only], [round_[only] for round_ in self.choosers])


@dataclass(frozen=True)
class Weights:
    relevance: Relevance
    phrases: Vocabulary
    variables: list[VariableModel]


class Judgement(NamedTuple):
    """Of one variable, for some patients."""

    inputs: Inputs
    candidates: Candidates
    probabilities: Floats  # by candidate
    recorded: Floats  # by patient

    def by_class(self) -> Floats:
        return self.candidates.by_class(self.probabilities, self.inputs.size, self.inputs.values.target.classes)


def judge(models: Sequence[VariableModel], gathered: Sequence[Inputs], by_rules: Floats) -> list[Judgement]:
    """Each variable is read alone, and then again in the light of the others. `models` are `for_fold`."""
    judgements = []
    for model, inputs in zip(models, gathered, strict=True):
        [readers] = model.readers
        by_words = readers.words.probabilities(inputs.words)
        candidates = list_candidates(inputs, by_words, readers.mentions.odds(inputs.offers.features))
        probabilities = _chosen(model.choosers[0], candidates.inputs, candidates)
        recorded = readers.recorded.probabilities(inputs.words)[:, 1]
        judgements.append(Judgement(inputs, candidates, probabilities, recorded))
    for round_ in range(1, len(models[0].choosers)):
        beliefs = beliefs_of(judgements, by_rules)
        for number, model in enumerate(models):
            candidates = judgements[number].candidates
            informed = with_implied(candidates, beliefs.implied(model.relations))
            probabilities = _chosen(model.choosers[round_], informed, candidates)
            judgements[number] = judgements[number]._replace(probabilities=probabilities)
    return judgements


def beliefs_of(judgements: Sequence[Judgement], by_rules: Floats) -> Beliefs:
    targets = [judgement.inputs.values.target for judgement in judgements]
    return Beliefs(targets, [judgement.by_class() for judgement in judgements], by_rules)


def with_implied(candidates: Candidates, opinions: Floats) -> Floats:
    """The candidates' inputs, and what the other variables imply. `opinions` is by patient, opinion and class."""
    implied = np.column_stack([candidates.by_value(by_class) for by_class in opinions.swapaxes(0, 1)])
    return np.hstack([candidates.inputs, log_input(implied), implied], dtype=np.float32)


def rule_inputs(records: Records, targets: Sequence[Target], gathered: Sequence[Inputs]) -> Floats:
    """The rules' values for the variables that are not learned, from the notes that are read."""
    readings = [inputs.reading for inputs in gathered]
    is_read = read_for_any(readings)
    standing = np.sum([reading.standing for reading in readings], axis=0)
    blocks = [np.zeros((records.size, 0), np.float32)]
    for target in targets:
        if not target.is_learned:
            values = Values(target)
            codes = read_verdicts(records, values, is_read, standing)
            blocks.append(class_inputs(target)[values.classes()[codes]] * (codes != OTHER)[:, None])
    return np.hstack(blocks)


def _chosen(choosers: Sequence[Network], inputs: Floats, candidates: Candidates) -> Floats:
    return np.asarray(np.mean([chooser.choose(inputs, candidates.owners) for chooser in choosers], axis=0))

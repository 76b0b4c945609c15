"""The model of one learned criterion, from its examples to its file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from recipe.kinds.cohort.learning.criterion import CriterionFigures
from recipe.kinds.cohort.learning.examples import PatientExamples
from recipe.kinds.cohort.learning.first_release import FirstReleaseModel
from recipe.kinds.cohort.learning.model import CriterionModel
from recipe.kinds.cohort.learning.own_patients import OwnPatients
from recipe.kinds.cohort.learning.reading import Batch, Reading
from recipe.kinds.cohort.learning.train import train
from recipe.learn.scorer import Scorer
from recipe.learn.team import Team
from recipe.scorers.tensors import load_tensors, save_tensors, tensor_names


@dataclass
class CriterionScorer(Scorer[PatientExamples, Batch, Reading]):
    name: str = ""  # begins the name of each sum that it asks of a team
    recall: float | None = None
    figures: CriterionFigures = field(init=False)  # set by `fit`
    model: CriterionModel | FirstReleaseModel = field(init=False)  # not set, if `figures` has no `labels`
    own_patients: OwnPatients | None = None  # likewise

    def fit(self, examples: PatientExamples, team: Team) -> None:
        model, self.figures, self.own_patients = train(examples, self.recall, team, self.name)
        if model:
            self.model = model

    def score(self, inputs: Batch) -> Reading:
        return self.model.read(inputs)

    def save(self, path: Path) -> None:
        save_tensors(self.model, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        scorer = cls()
        if "idf" in tensor_names(path):
            scorer.model = FirstReleaseModel.load(path)
        else:
            scorer.model = load_tensors(path, CriterionModel)
        return scorer

"""The model of one learned criterion."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from scipy import sparse

from recipe.core.model_folder import damaged
from recipe.kinds.cohort.learning.criterion import CriterionFigures
from recipe.kinds.cohort.learning.examples import PatientExamples
from recipe.kinds.cohort.learning.features import Floats
from recipe.kinds.cohort.learning.model import Tensors, base_scores
from recipe.learn.scorer import Scorer
from recipe.learn.team import Team


@dataclass
class CriterionScorer(Scorer[PatientExamples, sparse.csr_array, Floats]):
    learner: str = "stack"
    recall: float | None = None
    seed: int = 0
    tensors: Tensors = field(default_factory=dict)  # none, after too few examples
    figures: CriterionFigures = field(init=False)  # set by `fit`

    def fit(self, examples: PatientExamples, team: Team) -> None:
        """It asks nothing of the team, and so does not federate: its weights show which words a site holds."""
        from recipe.kinds.cohort.learning.train import train  # late, as it imports scikit-learn

        self.tensors, self.figures = train(examples, self.learner, self.recall, self.seed)

    def score(self, inputs: sparse.csr_array) -> Floats:
        """What the words add to each patient's log-odds. `inputs` has a count for each of the model's `buckets`."""
        return base_scores(self.tensors, inputs) @ self.tensors["of_text"]

    def save(self, path: Path) -> None:
        save_file({key: np.ascontiguousarray(values) for key, values in self.tensors.items()}, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(tensors=load_file(path))
        except (OSError, SafetensorError):
            raise damaged(path.parent) from None

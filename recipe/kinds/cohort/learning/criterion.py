"""A learned criterion: the names of its tables, and what `model.json` says of it."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from recipe.kinds.cohort.settings import CohortRecipe, Learn

Standard = Literal["known", "noisy", "seeds"]
"""The labels that a model is judged by: codes and gold, or else also a noisy source's, or else the seeds."""

FEWEST = 10  # examples on each side


class Measures(TypedDict):
    precision: float
    recall: float
    f1: float


class CriterionFigures(TypedDict):
    positive: int
    negative: int
    unlabelled: int
    labels: Standard | None  # None where there are too few examples for a model
    out_of_fold: NotRequired[Measures]
    seeds: NotRequired[Measures]  # of the seeds alone, against known labels


@dataclass(frozen=True)
class LearnedCriterion:
    name: str
    number: int
    settings: Learn

    def table(self, which: Literal["seed_matches", "seed_verdicts", "coded", "silver", "sample"]) -> str:
        """Each is described in the module that creates it: seeds, codes, silver and examples."""
        return f"{which}_{self.number}"

    @property
    def file_name(self) -> str:
        return f"criterion-{self.number}.safetensors"


def learned_criteria(recipe: CohortRecipe) -> list[LearnedCriterion]:
    return [
        LearnedCriterion(name, number, node.criterion.learn)
        for number, (name, node) in enumerate(recipe.graph.items())
        if node.criterion.learn
    ]

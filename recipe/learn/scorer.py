"""What every model that learns from labels can do. Importing this loads no torch."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, Self, TypeVar

from recipe.learn.team import Team

ExamplesT = TypeVar("ExamplesT")
InputsT = TypeVar("InputsT")
ScoresT = TypeVar("ScoresT")


class Scorer(ABC, Generic[ExamplesT, InputsT, ScoresT]):
    """A model that learns from labelled examples, then scores inputs of the same form. It is made with its settings."""

    @abstractmethod
    def fit(self, examples: ExamplesT, team: Team) -> None:
        """Learn from the examples. A scorer that gets every figure it decides on from `team` can federate."""

    @abstractmethod
    def score(self, inputs: InputsT) -> ScoresT:
        """Score inputs that have no labels."""

    @abstractmethod
    def save(self, path: Path) -> None:
        """Write all that `load` needs, and no note text. The scorer says whether `path` is a file or a folder."""

    @classmethod
    @abstractmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""

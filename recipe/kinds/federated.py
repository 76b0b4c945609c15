"""What a kind of recipe does in a federation. It knows the other sites only as a `Team`, through named sums."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from recipe.core.display import Block
from recipe.core.recipe_settings import Recipe
from recipe.core.version import code_version
from recipe.engine.run_folder import RunFolder
from recipe.kinds.stages import Stages
from recipe.learn.team import Averaging, Team

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder

R = TypeVar("R", bound=Recipe)
S = TypeVar("S", bound=Stages[Any])
Result = TypeVar("Result")


class Contribution(NamedTuple):
    has_examples: bool  # a site without any follows the sums, and adds nothing to them
    data_hash: str


class Published(NamedTuple):
    models: dict[str, Path]  # the folders to publish, by their name in the run's
    figures: Mapping[str, object]  # for the manifest
    for_report: Mapping[str, object] = MappingProxyType({})  # what the fragment is given besides


@dataclass
class FederatedJob(ABC, Generic[R, S, Result]):
    """Every party runs the same job. A site first joins it with its notes, and the coordinator has none."""

    report: ClassVar[Path]  # a Jinja fragment, which is given the coordinator's manifest
    outputs: ClassVar[tuple[str, ...]]  # the names that `publish` writes

    recipe: R
    language: str
    encoder: "Encoder | None"  # loaded from the kind's. A simulation's parties share it, so train on a copy
    folder: RunFolder
    trains_alone: bool = False  # a site may too, to show what it gained

    # What the parties must have in common

    def recipe_hash(self) -> str:
        return self.recipe.content_hash()

    def code_version(self) -> str:
        return code_version(type(self), languages=[self.language])

    def averaging(self) -> Averaging | None:
        """For a job that averages weights, which can go on without a lost site. Any other waits for all its sites."""
        return None

    # The work

    @abstractmethod
    def join(self, stages: S) -> Contribution:
        """At a site, does all that comes before the sums. The stages have been checked."""

    @abstractmethod
    def run(self, team: Team, federation: str) -> Result:
        """Makes the same calls to the team at every party, and so gives all the same result."""

    def kept(self, federation: str) -> Result | None:
        """The result of that federation, if this party still has it."""
        return None

    @abstractmethod
    def finish(self, stages: S, result: Result) -> Published:
        """At a site, leaves the stages as after `predict`. Its figures may have a `gain` and a `membership` test."""

    @abstractmethod
    def publish(self, result: Result) -> Published:
        """At the coordinator, writes the outputs."""

    # Showing

    @staticmethod
    def show_result(manifest: Mapping[str, Any]) -> list[Block]:
        return []

    @staticmethod
    def show_gain(site: str, gain: Mapping[str, Any]) -> list[Block]:
        return []

    @staticmethod
    def warnings(manifest: Mapping[str, Any]) -> Sequence[str]:
        return []

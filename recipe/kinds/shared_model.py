"""One model for all the sites of a federation, for the kinds that search for terms."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from recipe.core.checksums import fingerprint
from recipe.core.display import Block, Table
from recipe.core.model_folder import empty_folder, read_model
from recipe.engine.run_folder import LOCAL_MODEL, MODEL
from recipe.evaluation.membership import Membership
from recipe.find.settings import SearchRecipe
from recipe.kinds.federated import Contribution, FederatedJob, Published
from recipe.kinds.search_stages import SearchModel, SearchStages, write_search_model
from recipe.learn.team import Team

R = TypeVar("R", bound=SearchRecipe)
S = TypeVar("S", bound=SearchStages[Any])
Result = TypeVar("Result")


class Shared(NamedTuple):
    """What a party has once the model is trained."""

    learned: Mapping[str, Any]  # as `model.json` has it, the same for all
    own_scores: dict[str, dict[str, float]]  # by question: this site's held-out `patients`, and the `federated` score
    membership: Membership | None  # among this site's patients


@dataclass
class SharedModelJob(FederatedJob[R, S, Result]):
    """It trains as a site alone does, through the team's sums. Each site keeps its own titles and misspellings."""

    report = Path(__file__).with_name("shared_model.html")

    stages: S | None = None  # the coordinator has none
    shared: Shared | None = None
    local_model: Path | None = None

    @abstractmethod
    def fit(self, team: Team, folder: Path) -> Shared:
        """Writes the weights into `folder`."""

    @abstractmethod
    def score_alone(self, learned: Mapping[str, Any]) -> dict[str, float]:
        """The scores of `own_scores`, from what a model that the site has trained alone says of itself."""

    def join(self, stages: S) -> Contribution:
        self.stages = stages
        stages.gather(stages.own_habits)
        return Contribution(True, fingerprint(stages.hashes, stages.training_inputs()))

    def train(self, team: Team, federation: str) -> Path:
        key = fingerprint(self.recipe_hash(), federation)
        folder = self.folder.work.cached("shared-model", key, suffix="")
        empty_folder(folder)
        with self.folder.work.timed("train"):
            self.shared = self.fit(team, folder)
        file = SearchModel.of(self.recipe, self.language, key, habits=None, learned=self.shared.learned)
        write_search_model(folder, file, self.recipe, self.card(self.shared.learned))
        return folder

    def card(self, learned: Mapping[str, Any]) -> str:
        return ""

    def train_alone(self, stages: S) -> None:
        """Before the shared model is applied. Adds the `local` scores to the site's own."""
        assert self.shared
        if scores := self.shared.own_scores:
            self.local_model = stages.learn(self.folder.path / LOCAL_MODEL)
            learned = read_model(self.local_model, SearchModel, self.recipe.task, check_hashes=False).learned
            for name, score in self.score_alone(learned).items():
                scores.get(name, {})["local"] = score

    def at_site(self, model: Path) -> Published:
        models = {MODEL: model} | ({LOCAL_MODEL: self.local_model} if self.local_model else {})
        figures = {"gain": self.shared.own_scores, "membership": self.shared.membership} if self.shared else {}
        return Published(models, figures)

    @staticmethod
    def show_gain(site: str, gain: Mapping[str, Any]) -> list[Block]:
        rows = [
            (name, own["patients"], f"{own['local']:.3f}" if "local" in own else "-", f"{own['federated']:.3f}")
            for name, own in gain.items()
        ]
        return [Table((f"{site}, held out", "patients", "alone", "federated"), rows)] if rows else []

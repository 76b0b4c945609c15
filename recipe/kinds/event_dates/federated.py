"""Training one date model across sites."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recipe.core.display import Block, Table
from recipe.engine.run_folder import LOCAL_MODEL, MODEL
from recipe.kinds.event_dates.checks import LEFT_TO_OTHERS
from recipe.kinds.event_dates.examples import TrainingSet, hash_examples
from recipe.kinds.event_dates.label_plan import SelfTraining
from recipe.kinds.event_dates.model_file import read_model_file
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.stages import DateStages
from recipe.kinds.event_dates.training import Training
from recipe.kinds.federated import Contribution, FederatedJob, Published
from recipe.learn.team import Averaging, Team
from recipe.supervise.trained_on import recall_training

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder


@dataclass
class TrainingJob(FederatedJob[EventDatesRecipe, DateStages, Path]):
    """The result is the model's folder."""

    report = Path(__file__).with_name("federated.html")
    outputs = (MODEL,)

    encoder: "Encoder"
    device: str = "cpu"
    has_examples: bool = False
    self_training: SelfTraining = field(default_factory=SelfTraining)

    def recipe_hash(self) -> str:
        return self.recipe.content_hash(self.encoder.weights_hash)

    def code_version(self) -> str:
        return self._training.code_version()

    def averaging(self) -> Averaging:
        return Averaging(rounds=self.recipe.federation.rounds, mu=self.recipe.federation.proximal)

    def join(self, stages: DateStages) -> Contribution:
        """Labels once for all rounds."""
        if stages.sources:
            stages.label()
        self.self_training = stages.split()
        stages.hashes["encoder"] = self.encoder.weights_hash
        self.device = stages.site.resources.device
        self.has_examples = bool(self.self_training.events or (stages.alignment and stages.alignment["matched"]))
        return Contribution(self.has_examples, hash_examples(stages.work))

    def run(self, team: Team, federation: str) -> Path:
        return self._training.model(federation, self._examples, self.encoder.copy(), team, self.folder.path / MODEL)

    def kept(self, federation: str) -> Path | None:
        return self._training.finished(federation)

    def finish(self, stages: DateStages, result: Path) -> Published:
        from recipe.kinds.event_dates.gain import compare_models, membership_among  # it loads torch

        models = {MODEL: result}
        figures: dict[str, object] = {}
        if self.has_examples and self.recipe.method == "default":  # the paper's methods hold no one out
            compared = {"federated": result}
            if self.trains_alone and all(problem.code != LEFT_TO_OTHERS for problem in stages.corpus.problems):
                models[LOCAL_MODEL] = compared["local"] = self._train_alone(stages)
            figures["gain"] = compare_models(stages.work, compared, self.device)
            figures["membership"] = membership_among(stages.work, result, self.device)
        stages.predict(result)
        if result == self.folder.path / MODEL:  # from an earlier run, on the notes as they then were
            stages.corpus.problems += recall_training(self.folder.path, stages.site.site, stages.work)
        return Published(models, figures)

    def publish(self, result: Path) -> Published:
        figures = read_model_file(result).model_dump(include={"calibration", "training"})
        return Published({MODEL: result}, {"model": figures})

    @staticmethod
    def show_gain(site: str, gain: Mapping[str, Any]) -> list[Block]:
        rows = []
        for name, scores in gain.items():
            alone = f"{scores['local']:.3f}" if "local" in scores else "-"
            rows.append((name, scores["table_dates"], alone, f"{scores['federated']:.3f}"))
        return [Table((f"{site}, held out", "table dates", "F1 alone", "F1 federated"), rows)] if rows else []

    @staticmethod
    def warnings(manifest: Mapping[str, Any]) -> list[str]:
        return [
            f"event {name}: under 10 held-out positives in all, so it keeps the default threshold."
            for name, held_out in manifest["model"]["training"]["held_out"].items()
            if held_out["default_threshold"]
        ]

    @property
    def _training(self) -> Training:
        return Training(self.folder.work, self.recipe, self.language, self.recipe_hash(), self.device)

    def _examples(self) -> TrainingSet:
        if self.has_examples:
            return self._training.examples(self.self_training)
        return TrainingSet.empty(self.recipe)

    def _train_alone(self, stages: DateStages) -> Path:
        progress = stages.work.progress
        stages.work.progress = lambda label, done, total: progress(f"{label}, alone", done, total)
        model = stages.train(self.encoder.copy(), self.recipe_hash(), self.folder.path / LOCAL_MODEL)
        stages.work.progress = progress
        return model

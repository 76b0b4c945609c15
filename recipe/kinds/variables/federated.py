"""Learning a recipe's variables across sites."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.core.display import Block
from recipe.engine.run_folder import MODEL
from recipe.kinds.federated import Published
from recipe.kinds.shared_model import Shared, SharedModelJob
from recipe.kinds.variables.learning.own_patients import membership_among, own_scores
from recipe.kinds.variables.learning.steps import describe, train_variables
from recipe.kinds.variables.questions import FEWEST_LABELS
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.stages import VariableStages
from recipe.kinds.variables.summary import describe_learned, learned_table, show_learned
from recipe.learn.team import Team
from recipe_adapters.errors import RecipeError


@dataclass
class VariablesJob(SharedModelJob[VariablesRecipe, VariableStages, Path]):
    """The result is the model's folder."""

    outputs = (MODEL,)

    def __post_init__(self) -> None:
        self.recipe = self.recipe.in_language(self.language)

    def run(self, team: Team, federation: str) -> Path:
        return self.train(team, federation)

    def fit(self, team: Team, folder: Path) -> Shared:
        work = self.stages.work if self.stages else None
        scorer = train_variables(work, self.recipe, self.language, folder, team)
        if scorer is None:
            raise RecipeError(
                f"No variable has {FEWEST_LABELS} labels over all the sites, of two values that several of them share, "
                "so there is nothing to learn together. Give the sites `known` or a `teacher`, or use `recipe run`."
            )
        return Shared(describe(scorer), own_scores(scorer.taught), membership_among(scorer.taught))

    def score_alone(self, learned: Mapping[str, Any]) -> dict[str, float]:
        return {name: figures["likeliest_right"] for name, figures in learned.items()}

    def card(self, learned: Mapping[str, Any]) -> str:
        return describe_learned(learned)

    def finish(self, stages: VariableStages, result: Path) -> Published:
        if self.trains_alone:
            self.train_alone(stages)
        stages.predict(result)
        return self.at_site(result)

    def publish(self, result: Path) -> Published:
        assert self.shared
        learned = self.shared.learned
        return Published({MODEL: result}, {"learned": learned, "shared_model": learned_table(learned)._asdict()})

    @staticmethod
    def show_result(manifest: Mapping[str, Any]) -> list[Block]:
        return show_learned(manifest["learned"])

"""Learning a cohort's criteria across sites, and counting the patients who meet each."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import pyarrow as pa

from recipe.core.display import Block, Table
from recipe.core.small_counts import SMALLEST_SHARED
from recipe.engine.run_folder import MODEL
from recipe.evaluation.membership import membership
from recipe.kinds.cohort.learning.criterion import learned_criteria
from recipe.kinds.cohort.learning.steps import train_criteria
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe
from recipe.kinds.cohort.stages import CohortStages
from recipe.kinds.federated import Published
from recipe.kinds.shared_model import Shared, SharedModelJob
from recipe.learn.team import Team

_OVERALL = ("eligible", "possible", "with a note")


class CountRange(TypedDict):
    criterion: str
    status: str
    at_least: int
    at_most: int


class Counted(NamedTuple):
    model: Path | None  # the shared one, if a criterion is learned
    ranges: list[CountRange]


@dataclass
class CohortJob(SharedModelJob[CohortRecipe, CohortStages, Counted]):
    """The sites learn what is to be learned, and each then runs the cohort. Only its counts go into the last sum."""

    outputs = ("feasibility.csv", MODEL)

    own_model: Path | None = None  # with rules alone, a site has only its habits to learn

    def run(self, team: Team, federation: str) -> Counted:
        model = self.train(team, federation) if learned_criteria(self.recipe) else None
        if self.stages:
            self.own_model = model or self.stages.learn(self.folder.path / MODEL)
            if model and self.trains_alone:
                self.train_alone(self.stages)
            self.stages.predict(self.own_model)
        return Counted(model, self._count(team))

    def fit(self, team: Team, folder: Path) -> Shared:
        scorers = train_criteria(self.stages.works if self.stages else [], self.recipe, folder, team)
        own = {scorer.name: scorer.own_patients for scorer in scorers if scorer.own_patients}
        scores = {name: score for name, patients in own.items() if (score := patients.score())}
        tests = filter(None, (membership(*patients.losses()) for patients in own.values()))
        worst = max(tests, key=lambda test: test["auc"], default=None)
        return Shared({"criteria": {scorer.name: scorer.figures for scorer in scorers}}, scores, worst)

    def score_alone(self, learned: Mapping[str, Any]) -> dict[str, float]:
        """A site that lacks the team's labels is judged by others, and its score would not compare."""
        assert self.shared
        together = self.shared.learned["criteria"]
        alike = {name: own for name, own in learned["criteria"].items() if own["labels"] == together[name]["labels"]}
        return {name: own["out_of_fold"]["f1"] for name, own in alike.items() if own["labels"]}

    def _own_counts(self) -> list[int]:
        """In the order of `_cells`, then of _OVERALL."""
        if self.stages is None:
            return []
        figures: Mapping[str, Any] = self.stages.figures()
        criteria = figures["criteria"]
        remaining = figures["attrition"][-1]
        patients = sum(criteria[self.recipe.shown[0]][status] for status in (MET, NOT_MET, UNKNOWN))
        counts = [criteria[name][status] for name, status in self._cells()]
        return [*counts, remaining["sure"], remaining["possible"], patients]

    def _count(self, team: Team) -> list[CountRange]:
        """Sites round down to tens first, so that no subtraction gives a small count back."""
        cells = self._cells() + [("all", status) for status in _OVERALL]
        tens = [count // SMALLEST_SHARED for count in self._own_counts()] or [0] * len(cells)
        *totals, sites = map(int, team.add("counts", [*tens, 1]))
        ranges = []
        for (name, status), total in zip(cells, totals, strict=True):
            at_least = total * SMALLEST_SHARED
            at_most = at_least + sites * (SMALLEST_SHARED - 1)
            ranges.append(CountRange(criterion=name, status=status, at_least=at_least, at_most=at_most))
        return ranges

    def finish(self, stages: CohortStages, result: Counted) -> Published:
        assert self.own_model
        models, figures, _ = self.at_site(self.own_model)
        return Published(models, {**figures, "feasibility": result.ranges})

    def publish(self, result: Counted) -> Published:
        self.folder.work.db.register("feasibility", pa.Table.from_pylist(result.ranges))
        self.folder.write_csv("feasibility", "FROM feasibility")
        figures: dict[str, object] = {"feasibility": result.ranges}
        if not (result.model and self.shared):
            return Published({}, figures)
        rows = [
            (
                name,
                own["positive"],
                own["negative"],
                own["labels"] or "too few",
                own.get("out_of_fold", {}).get("f1", "-"),
            )
            for name, own in self.shared.learned["criteria"].items()
        ]
        table = Table(("criterion", "positive", "negative", "judged by", "F1"), rows)
        return Published({MODEL: result.model}, figures | {"shared_model": table._asdict()})

    @staticmethod
    def show_result(manifest: Mapping[str, Any]) -> list[Block]:
        rows = [list(row.values()) for row in manifest["feasibility"]]
        return [Table(("criterion", "patients", "at least", "at most"), rows)]

    def _cells(self) -> list[tuple[str, str]]:
        return [(name, status) for name in self.recipe.shown for status in (MET, UNKNOWN)]

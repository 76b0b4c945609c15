"""Counting, across sites, the patients who meet each criterion."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.display import Block, Table
from recipe.core.small_counts import SMALLEST_SHARED
from recipe.engine.run_folder import MODEL
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe
from recipe.kinds.cohort.stages import CohortStages
from recipe.kinds.federated import Contribution, FederatedJob, Published
from recipe.learn.team import Team

_OVERALL = ("eligible", "possible", "with a note")


class CountRange(TypedDict):
    criterion: str
    status: str
    at_least: int
    at_most: int


@dataclass
class CountingJob(FederatedJob[CohortRecipe, CohortStages, list[CountRange]]):
    """Each site runs the cohort first. Only its counts go into a sum."""

    report = Path(__file__).with_name("federated.html")
    outputs = ("feasibility.csv",)

    counts: list[int] = field(default_factory=list)  # a site's, in the order of `_cells`
    models: dict[str, Path] = field(default_factory=dict)

    def join(self, stages: CohortStages) -> Contribution:
        self.models[MODEL] = stages.learn(self.folder.path / MODEL)
        stages.predict(self.models[MODEL])
        figures: Mapping[str, Any] = stages.figures()
        criteria = figures["criteria"]
        remaining = figures["attrition"][-1]
        patients = sum(criteria[self.recipe.shown[0]][status] for status in (MET, NOT_MET, UNKNOWN))
        self.counts = [criteria[name][status] for name, status in self._cells()]
        self.counts += [remaining["sure"], remaining["possible"], patients]
        return Contribution(True, fingerprint(self.counts))

    def run(self, team: Team, federation: str) -> list[CountRange]:
        """Sites round down to tens first, so that no subtraction gives a small count back."""
        cells = self._cells() + [("all", status) for status in _OVERALL]
        tens = [count // SMALLEST_SHARED for count in self.counts] or [0] * len(cells)
        *totals, sites = map(int, team.add("counts", [*tens, 1]))
        ranges = []
        for (name, status), total in zip(cells, totals, strict=True):
            at_least = total * SMALLEST_SHARED
            at_most = at_least + sites * (SMALLEST_SHARED - 1)
            ranges.append(CountRange(criterion=name, status=status, at_least=at_least, at_most=at_most))
        return ranges

    def finish(self, stages: CohortStages, result: list[CountRange], compare: bool) -> Published:
        return Published(self.models, {"feasibility": result})

    def publish(self, result: list[CountRange]) -> Published:
        self.folder.work.db.register("feasibility", pa.Table.from_pylist(result))
        self.folder.write_csv("feasibility", "FROM feasibility")
        return Published({}, {"feasibility": result})

    @staticmethod
    def show_result(manifest: Mapping[str, Any]) -> list[Block]:
        rows = [list(row.values()) for row in manifest["feasibility"]]
        return [Table(("criterion", "patients", "at least", "at most"), rows)]

    def _cells(self) -> list[tuple[str, str]]:
        return [(name, status) for name in self.recipe.shown for status in (MET, UNKNOWN)]

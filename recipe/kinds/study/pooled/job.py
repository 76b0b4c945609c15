"""Each site makes its own table. The coordinator gets what a paper needs, from rounded sums."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.display import Block, Table
from recipe.core.small_counts import shown
from recipe.core.version import code_version
from recipe.engine.run_folder import MODEL
from recipe.kinds.federated import Contribution, FederatedJob, Published
from recipe.kinds.kind import Kind
from recipe.kinds.study.plan import Plan
from recipe.kinds.study.pooled.totals import Row, Totals
from recipe.kinds.study.settings import StudyRecipe
from recipe.kinds.study.stages import StudyStages, layout_of
from recipe.kinds.study.summary.curves import Curves
from recipe.kinds.study.tallies import Layout, Subject, Tally
from recipe.learn.team import Team

_CURVE_COLUMNS = ("column", "by", "group", "time", "at_risk", "survival", "low", "high")


class Pooled(NamedTuple):
    attrition: list[Row]
    table_one: list[Row]
    curves: list[Curves]

    def figures(self) -> dict[str, object]:
        tests = [
            {"column": one.time.name, "by": one.by.name, **one.log_rank._asdict()}
            for one in self.curves
            if one.by and one.log_rank
        ]
        return {"attrition": self.attrition, "table_one": self.table_one, "log_rank": tests}


@dataclass
class StudyJob(FederatedJob[StudyRecipe, StudyStages, Pooled]):
    report = Path(__file__).with_name("report.html")
    outputs = ("attrition.csv", "table1.csv", "curves.csv")

    used: Mapping[str, Kind[Any]] = field(default_factory=dict)
    layout: Layout = field(init=False)
    tallies: dict[Subject, Tally] = field(init=False)  # the coordinator's are all zero
    model: Path = field(init=False)

    def __post_init__(self) -> None:
        plan = Plan(self.recipe, {name: used.questions for name, used in self.used.items()})
        self.layout = layout_of(self.recipe, plan)
        self.tallies = self.layout.tally_of_nobody()

    def code_version(self) -> str:
        return code_version(type(self), *(used.stages for used in self.used.values()), languages=[self.language])

    def join(self, stages: StudyStages) -> Contribution:
        self.model = stages.learn(self.folder.path / MODEL)
        stages.predict(self.model)
        self.tallies = stages.tallies
        return Contribution(True, fingerprint([tally.counts.tolist() for tally in self.tallies.values()]))

    def run(self, team: Team, federation: str) -> Pooled:
        totals = Totals.of(self.layout, self.tallies, team)
        return Pooled(totals.attrition(), totals.table_one(), totals.curves(team))

    def finish(self, stages: StudyStages, result: Pooled) -> Published:
        return Published({MODEL: self.model}, {"pooled": result.figures()})

    def publish(self, result: Pooled) -> Published:
        steps = [row | {"at_risk": shown(row["at_risk"])} for one in result.curves for row in one.rows().to_pylist()]
        curves = pa.table({name: pa.array([row[name] for row in steps]) for name in _CURVE_COLUMNS})
        tables = pa.Table.from_pylist(result.attrition), pa.Table.from_pylist(result.table_one), curves
        for file, table in zip(self.outputs, tables, strict=True):
            self.folder.work.db.register("pooled", table)
            self.folder.write_csv(Path(file).stem, "FROM pooled")
        return Published({}, result.figures(), {"curves": result.curves, "is_masked": True})

    @staticmethod
    def show_result(manifest: Mapping[str, Any]) -> list[Block]:
        steps = [list(step.values()) for step in manifest["attrition"]]
        tests = [
            f"{test['column']} by {test['by']}: log-rank p = {test['p_value']:.3g}." for test in manifest["log_rank"]
        ]
        return [Table(("all sites, to the nearest five", "left", "excluded", "unknown"), steps), *tests]

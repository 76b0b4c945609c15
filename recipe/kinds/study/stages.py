"""The stages of a study. The recipes that it uses have run before it, and it reads no note itself."""

import shutil
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import pyarrow as pa

from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.model_folder import FILE_NAME, ModelBase, empty_folder, find_model, write_model
from recipe.corpus.event_values import CODE_MACROS
from recipe.engine.run_folder import RECIPES
from recipe.kinds.stages import Stages
from recipe.kinds.study.answers import Answers
from recipe.kinds.study.cells import Cells
from recipe.kinds.study.fields import Field
from recipe.kinds.study.plan import Plan
from recipe.kinds.study.population import AttritionStep, describe, select_population, step_names
from recipe.kinds.study.settings import StudyRecipe
from recipe.kinds.study.summary.curves import CURVES, Curves, survival_curves
from recipe.kinds.study.summary.table_one import TableOne, table_one
from recipe.kinds.study.table import MACROS, create_table, data_dictionary, describe_columns, outputs_of
from recipe.kinds.study.tallies import Layout, Subject, Tally, as_rows
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem, errors
from recipe_adapters.site import Site

_TABLE = "FROM study_table ORDER BY person_id"
_CARD = """# {name}

The models of the recipes that this study uses, each in a folder with its own card: {used}.
Apply them with `recipe predict site.yaml --model THIS_FOLDER --out DIR`. The study's columns may change meanwhile.
"""


def layout_of(recipe: StudyRecipe, plan: Plan) -> Layout:
    fields = [output.field for output in outputs_of(plan.shown)]
    groups: list[Field | None] = [column.field for column in plan.groups]
    return Layout(step_names(plan), fields, groups or [None], recipe.federation.time_step)


@dataclass
class StudyStages(Stages[StudyRecipe]):
    parquet: ClassVar[dict[str, str]] = {
        "table": _TABLE,
        "mentions": "FROM mentions ORDER BY ALL",
        "population": "FROM population ORDER BY person_id",
    }
    csv: ClassVar[dict[str, str]] = {
        "table": _TABLE,
        "dictionary": "FROM data_dictionary",
        "table1": "FROM table_one",
        "curves": "FROM curves",
        "to_send": "FROM to_send",
    }

    # Each is set by `reduce`.
    attrition: list[AttritionStep] = field(default_factory=list)
    columns: list[dict[str, Any]] = field(default_factory=list)
    table_one: TableOne | None = None
    curves: list[Curves] = field(default_factory=list)
    tallies: dict[Subject, Tally] = field(default_factory=dict)  # what a federation would be sent

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.recipe, {name: used.questions for name, used in self.used.items()})

    @classmethod
    def note_needs(cls, recipe: StudyRecipe, site: Site) -> NoteNeeds:
        """Each recipe that it uses sets aside the languages that it does not read."""
        return NoteNeeds(language_codes(), super().note_needs(recipe, site).note_types)

    def use_teacher(self) -> None:
        """The recipes that it uses ask it."""

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        work = self.work
        work.db.execute(CODE_MACROS + MACROS)
        self.corpus.problems += describe(work, self.plan)
        if self.corpus.failed("events") or self.corpus.failed("persons"):
            return  # their own errors say enough
        for table, column in self.plan.by_table.items():
            self.corpus.problems += column.rule.check(work, self.site.language, self.plan.places[table])

    def preview(self) -> None:
        """There is no table while a recipe has no answers without its model."""
        has_answers = [used.stages.work.has("results") for used in self.used.values()]
        if all(has_answers) and not errors(self.all_problems()):
            super().preview()

    def learn(self, earlier: Path) -> Path:
        """A copy of the used recipes' models, so that one folder serves `recipe predict`."""
        models = {name: used.model for name, used in self.used.items() if used.model}
        key = fingerprint({name: sha256_of(model / FILE_NAME) for name, model in models.items()})
        folder = self.work.cached("model", key, suffix="")
        if made := find_model(key, self.recipe.task, earlier, folder):
            return made
        empty_folder(folder)
        for name, model in models.items():
            shutil.copytree(model, folder / name)
        recipe = self.recipe.model_dump(include={"name", "task"})
        file = ModelBase(recipe=recipe, recipe_hash=key, training_key=key, language=self.site.language)
        write_model(folder, file, _CARD.format(name=self.recipe.name, used=", ".join(models) or "none"))
        return folder

    def find(self, model: Path | None) -> None:
        """The recipes that it uses have found all that it needs."""

    def reduce(self, model: Path | None) -> None:
        plan = self.plan
        cells = Cells(self.work, Answers(self.work, self.used), plan.by_table)
        self.attrition = select_population(cells, plan)
        for column in plan.shown:
            cells.fill(column.table)
        outputs = list(outputs_of(plan.shown))
        create_table(self.work, outputs)
        self.columns = describe_columns(self.work, outputs)
        self.work.db.register("data_dictionary", data_dictionary(self.columns))
        self.corpus.problems += dict.fromkeys(cells.answers.problems)
        self._warn_if_empty()
        self._summarise()

    def _warn_if_empty(self) -> None:
        if emptying := next((step for step in self.attrition if not step["patients"]), None):
            message = f"no patient is left: {emptying['excluded']:,} fail it, and {emptying['unknown']:,} are unknown."
            self.corpus.problems.append(Problem("empty-population", "warning", f"step {emptying['step']}", message))
            return
        for column in self.columns:
            if sum(column["missing"].values()) == self.attrition[-1]["patients"] and not column["belongs_to"]:
                message = f"it is empty for every patient. The commonest reason: {next(iter(column['missing']))}."
                self.corpus.problems.append(Problem("empty-column", "warning", f"column {column['name']}", message))

    def _summarise(self) -> None:
        table = self.work.db.sql(_TABLE).to_arrow_table()
        layout = layout_of(self.recipe, self.plan)
        fields, groups = layout.fields, layout.groups
        self.tallies = layout.tally(self.attrition, table)
        self.work.db.register("to_send", as_rows(self.tallies))
        self.table_one = table_one(table, fields, groups[0])
        self.curves = [survival_curves(table, time, by) for time in layout.times for by in groups]
        self.work.db.register("table_one", self.table_one.rows())
        self.work.db.register("curves", pa.concat_tables([CURVES.empty_table(), *(one.rows() for one in self.curves)]))

    def figures(self) -> dict[str, object]:
        if not self.attrition:
            return {}
        used = [
            {"name": name, "task": used.stages.recipe.task, "report": f"{RECIPES}/{name}/report.html"}
            for name, used in self.used.items()
        ]
        patients = self.attrition[-1]["patients"]
        return {"attrition": self.attrition, "columns": self.columns, "patients": patients, "used": used}

    def for_report(self) -> dict[str, object]:
        return {"table_one": self.table_one, "curves": self.curves}

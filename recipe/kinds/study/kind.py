"""A study: what is each patient's row?"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from recipe.core.display import Block, Table
from recipe.core.model_folder import ModelBase, read_model
from recipe.core.question import Question
from recipe.core.recipe_file import RecipeFile
from recipe.core.run import Run
from recipe.engine.run_folder import RunFolder
from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import Gold, read_values
from recipe.evaluation.scoring import Score
from recipe.kinds.kind import Figures, Kind
from recipe.kinds.registry import find_recipe, kind_in, kind_of_settings, load_kind
from recipe.kinds.study.asked import question_about
from recipe.kinds.study.explanation import RowExplainer
from recipe.kinds.study.plan import Plan, PlanError
from recipe.kinds.study.pooled.job import StudyJob
from recipe.kinds.study.population import open_population
from recipe.kinds.study.settings import StudyRecipe
from recipe.kinds.study.stages import StudyStages
from recipe.kinds.study.table import DATE_LENGTHS, outputs_of
from recipe_adapters.errors import ConfigError
from recipe_adapters.frames import Frame
from recipe_adapters.site import DateOrder, Site
from recipe_adapters.yaml_document import dotted

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder


class Study(Kind[StudyRecipe]):
    settings = StudyRecipe
    stages = StudyStages
    explainer = RowExplainer
    federated = StudyJob
    report = Path(__file__).with_name("report.html")
    question_column = "column"
    workbook = ("table", "results")
    is_row = True

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.recipe, {name: kind.questions for name, kind in self.uses.items()})

    def ask(self, date_order: str = "dmy") -> list[Question]:
        terms = {column.field.name: column.term for column in self.plan.shown}
        return [
            question_about(output.field, terms.get(output.field.name), self.language, date_order)
            for output in outputs_of(self.plan.shown)
            if not output.is_precision
        ]

    def needs_model(self, question: str) -> bool:
        """It may through the population or the index date too."""
        return any(self.uses[asked.recipe].needs_model(asked.question.name) for asked in self.plan.asked_for(question))

    @property
    def captioned_names(self) -> list[str]:
        return [*self.questions, *self.recipe.population]

    def known_needs(self, for_training: bool) -> None:
        """The recipes that it uses read `known`."""

    def job(self, encoder: "Encoder | None", folder: RunFolder, trains_alone: bool = False) -> StudyJob:
        return StudyJob(self.recipe, self.language, encoder, folder, used=self.uses)

    def loaded_from(self, file: RecipeFile) -> Self:
        """The recipe then holds the whole of each recipe that it uses."""
        study = self._using({name: self._load_used(file, name) for name in self.recipe.uses})
        try:
            _ = study.plan
        except PlanError as error:
            raise file.error(self._as_typed(file, *error.keys), error.cause) from None
        return study

    def _load_used(self, file: RecipeFile, name: str) -> Kind[Any]:
        keys = self._as_typed(file, "uses", name)
        given = self.recipe.uses[name]
        if isinstance(given, str):
            path = file.folder_of(*keys) / Path(given.replace("\\", "/")).expanduser()
            used = RecipeFile(find_recipe(given, path, f"{file.place(*keys)}: {dotted(keys)}"))
        else:
            used = file.inline(*keys)
            used.content.setdefault("name", name)
        if kind_in(used) is type(self):
            raise ConfigError(f"{file.place(*keys)}: {name} is a study. To build on it, name it under `include`.")
        return load_kind(used, self.language)

    def _as_typed(self, file: RecipeFile, *keys: str) -> tuple[str | int, ...]:
        """`uses` and `population` may be typed as a list, or as one item."""
        typed = file.content.get(keys[0])
        if len(keys) == 1 or isinstance(typed, dict):
            return keys
        return (keys[0], list(getattr(self.recipe, keys[0])).index(keys[1])) if isinstance(typed, list) else keys[:1]

    def at_site(self, site: Site) -> Self:
        return self._using({name: kind.at_site(site) for name, kind in self.uses.items()})

    def with_model(self, model: Path) -> Self:
        read_model(model, ModelBase, self.recipe.task, check_hashes=False)  # each recipe checks its own files
        for name in self.uses:
            if not (model / name).is_dir():
                raise ConfigError(f"{model} has no model for {name}, which the study now uses. Use `recipe run`.")
        return self._using({name: kind.with_model(model / name) for name, kind in self.uses.items()})

    def fine_tuning(self, model: Path) -> Self:
        raise ConfigError("--from is for one recipe of event dates, and not for a study.")

    def pack(self, folder: Path) -> Self:
        return self._using({name: kind.pack(folder) for name, kind in self.uses.items()})

    def after(self, run: Run) -> Self:
        uses = {name: kind_of_settings(used, self.language, str(run.folder)) for name, used in self.recipe.uses.items()}
        return replace(self, uses=uses)

    def _using(self, uses: Mapping[str, Kind[Any]]) -> Self:
        settings = {name: kind.recipe.model_dump(mode="json", by_alias=True) for name, kind in uses.items()}
        return type(self)(self.recipe.model_copy(update={"uses": settings}), self.language, uses=uses)

    def open_screening(self, work: Workspace, run: Run) -> None:
        open_population(work, run)

    def read_gold(self, path: Path | Frame, date_order: DateOrder) -> Gold:
        """As in the table, a date may be its middle day beside its precision."""
        questions = {question.name: question for question in self.ask(date_order)}
        precisions = {
            output.field.name: question_about(output.field, None, self.language, date_order)
            for output in outputs_of(self.plan.shown)
            if output.is_precision
        }
        gold = read_values(path, (self.question_column, self.value_column), questions | precisions)
        lengths = {(row.person_id, row.name): DATE_LENGTHS.get(row.value or "") for row in gold.answers}
        answers = [
            row._replace(value=str(row.value)[: lengths.get((row.person_id, f"{row.name}_precision"))])
            for row in gold.answers
            if row.name in questions
        ]
        return gold._replace(answers=answers)

    def show_figures(self, figures: Figures) -> list[Block]:
        if "attrition" not in figures:
            return ["The table needs the recipes' models, so only `recipe run` makes it."]
        steps = [(step["step"], step["patients"], step["excluded"], step["unknown"]) for step in figures["attrition"]]
        columns = []
        for column in figures["columns"]:
            if not column["belongs_to"]:
                empty = sum(column["missing"].values())
                columns.append((column["name"], column["type"], figures["patients"] - empty, empty))
        return [
            Table(("population", "left", "excluded", "unknown"), steps),
            Table(("column", "type", "filled", "empty"), columns),
        ]

    def counts_to_share(self, figures: Figures) -> dict[str, dict[str, dict[str, int]]]:
        """Those of the recipes that it uses, each under `recipe.question`."""
        groups: dict[str, dict[str, dict[str, int]]] = {}
        for name, own in figures.get("recipes", {}).items():
            for group, by_question in self.uses[name].counts_to_share(own).items():
                groups.setdefault(group, {}).update({f"{name}.{one}": counts for one, counts in by_question.items()})
        return groups

    def show_scores(self, scores: dict[str, Score], other_measures: dict[str, Any]) -> list[Block]:
        return [*super().show_scores(scores, other_measures), "A study is scored as it is, with its tables' cells."]

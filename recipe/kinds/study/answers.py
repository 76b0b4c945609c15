"""What the recipes that a study uses say, of all the notes or of a period."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from recipe.core.question import Question
from recipe.core.tables import RESULTS, SERIES
from recipe.engine.workspace import Workspace
from recipe.kinds.stages import Stages, UsedRecipe
from recipe_adapters.problems import Problem


class Asked(NamedTuple):
    recipe: str  # its name under `uses`
    question: Question


class Limits(NamedTuple):
    name: str  # the same for the same limits
    query: str  # as `Stages.for_period` takes it, with the study's catalog in its names


@dataclass
class Answers:
    """Each recipe is asked once for each period. The patients of a later column are among those of an earlier one."""

    work: Workspace
    used: Mapping[str, UsedRecipe]
    problems: list[Problem] = field(default_factory=list)
    _numbers: dict[tuple[str, str], int] = field(default_factory=dict)

    def results(self, asked: Asked, limits: Limits | None) -> str:
        """A table in the columns of RESULTS, with every question of the recipe."""
        if limits:
            self.problems += self._undated_answers(asked)
        return f"results_{self._ask(asked.recipe, limits)}"

    def series(self, asked: Asked, limits: Limits | None) -> str:
        """Likewise, in the columns of SERIES."""
        return f"series_{self._ask(asked.recipe, limits)}"

    def patients(self, recipe: str) -> str:
        """A query of those who have a note that the recipe reads."""
        return f"SELECT person_id FROM {self.used[recipe].stages.work.catalog}.note_index"

    def _ask(self, recipe: str, limits: Limits | None) -> int:
        key = recipe, limits.name if limits else ""
        if key not in self._numbers:
            number = self._numbers[key] = len(self._numbers)
            used = self.used[recipe]
            with self._stages(recipe, limits) as stages:
                stages.work.declare("asked", RESULTS, used.results_query("results"))
                stages.work.db.execute(f"CREATE TABLE {self.work.catalog}.results_{number} AS FROM asked")
                if any(question.has_series for question in used.questions.values()):
                    stages.work.declare("asked", SERIES, "FROM series")
                    stages.work.db.execute(f"CREATE TABLE {self.work.catalog}.series_{number} AS FROM asked")
        return self._numbers[key]

    @contextmanager
    def _stages(self, recipe: str, limits: Limits | None) -> Iterator[Stages[Any]]:
        used = self.used[recipe]
        if limits is None:
            yield used.stages
            return
        cache = self.work.cached("period", recipe, limits.name, suffix="")
        period = f"FROM ({limits.query}) WHERE person_id IN ({self.patients(recipe)})"
        timed = [name for name, question in used.questions.items() if question.is_timed]
        with used.stages.for_period(period, used.model, cache, timed) as stages:
            yield stages

    def _undated_answers(self, asked: Asked) -> Iterator[Problem]:
        name = asked.question.name
        if count := self.used[asked.recipe].stages.work.row(_UNDATED, name=name)["answers"]:
            message = (
                "an answer from `known` has no date, so a column with a date limit does not use it. "
                f"A column of {name} with no limit does, and `coalesce` joins two columns."
            )
            yield Problem("undated-answer", "warning", name, message, count)


_UNDATED = "SELECT count(*) AS answers FROM known_values WHERE question = $name"

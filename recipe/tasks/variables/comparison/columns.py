"""A run's values, as one array for each variable, with the patients in a fixed order."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe.engine.workspace import Workspace
from recipe.tasks.variables.comparison.statistics import Numbers
from recipe.tasks.variables.settings import VariablesRecipe
from recipe.tasks.variables.comparison.typed import categories_of, unit_of


@dataclass(frozen=True)
class Column:
    values: Numbers  # NaN when unknown; for a category, its place in `categories`
    categories: list[str] | None  # None for a number
    unit: str = ""


def load_columns(work: Workspace, recipe: VariablesRecipe) -> dict[str, Column]:
    """Needs `patients`, `persons` and `results`. Age and sex come from the persons, unless the recipe has its own."""

    def cells(query: str, *parameters: str) -> pa.ChunkedArray:
        return work.db.execute(query, parameters).to_arrow_table()[0]

    columns = {}
    for name, categories, unit in (("age", None, "years"), ("sex", ["female", "male"], "")):
        if name not in recipe.shown and (found := cells(_OF_PERSONS.format(name))).null_count < len(found):
            columns[name] = _column(found, categories, unit)
    for name in recipe.shown:
        declared = None if recipe.variables[name].is_number else categories_of(recipe, name)
        columns[name] = _column(cells(_OF_RESULTS, name), declared, unit_of(recipe, name))
    return columns


def _column(cells: pa.ChunkedArray, declared: list[str] | None, unit: str) -> Column:
    if declared is None:
        return Column(np.asarray(cells.cast(pa.float64()).to_numpy()), None, unit)
    categories = list(dict.fromkeys([*declared, *sorted(cells.drop_null().unique().to_pylist())]))
    places = pc.index_in(cells, pa.array(categories, pa.string()))
    return Column(np.asarray(places.cast(pa.float64()).to_numpy()), categories)


_OF_PERSONS = "SELECT {}::TEXT FROM patients LEFT JOIN persons USING (person_id) ORDER BY person_id"
_OF_RESULTS = """
SELECT value FROM patients LEFT JOIN (FROM results WHERE variable = ?) USING (person_id) ORDER BY person_id"""

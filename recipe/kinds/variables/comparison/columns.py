"""A run's values, as one array for each variable, with the patients in a fixed order."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.question import NO
from recipe.core.typed_values import spellings_of
from recipe.engine.workspace import Workspace
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.questions import TypedValueReader, categories_of, typed_value_reader
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.variable import Variable

_SEXES = ["female", "male"]
_OF_PERSONS = (
    "SELECT age::TEXT AS age, sex::TEXT AS sex FROM patients LEFT JOIN persons USING (person_id) ORDER BY person_id"
)
_OF_RESULTS = """
SELECT value FROM patients LEFT JOIN (FROM results WHERE variable = ?) USING (person_id) ORDER BY person_id"""


@dataclass(frozen=True)
class VariableColumn:
    values: Numbers  # NaN when unknown; for a category, its place in `categories`
    reader: TypedValueReader  # of the values in a condition
    categories: list[str] | None = None  # None for a number


def load_columns(
    work: Workspace, recipe: VariablesRecipe, language: str, learned: Container[str]
) -> dict[str, VariableColumn]:
    """Needs `patients`, `persons` and `results`. An age from the notes fills in for a missing birth date."""
    persons = work.db.sql(_OF_PERSONS).to_arrow_table()
    in_years = TypedValueReader(language, unit="years")
    columns = {}
    if persons["age"].null_count < len(persons):
        columns["age"] = _column(persons["age"], in_years)
    if persons["sex"].null_count < len(persons):
        columns["sex"] = _column(persons["sex"], TypedValueReader(language, spellings=spellings_of(_SEXES)), _SEXES)
    for name in recipe.shown:
        variable = recipe.variables[name]
        reader = typed_value_reader(name, variable, language)
        cells = work.db.sql(_OF_RESULTS, params=[name]).to_arrow_table()["value"]
        if variable.type == "presence" and name not in learned:  # a model says no, or is unsure
            cells = cells.fill_null(NO)
        if not variable.is_number:
            columns[name] = _column(cells, reader, _categories(variable, cells))
        elif name == "age" and name in columns:
            columns[name] = _column(pc.coalesce(persons["age"], cells), in_years)
        else:
            columns[name] = _column(cells, reader)
    return columns


def _categories(variable: Variable, cells: pa.ChunkedArray) -> list[str]:
    """The recipe's, then those that came from the registry or are written as codes."""
    listed = categories_of(variable)
    return [*listed, *sorted(set(cells.drop_null().unique().to_pylist()).difference(listed))]


def _column(cells: pa.ChunkedArray, reader: TypedValueReader, categories: list[str] | None = None) -> VariableColumn:
    if categories is not None:
        cells = pc.index_in(cells, pa.array(categories, pa.string()))
    return VariableColumn(np.asarray(cells.cast(pa.float64()).to_numpy()), reader, categories)

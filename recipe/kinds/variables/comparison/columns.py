"""A run's values, as one array for each variable, with the patients in a fixed order."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.question import NO
from recipe.core.typed_values import spellings_of
from recipe.engine.workspace import Workspace
from recipe.evaluation.statistics import Numbers
from recipe.kinds.variables.questions import categories_of, spellings_for
from recipe.kinds.variables.settings import Variable, VariablesRecipe


@dataclass(frozen=True)
class Column:
    values: Numbers  # NaN when unknown; for a category, its place in `categories`
    categories: list[str] | None = None  # None for a number
    spellings: dict[str, str] = field(default_factory=dict)
    unit: str = ""
    language: str = ""  # in which a condition writes its numbers


def load_columns(work: Workspace, recipe: VariablesRecipe, language: str) -> dict[str, Column]:
    """Needs `patients`, `persons` and `results`. An age from the notes fills in for a missing birth date."""

    def cells(query: str, *parameters: str) -> pa.ChunkedArray:
        return work.db.sql(query, params=list(parameters)).to_arrow_table()[0]

    columns = {}
    if (ages := cells(_OF_PERSONS.format("age"))).null_count < len(ages):
        columns["age"] = _numbers(ages, "years")
    if (sexes := cells(_OF_PERSONS.format("sex"))).null_count < len(sexes):
        columns["sex"] = _categories(sexes, ["female", "male"], None)
    for name in recipe.shown:
        variable, found = recipe.variables[name], cells(_OF_RESULTS, name)
        if variable.is_number and name == "age" and name in columns:
            columns[name] = _numbers(pc.coalesce(ages, found), "years")
        elif variable.is_number:
            columns[name] = _numbers(found, variable.measure.unit)
        else:
            found = found.fill_null(NO) if variable.type == "presence" else found
            columns[name] = _categories(found, categories_of(variable), variable)
    return {name: replace(column, language=language) for name, column in columns.items()}


def _numbers(cells: pa.ChunkedArray, unit: str) -> Column:
    return Column(np.asarray(cells.cast(pa.float64()).to_numpy()), unit=unit)


def _categories(cells: pa.ChunkedArray, categories: list[str], variable: Variable | None) -> Column:
    places = pc.index_in(cells, pa.array(categories, pa.string()))
    spellings = spellings_for(variable) if variable else spellings_of(categories)
    return Column(np.asarray(places.cast(pa.float64()).to_numpy()), categories, spellings)


_OF_PERSONS = "SELECT {}::TEXT FROM patients LEFT JOIN persons USING (person_id) ORDER BY person_id"
_OF_RESULTS = """
SELECT value FROM patients LEFT JOIN (FROM results WHERE variable = ?) USING (person_id) ORDER BY person_id"""

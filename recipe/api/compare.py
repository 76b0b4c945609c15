"""`recipe compare`."""

import os
import re
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.manifest import write_manifest
from recipe.core.progress import no_progress
from recipe.core.run import AnyPath, Run
from recipe.core.version import versions
from recipe.engine.run_folder import RECIPES, open_run
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.kinds.variables.comparison import groups, table, wording
from recipe.kinds.variables.comparison.columns import VariableColumn, load_columns
from recipe.kinds.variables.comparison.conditions import SIGN, YES, meet
from recipe.kinds.variables.comparison.groups import PatientGroup
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.report.page import write_page
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.frames import AnyTable, table_input
from recipe_adapters.problems import Problem, did_you_mean

_TABLES = ("patients", "persons", "results")


@dataclass(frozen=True)
class Comparison:
    folder: Path
    groups: list[dict[str, Any]]  # the name and the number of patients of each
    left_out: int  # patients of the run who are in neither
    rows: list[dict[str, Any]]  # as in comparison.csv
    problems: list[Problem]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}


def compare(
    folder: AnyPath, group: AnyTable, other: AnyTable | None = None, *, among: AnyTable | None = None, out: AnyPath
) -> Comparison:
    """Compare two groups on every variable of a run. Without `other`, with those known not to be in `group`.

    A group is a file or a DataFrame with a person_id column, a cohort run's `FOLDER` or `FOLDER:criterion`, or
    conditions.
    """
    run = Run.open(folder)
    if run.task == "study":
        raise ConfigError(
            f"{run.folder} is the run of a study. To compare groups on its columns, give it a `group_by` and read "
            f"Table 1 in its report. Or name the run of a variables recipe that it uses, in {run.folder / RECIPES}."
        )
    if run.task != "variables":
        raise ConfigError(f"{run.folder} is the run of a {run.task} recipe. Name that of a variables recipe.")
    recipe = VariablesRecipe.model_validate(run.manifest["recipe"])
    with temporary_workspace() as work:
        for name in _TABLES:
            work.view(name, [run.parquet(name)])
        columns = load_columns(work, recipe, run.language, run.manifest.get("learned", ()))
        first = _group(work, group, columns, "group")
        second = first.rest() if other is None else _group(work, other, columns, "other")
        within = None if among is None else _group(work, among, columns, "among")
    members = [_members(side, within) for side in (first, second)]
    if both := int((members[0] & members[1]).sum()):
        raise RecipeError(f"{both:,} patient(s) are in both groups, and the tests need each patient in only one.")
    sizes = [
        {"name": side.name, "patients": int(inside.sum())}
        for side, inside in zip((first, second), members, strict=True)
    ]
    message = "a patient is not in the run, and is left out."
    problems = [
        Problem("group-without-notes", "warning", each.name, message, each.not_in_run)
        for each in (first, second, within)
        if each and each.not_in_run
    ]
    rows = table.side_by_side(columns, members, first.defined_by | second.defined_by, recipe.seed)
    left_out = int((~members[0] & ~members[1]).sum())
    content = {
        "command": "compare",
        "site": run.manifest["site"],
        "seed": recipe.seed,
        "recipe": run.manifest["recipe"],
        "versions": versions() | {"scipy": version("scipy")},
        "hashes": {
            "recipe": run.manifest["hashes"]["recipe"],
            **{name: sha256_of(run.parquet(name)) for name in _TABLES},
            "groups": fingerprint([inside.nonzero()[0].tolist() for inside in members]),
        },
        "groups": sizes,
        "among": within.name if within else None,
        "left_out": left_out,
        "tests": len({row["variable"] for row in rows if row["test"]}),
        "problems": [asdict(problem) for problem in problems],
    }
    return Comparison(_write(Path(out), content, rows), sizes, left_out, rows, problems)


def _members(group: PatientGroup, within: PatientGroup | None) -> NDArray[np.bool_]:
    members: NDArray[np.bool_] = group.truth == YES
    if within:
        members &= within.truth == YES
    if not members.any():
        where = f" among {within.name}" if within else ""
        raise RecipeError(f'The group "{group.name}" has no patient{where}, so there is nothing to compare.')
    return members


def _group(work: Workspace, typed: AnyTable, columns: dict[str, VariableColumn], role: str) -> PatientGroup:
    if not isinstance(typed, str | os.PathLike):
        return groups.listed(work, table_input(typed, role))
    text = os.fspath(typed).strip()
    path = os.path.expanduser(text)  # noqa: PTH111
    # Unlike pathlib, os.path answers False for conditions that are too long to be a file's name.
    if os.path.isfile(path):  # noqa: PTH113
        return groups.listed(work, Path(path))
    if os.path.isdir(path):  # noqa: PTH112
        return _cohort(work, Path(path).resolve(), None)
    for colon in reversed(list(re.finditer(":", path))):  # the folder and the criterion may each hold some
        cohort = path[: colon.start()]
        if os.path.isdir(cohort):  # noqa: PTH112
            return _cohort(work, Path(cohort).resolve(), path[colon.end() :].strip())
    if not SIGN.search(text):
        raise ConfigError(
            f'The group "{text}" is not a file, the folder of a cohort run, or conditions such as "age >= 50". '
            "Put quotes around conditions."
        )
    truth, named = meet(text, columns)
    return PatientGroup(text, truth, frozenset(named))


def _cohort(work: Workspace, folder: Path, criterion: str | None) -> PatientGroup:
    from recipe.kinds.cohort.settings import MET, CohortRecipe

    run = Run.open(folder)
    if run.task != "cohort":
        raise ConfigError(f"{folder} is not the run of a cohort recipe, so it is not a group.")
    recipe = CohortRecipe.model_validate(run.manifest["recipe"])
    parts = run.parquet("parts")
    if criterion is None:
        return groups.screened(work, f"eligible in {folder.name}", parts, dict(recipe.required))
    if not (name := {name.lower(): name for name in recipe.criteria}.get(criterion.lower())):
        hint = did_you_mean(criterion, recipe.criteria) or f" It has: {', '.join(recipe.criteria)}."
        raise ConfigError(f'{folder} has no criterion "{criterion}".{hint}')
    return groups.screened(work, name, parts, {name: MET})


def _write(out: Path, content: dict[str, Any], rows: list[table.ComparisonRow]) -> Path:
    types = dict.fromkeys(table.COLUMNS, pa.float64())
    types |= dict.fromkeys(table.TEXT_COLUMNS, pa.string()) | dict.fromkeys(table.COUNT_COLUMNS, pa.int64())
    with open_run(out, "compare", 1, no_progress, ["comparison.csv"], "variables") as folder:
        folder.work.db.register("comparison", pa.Table.from_pylist(rows, pa.schema(types)))
        folder.write_csv("comparison", "FROM comparison")
        manifest = write_manifest(folder.next, content)
        write_page(table.REPORT, folder.next / "report.html", manifest, rows=rows, say=wording)
        folder.publish({})
    return folder.path

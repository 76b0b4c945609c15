"""`recipe compare`."""

import os
import re
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.manifest import read_manifest, write_manifest
from recipe.core.progress import no_progress
from recipe.core.run import AnyPath
from recipe.core.version import versions
from recipe.engine.run_folder import open_run
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.kinds.variables.comparison import groups, table, wording
from recipe.kinds.variables.comparison.columns import Column, load_columns
from recipe.kinds.variables.comparison.conditions import SIGN, YES, meet
from recipe.kinds.variables.comparison.groups import Group
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.report.page import write_page
from recipe_adapters.errors import ConfigError, RecipeError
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
    folder: AnyPath, group: AnyPath, other: AnyPath | None = None, *, among: AnyPath | None = None, out: AnyPath
) -> Comparison:
    """Compare two groups on every variable of a run. Without `other`, with those known not to be in `group`.

    A group is a file with a person_id column, a cohort run's `FOLDER` or `FOLDER:criterion`, or conditions.
    """
    folder = Path(folder).absolute()
    run = read_manifest(folder)
    if run["recipe"]["task"] != "variables":
        raise ConfigError(f"{folder} is the run of a {run['recipe']['task']} recipe. Name that of a variables recipe.")
    recipe = VariablesRecipe.model_validate(run["recipe"])
    with temporary_workspace() as work:
        for name in _TABLES:
            work.view(name, [_output(folder, name)])
        columns = load_columns(work, recipe, run["language"])
        first = _group(work, group, columns)
        second = first.rest() if other is None else _group(work, other, columns)
        within = [] if among is None else [_group(work, among, columns)]
    members = [side.truth == YES for side in (first, second)]
    for limit in within:
        members = [inside & (limit.truth == YES) for inside in members]
    if both := int((members[0] & members[1]).sum()):
        raise RecipeError(f"{both:,} patient(s) are in both groups, and the tests need each patient in only one.")
    sizes = [
        {"name": side.name, "patients": int(inside.sum())}
        for side, inside in zip((first, second), members, strict=True)
    ]
    for size in sizes:
        if not size["patients"]:
            where = "".join(f" among {limit.name}" for limit in within)
            raise RecipeError(f'The group "{size["name"]}" has no patient{where}, so there is nothing to compare.')
    problems = [
        Problem(
            "group-without-notes",
            "warning",
            each.name,
            "a patient is not in the run, and is left out.",
            each.not_in_run,
        )
        for each in (first, second, *within)
        if each.not_in_run
    ]
    rows = table.side_by_side(columns, members, first.defined_by | second.defined_by, recipe.seed)
    left_out = int((~members[0] & ~members[1]).sum())
    content = {
        "command": "compare",
        "site": run["site"],
        "seed": recipe.seed,
        "recipe": run["recipe"],
        "versions": versions() | {"scipy": version("scipy")},
        "hashes": {"recipe": run["hashes"]["recipe"]}
        | {name: sha256_of(_output(folder, name)) for name in _TABLES}
        | {"groups": fingerprint([inside.nonzero()[0].tolist() for inside in members])},
        "groups": sizes,
        "among": within[0].name if within else None,
        "left_out": left_out,
        "tests": len({row["variable"] for row in rows if row["test"]}),
        "problems": [asdict(problem) for problem in problems],
    }
    return Comparison(_write(Path(out), content, rows), sizes, left_out, rows, problems)


def _output(folder: Path, name: str) -> Path:
    if not (path := folder / f"{name}.parquet").is_file():
        raise RecipeError(f"{folder} has lost its {path.name}. Run the command that made it again.")
    return path


def _group(work: Workspace, typed: AnyPath, columns: dict[str, Column]) -> Group:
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
    return Group(text, truth, frozenset(named))


def _cohort(work: Workspace, folder: Path, criterion: str | None) -> Group:
    from recipe.kinds.cohort.settings import MET, CohortRecipe

    settings = read_manifest(folder)["recipe"]
    if settings["task"] != "cohort":
        raise ConfigError(f"{folder} is not the run of a cohort recipe, so it is not a group.")
    recipe, parts = CohortRecipe.model_validate(settings), _output(folder, "parts")
    if criterion is None:
        return groups.screened(work, f"eligible in {folder.name}", parts, dict(recipe.required))
    if not (name := {name.lower(): name for name in recipe.criteria}.get(criterion.lower())):
        hint = did_you_mean(criterion, recipe.criteria) or f" It has: {', '.join(recipe.criteria)}."
        raise ConfigError(f'{folder} has no criterion "{criterion}".{hint}')
    return groups.screened(work, name, parts, {name: MET})


def _write(out: Path, content: dict[str, Any], rows: list[table.Figures]) -> Path:
    types = dict.fromkeys(table.COLUMNS, pa.float64())
    types |= dict.fromkeys(table.TEXT_COLUMNS, pa.string()) | dict.fromkeys(table.COUNT_COLUMNS, pa.int64())
    with open_run(out, "compare", 1, no_progress, ["comparison.csv"], "variables") as folder:
        folder.work.db.register("comparison", pa.Table.from_pylist(rows, pa.schema(types)))
        folder.write_csv("comparison", "FROM comparison")
        manifest = write_manifest(folder.next, content)
        write_page(table.REPORT, folder.next / "report.html", manifest, rows=rows, say=wording)
        folder.publish({})
    return folder.path

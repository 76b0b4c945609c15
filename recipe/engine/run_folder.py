"""A run's folder. Outputs are made aside and moved in at the end, so a failure leaves earlier results whole."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from recipe.core.disk import naming_full_disk
from recipe.core.manifest import MANIFEST, command_of, task_of
from recipe.core.progress import Progress
from recipe.engine.workspace import Workspace
from recipe_adapters.csv_output import write_query_csv
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.output_files import make_private, replace_file, replace_together

MODEL, LOCAL_MODEL, SITES, AUDIT_LOG = "model", "local-model", "sites", "audit.jsonl"
RECIPES = "recipes"  # holds a run for each recipe that this one uses
_WORK, _NEXT = ".work", "next"
_PUBLISHING = Path(_WORK, "publishing.json")  # stands in for the manifest while the outputs are swapped
_ALWAYS = ("report.html", MANIFEST)


class RunFolder:
    def __init__(self, path: Path, command: str, work: Workspace, outputs: Sequence[str]) -> None:
        self.path, self.command, self.work, self._outputs = path, command, work, outputs
        self.used: dict[str, RunFolder] = {}  # by their names in RECIPES
        self.next = work.scratch / _NEXT
        self.next.mkdir()

    def write_parquet(self, name: str, query: str) -> None:
        self.work.db.sql(query).write_parquet(str(self.next / f"{name}.parquet"))

    def write_csv(self, name: str, query: str) -> None:
        write_query_csv(self.next / f"{name}.csv", self.work.db.sql(query))

    def publish(self, models: dict[str, Path]) -> None:
        """Swaps the outputs, and drops what the cache holds from earlier runs.

        The manifest goes first and comes back last, so a mix of old and new never passes for a finished run. If a file
        is in use, nothing changes, and a new model stays in the cache for the next run.
        """
        new = {model: self.path / name for name, model in models.items() if model != self.path / name}
        for file in sorted(self.next.iterdir(), key=lambda file: file.name == MANIFEST):
            new[file] = self.path / file.name
        names = dict.fromkeys([MANIFEST, *self._outputs, *(path.name for path in new.values())])
        old = [self.path / name for name in names if self.path / name != models.get(name)]
        stale = self.work.stale() - new.keys()
        marker = self.work.scratch / _PUBLISHING.name
        marker.write_text(json.dumps([self.command, task_of(self.next)]), encoding="utf-8")
        replace_file(marker, self.path / _PUBLISHING)
        try:
            replace_together([*old, *stale], new, trash=self.work.scratch)
        finally:
            if not is_half_published(self.path):
                (self.path / _PUBLISHING).unlink()


def is_half_published(path: Path) -> bool:
    return (path / _PUBLISHING).exists() and command_of(path) is None


@contextmanager
def open_run(
    path: Path,
    command: str,
    workers: int | None,
    progress: Progress,
    outputs: Sequence[str],
    task: str,
    trunk: Workspace | None = None,
) -> Iterator[RunFolder]:
    """`outputs` are the names that the command may write, besides the report and the manifest."""
    path, outputs = path.absolute(), [*outputs, *_ALWAYS]
    _refuse_foreign_files(path, command, task, outputs)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if {entry.name for entry in path.iterdir()} <= {
        *outputs,
        _WORK,
        RECIPES,
    }:  # others may need a folder that holds more
        make_private(path)
    (path / _WORK).mkdir(mode=0o700, exist_ok=True)
    scratch, cache = path / _WORK / "scratch", path / _WORK / "cache"
    try:
        lock = FileLock(path / _WORK / "lock").acquire(blocking=False)
    except Timeout:
        raise RecipeError(f"Another run is using {path}. Wait for it, or choose another --out.") from None
    with lock, naming_full_disk(path):
        shutil.rmtree(scratch, ignore_errors=True)  # left by a run that was killed
        scratch.mkdir()
        cache.mkdir(exist_ok=True)
        work = Workspace(scratch, cache, workers, progress, trunk)
        try:
            with work.opened():
                yield RunFolder(path, command, work, outputs)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _refuse_foreign_files(path: Path, command: str, task: str, outputs: Sequence[str]) -> None:
    if path.exists() and not path.is_dir():
        raise ConfigError(f"{path} is a file. Give --out a folder.")
    earlier, earlier_task = command_of(path), task_of(path)
    if is_half_published(path):
        earlier, earlier_task = json.loads((path / _PUBLISHING).read_bytes())
    if earlier not in (None, command):
        raise ConfigError(f"{path} holds the results of `recipe {earlier}`, which would be lost. Choose another --out.")
    if earlier_task not in (None, task):
        raise ConfigError(
            f"{path} holds the results of a {earlier_task} recipe, which would be lost. Choose another --out."
        )
    taken = [name for name in outputs if (path / name).exists()]
    if taken and earlier is None:
        raise ConfigError(
            f"{path} is not a run's folder, and its {taken[0]} would be overwritten. Choose another --out."
        )

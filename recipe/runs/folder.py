"""A run's folder. Outputs are made aside and moved in at the end, so a failure leaves earlier results whole."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from recipe.engine.workspace import Progress, Workspace
from recipe.runs.manifest import MANIFEST, command_of, task_of
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.formulas import FORMULA_START

MODEL, LOCAL_MODEL, SITES, AUDIT_LOG = "model", "local-model", "sites", "audit.jsonl"
_WORK, _NEXT = ".work", "next"
_ALWAYS = ("report.html", MANIFEST)


class RunFolder:
    def __init__(self, path: Path, command: str, work: Workspace, outputs: Sequence[str]) -> None:
        self.path, self.command, self.work, self._outputs = path, command, work, outputs
        self.next = work.scratch / _NEXT
        self.next.mkdir()

    def write_parquet(self, name: str, query: str) -> None:
        self.work.db.sql(query).write_parquet(str(self.next / f"{name}.parquet"))

    def write_csv(self, name: str, query: str) -> None:
        """A text cell that a spreadsheet would run as a formula gets a leading apostrophe."""
        rows = self.work.db.sql(query)
        cells = [
            rf"""regexp_replace("{column}", '^({FORMULA_START})', '''\1') AS "{column}" """
            if str(kind) == "VARCHAR"
            else f'"{column}"'
            for column, kind in zip(rows.columns, rows.types, strict=True)
        ]
        rows.project(", ".join(cells)).write_csv(str(self.next / f"{name}.csv"))

    def publish(self, models: dict[str, Path]) -> None:
        """Move the new outputs in, the manifest last, and drop what the cache holds from earlier runs."""
        for name in self._outputs:
            old = self.path / name
            if old.exists() and old != models.get(name) and not (self.next / name).exists():
                old.rename(self.work.scratch / f"replaced-{name}")
            if name in models:
                models[name].rename(old)
        for file in sorted(self.next.iterdir(), key=lambda file: file.name == MANIFEST):
            file.replace(self.path / file.name)
        for stale in set(self.work.cache.iterdir()) - self.work.in_use:
            shutil.rmtree(stale) if stale.is_dir() else stale.unlink()


@contextmanager
def open_run(
    path: Path, command: str, workers: int | None, progress: Progress, outputs: Sequence[str], task: str
) -> Iterator[RunFolder]:
    """`outputs` are the names that the command may write, besides the report and the manifest."""
    path, outputs = path.absolute(), [*outputs, *_ALWAYS]
    _refuse_foreign_files(path, command, task, outputs)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    (path / _WORK).mkdir(mode=0o700, exist_ok=True)
    scratch, cache = path / _WORK / "scratch", path / _WORK / "cache"
    try:
        lock = FileLock(path / _WORK / "lock").acquire(blocking=False)
    except Timeout:
        raise RecipeError(f"Another run is using {path}. Wait for it, or choose another --out.") from None
    with lock:
        shutil.rmtree(scratch, ignore_errors=True)  # left by a run that was killed
        scratch.mkdir()
        cache.mkdir(exist_ok=True)
        work = Workspace(scratch, cache, workers, progress)
        try:
            yield RunFolder(path, command, work, outputs)
        finally:
            work.db.close()
            shutil.rmtree(scratch, ignore_errors=True)


def _refuse_foreign_files(path: Path, command: str, task: str, outputs: Sequence[str]) -> None:
    if path.exists() and not path.is_dir():
        raise ConfigError(f"{path} is a file. Give --out a folder.")
    earlier = command_of(path)
    if earlier not in (None, command):
        raise ConfigError(f"{path} holds the results of `recipe {earlier}`, which would be lost. Choose another --out.")
    if task_of(path) not in (None, task):
        raise ConfigError(
            f"{path} holds the results of a {task_of(path)} recipe, which would be lost. Choose another --out."
        )
    # A run that was killed while it moved its outputs in has no manifest yet, but it left its scratch folder.
    taken = [name for name in outputs if (path / name).exists()]
    if taken and earlier is None and not (path / _WORK / "scratch" / _NEXT).is_dir():
        raise ConfigError(
            f"{path} is not a run's folder, and its {taken[0]} would be overwritten. Choose another --out."
        )

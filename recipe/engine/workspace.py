"""Where a command computes: a database, scratch files, cached shards and worker processes."""

import os
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from joblib import Parallel, delayed, parallel_config
from joblib.externals.loky import get_reusable_executor, process_executor

from recipe.core.checksums import checksum_file, fingerprint
from recipe.core.disk import naming_full_disk
from recipe.core.garbage import collect_seldom
from recipe.core.progress import Progress, no_progress
from recipe.core.sql import identifier, quoted
from recipe.engine.jobs import Job
from recipe.engine.segments import Segments
from recipe.engine.threads import cores, limit_threads
from recipe_adapters.database import spilling_database, without_wildcards
from recipe_adapters.errors import RecipeError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.output_files import draft_of

_MACROS = """
CREATE MACRO first_day(iso) AS left(iso || '-01-01', 10)::DATE;
CREATE MACRO last_day_of(iso) AS CASE length(iso)
    WHEN 10 THEN first_day(iso) WHEN 7 THEN last_day(first_day(iso)) ELSE (left(iso, 4) || '-12-31')::DATE END;
CREATE MACRO plain_id(id) AS lower(ltrim(regexp_replace(id, '[.,]0+$', ''), '0'));
CREATE MACRO note_hash(note_date, date_order, text) AS md5(concat_ws('|', note_date, date_order, text));
CREATE MACRO draw(seed, name) AS (md5_number_lower(seed::TEXT || ':' || name)::DOUBLE + 1) / pow(2, 64);
"""


def connect(scratch: Path, threads: int = 4) -> duckdb.DuckDBPyConnection:
    """A database that spills to `scratch` and fetches nothing. `draw` is a seeded, stable number in (0, 1]."""
    database = spilling_database(scratch, min(threads, cores()))
    database.execute(_MACROS)
    return database


def _branch_of(database: duckdb.DuckDBPyConnection, catalog: str) -> duckdb.DuckDBPyConnection:
    branch = database.cursor()
    branch.execute(f"ATTACH ':memory:' AS {catalog}; USE {catalog}")
    branch.execute(_MACROS)
    return branch


def _start_worker(parent: int) -> None:
    # Where psutil is installed, loky takes a worker that loads a model for a leaking one, and restarts it.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    collect_seldom()
    limit_threads(1)
    if os.name == "posix":  # elsewhere, an orphan keeps its parent's number
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A killed parent cannot stop its workers, which would go on writing in a folder that is no longer locked."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def write_shard(table: pa.Table, path: Path) -> None:
    """The file appears whole or not at all."""
    with draft_of(path) as draft:
        pq.write_table(table, draft)


def read_shard(path: Path) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(use_threads=False)


def parquet_scan(files: Sequence[Path], **options: object) -> str:
    """What follows FROM to read these files. The options are those of DuckDB's read_parquet."""
    paths = ", ".join(quoted(without_wildcards(file)) for file in files)
    settings = "".join(f", {name} = {quoted(str(value))}" for name, value in options.items())
    return f"read_parquet([{paths}], hive_partitioning = false{settings})"


class Engine(Protocol):
    """Where the notes are, and what runs jobs on them."""

    def apply(self, job: Job, cache: Segments) -> None:
        """Writes a segment for each shard of the table `job_todo`."""

    def need_notes(self, query: str) -> None:
        """Makes the view `notes` hold at least the notes whose person_id and note_id the query gives."""

    def for_branch(self, branch: "Workspace") -> "Engine":
        """The engine of a branch, whose `note_index` has some of these notes."""


class Workspace:
    """`scratch` goes when the command ends, and alone holds note text. `cache` stays for the next run to resume."""

    def __init__(
        self, scratch: Path, cache: Path, workers: int | None, progress: Progress, trunk: "Workspace | None" = None
    ) -> None:
        """A branch shares its `trunk`'s memory, and reads its tables as `trunk.catalog.name`."""
        self.scratch = scratch
        self.cache = cache
        self.progress = progress
        self.workers = workers or cores()
        self.trunk = trunk
        self.catalog = f"branch_{uuid.uuid4().hex}" if trunk else "memory"
        self.db: duckdb.DuckDBPyConnection = (
            _branch_of(trunk.db, self.catalog) if trunk else connect(scratch, self.workers)
        )
        self.is_trial: bool = bool(trunk and trunk.is_trial)  # on a few texts, with a cache that nothing opens again
        self.timings: dict[str, float] = {}
        self.in_use: set[Path] = set()
        self.languages = language_codes()  # those that the notes may be in; reading them tells
        self.engine: Engine  # set when the notes are read

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Holds the libraries to its workers' cores, as its trunk already does for a branch. Closes the database."""
        with self.db, ExitStack() if self.trunk else limit_threads(self.workers):
            yield

    def cached(self, stage: str, *inputs: object, suffix: str = ".parquet") -> Path:
        """Where a stage keeps what it makes of these inputs. If it is there and intact, that work is done."""
        path = self.cache / f"{stage}-{fingerprint(*inputs)[:24]}{suffix}"
        self.in_use |= {path, checksum_file(path)}
        return path

    def stale(self) -> set[Path]:
        """What the cache holds from earlier runs, and this one has not asked for."""
        return set(self.cache.iterdir()) - self.in_use

    @contextmanager
    def branch(self, cache: Path | None = None) -> Iterator["Workspace"]:
        """A workspace with tables of its own, which go at the end. Without `cache`, it keeps nothing."""
        with TemporaryDirectory(dir=self.scratch) as folder:
            branch = Workspace(Path(folder), cache or Path(folder), self.workers, self.progress, trunk=self)
            branch.cache.mkdir(exist_ok=True)
            with branch.db:
                yield branch
            for path in branch.stale():
                path.rename(branch.scratch / f"stale-{path.name}")
            self.db.execute(f"DETACH {branch.catalog}")

    def map(
        self,
        label: str,
        function: Callable[..., None],
        jobs: Sequence[tuple[Any, ...]],
        parallel: bool = True,
        keep_workers: bool = True,
    ) -> None:
        """Call a pure function on each job's arguments, in worker processes when there is enough to share.

        Workers stay for the next call. Without `keep_workers` they end, and so let go of any file that they map.
        """
        if not jobs:
            return
        workers = self.workers if parallel and len(jobs) > 1 else 1
        self.progress(label, 0, len(jobs))
        with parallel_config("loky", inner_max_num_threads=1):
            pool = Parallel(
                workers,
                return_as="generator_unordered",
                batch_size=1,
                initializer=_start_worker,
                initargs=(os.getpid(),),
            )
            try:
                for done, _ in enumerate(pool(delayed(function)(*job) for job in jobs), 1):
                    self.progress(label, done, len(jobs))
            except BrokenProcessPool:
                raise RecipeError(
                    "A worker process died, most often for lack of memory. Lower resources.workers in the site file "
                    "and run again: finished work is kept."
                ) from None
        if workers > 1 and not keep_workers:  # after a failure, joblib has ended them
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.timings[stage] = round(self.timings.get(stage, 0) + time.perf_counter() - started, 2)

    def view(self, name: str, files: Sequence[Path], **options: object) -> None:
        self.db.execute(f"CREATE OR REPLACE VIEW {identifier(name)} AS FROM {parquet_scan(files, **options)}")

    def declare(self, name: str, schema: pa.Schema, query: str) -> None:
        """Creates a view with the schema's columns, then the query's others. Those that may be null may be missing."""
        present = self.db.sql(query).columns
        if missing := [field.name for field in schema if not field.nullable and field.name not in present]:
            raise RecipeError(f"The table {name} lacks the column {missing[0]}.")
        types = self.db.from_arrow(schema.empty_table()).types
        declared = [
            f"{identifier(column) if column in present else 'NULL'}::{sql_type} AS {identifier(column)}"
            for column, sql_type in zip(schema.names, types, strict=True)
        ]
        others = [identifier(column) for column in present if column not in schema.names]
        self.db.execute(f"CREATE OR REPLACE VIEW {name} AS SELECT {', '.join([*declared, *others])} FROM ({query})")

    def replace(self, name: str, query: str) -> None:
        """Makes a table or a view a table of the query's rows. The query may read it."""
        self.db.execute(f"CREATE TABLE replacement AS {query}")
        is_view = self.rows(
            "FROM duckdb_views() WHERE (database_name, view_name) = ($at, $name)", at=self.catalog, name=name
        )
        self.db.execute(f"DROP {'VIEW' if is_view else 'TABLE'} {name}; ALTER TABLE replacement RENAME TO {name}")

    def has(self, table: str) -> bool:
        return bool(self.rows("FROM (SHOW TABLES) WHERE name = $name", name=table))

    def table_hash(self, table: str) -> str:
        """Of its rows, in any order."""
        return fingerprint(self.row(f"SELECT sum(md5_number_lower(t::TEXT))::TEXT FROM {table} t"))

    def rows(self, query: str, **parameters: object) -> list[dict[str, Any]]:
        cursor = self.db.execute(query, parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def row(self, query: str, **parameters: object) -> dict[str, Any]:
        return self.rows(query, **parameters)[0]


@contextmanager
def temporary_workspace(workers: int | None = None, progress: Progress = no_progress) -> Iterator[Workspace]:
    """For a command that keeps nothing: a private folder under TMPDIR, removed at the end."""
    with TemporaryDirectory(prefix="siterecipe-") as folder:
        work = Workspace(Path(folder), Path(folder), workers, progress)
        with work.opened(), naming_full_disk(Path(folder).parent):
            yield work

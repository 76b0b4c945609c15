"""Running a function on Spark's executors, so that no failure quotes a note."""

import os
import pickle
import re
import sys
import traceback
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.version import read_source
from recipe.engine.threads import limit_threads
from recipe.engine.workspace import connect
from recipe_adapters.errors import ConfigError, RecipeError

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

Batches = Iterator[pa.RecordBatch]

_OURS = "siterecipe-failure"  # brackets our own message in the text of Spark's exception
_FEWEST_AT_ONCE = 32  # tasks kept waiting, so that dynamic allocation asks for more executors


def session() -> "SparkSession":
    try:
        from pyspark.sql import SparkSession
    except ImportError:
        raise ConfigError("`engine: spark` needs pyspark: pip install 'siterecipe[spark]'.") from None
    if "PYSPARK_GATEWAY_PORT" not in os.environ:  # spark-submit has not chosen the executors' Python
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    try:
        return SparkSession.builder.getOrCreate()
    except Exception:
        raise RecipeError(
            "Spark did not start. It needs Java 17 or later, on the PATH or under JAVA_HOME, and a cluster that "
            "answers. Check that `spark-submit --version` works."
        ) from None


@contextmanager
def withheld(doing: str, remedy: str) -> Iterator[None]:
    """Spark's own text can quote a note or a credential, so only the name of its error goes on."""
    from py4j.protocol import Py4JError  # type: ignore[import-untyped]
    from pyspark.errors import PySparkException

    try:
        yield
    except (Py4JError, PySparkException) as error:
        if ours := re.search(f"<{_OURS}>(.*?)</{_OURS}>", str(error), re.DOTALL):
            raise RecipeError(ours[1]) from None
        name = (isinstance(error, PySparkException) and error.getCondition()) or type(error).__name__
        raise RecipeError(f"Spark failed to {doing} ({name}; its text is withheld). {remedy}") from None


def map_batches(frame: "DataFrame", function: Callable[[Batches], Batches], schema: str) -> "DataFrame":
    return frame.mapInArrow(partial(_guarded, function, _whole_code()), schema)


def gather(frame: "DataFrame", function: Callable[[Batches], Iterator[Any]]) -> Iterator[Any]:
    """What `function` yields on each partition, as the partitions finish.

    Each is a Spark job of its own: `collect` would hold them all, and `toLocalIterator` would run one at a time.
    """
    context, tag = frame.sparkSession.sparkContext, uuid.uuid4().hex
    rows = map_batches(frame, partial(_pickled, function), "value binary").rdd

    def run(partition: int) -> list[Any]:
        context.addJobTag(tag)
        return context.runJob(rows, lambda results: (row[0] for row in results), [partition])

    partitions = iter(range(rows.getNumPartitions()))
    with ThreadPoolExecutor(sys.maxsize) as pool:
        running: set[Any] = set()
        try:
            while True:
                room = max(_FEWEST_AT_ONCE, 2 * context.defaultParallelism) - len(running)
                running |= {pool.submit(run, partition) for partition in islice(partitions, max(room, 0))}
                if not running:
                    return
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                for future in finished:
                    yield from map(pickle.loads, future.result())
        finally:
            while running:
                context.cancelJobsWithTag(tag)
                running = wait(running, timeout=1).not_done


@contextmanager
def executor_database() -> Iterator[duckdb.DuckDBPyConnection]:
    with TemporaryDirectory(prefix="siterecipe-") as folder, connect(Path(folder), 1) as database:
        yield database


def _pickled(function: Callable[[Batches], Iterator[Any]], batches: Batches) -> Batches:
    for value in function(batches):
        yield pa.record_batch({"value": pa.array([pickle.dumps(value)], pa.binary())})


@cache
def _whole_code() -> str:
    """A hash of all the code that an executor might run."""
    folders = (Path(sys.modules[name].__path__[0]) for name in ("recipe", "recipe_adapters"))
    return fingerprint(sorted(read_source(path).digest for folder in folders for path in folder.rglob("*.py")))


def _guarded(function: Callable[[Batches], Batches], drivers_code: str, batches: Batches) -> Batches:
    """Runs on an executor, which logs whatever is raised."""
    limit_threads(1)
    try:
        if _whole_code() != drivers_code:
            raise RecipeError("The executors have another version of siterecipe than the driver. Pack it again.")
        yield from function(batches)
        return
    except RecipeError as error:
        message = str(error)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[-3:]
        places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        message = (
            f"Unexpected {type(error).__name__} on a Spark executor, at {places}. Its text is withheld, as it could "
            "quote a note. Check the executors' disk and memory, and run again: finished work is kept."
        )
    raise RuntimeError(f"<{_OURS}>{message}</{_OURS}>")  # out of the handler, so that it carries no cause

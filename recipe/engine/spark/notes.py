"""A site's notes, mapped to the common schema on the executors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from recipe.engine.corpus import NOTE_FACTS, Scope
from recipe.engine.id_checks import SeenIds
from recipe.engine.spark.cluster import Batches, executor_database, gather, map_batches, session, withheld
from recipe.engine.text_checks import TextChecks
from recipe_adapters.columns import Columns
from recipe_adapters.ledger import Ledger
from recipe_adapters.mapping import Mapping
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading
from recipe_adapters.schema import NOTES
from recipe_adapters.site import NoteSource, Site
from recipe_adapters.sources.listing import find_files
from recipe_adapters.sources.parquet import checked_column
from recipe_adapters.sources.parts import Part
from recipe_adapters.sources.rows import Rows

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

FACTS = pa.schema(
    [NOTES.field(name) for name in ("person_id", "note_id", "note_date", "note_type")]
    + [("characters", pa.int64()), ("content_hash", pa.string())]
)
_SPARK_NOTES = "person_id string, note_id string, text string, note_date date, note_type string, date_order string"
_SITE_KEYS = ("language", "date_order", "timezone", "clean_ids")  # all that a Mapping takes from the site
_TYPED_PARTITIONS = "spark.sql.sources.partitionColumnTypeInference.enabled"


@dataclass
class _Account:
    """What an executor found in one partition, besides the notes."""

    partition: int
    checks: TextChecks
    ledger: Ledger = field(default_factory=Ledger)
    matched: list[set[Any]] = field(default_factory=list)


@dataclass(frozen=True)
class _Reader:
    """One source, as an executor reads it. The columns that it is given are `fields`, in order."""

    site: Site
    source: NoteSource
    scope: Scope
    fields: list[str]
    place: str

    def notes(self, batches: Batches) -> Batches:
        return self.scope.keep(self._mapped(batches, self._new_account()))

    def facts(self, batches: Batches) -> Iterator[pa.Array | pa.Table | _Account]:
        """For each batch, the ids that it has and the facts of its notes in scope. Then the account."""
        account, ids = self._new_account(), []

        def watched() -> Batches:
            for batch in self._mapped(batches, account):
                ids.append(batch["person_id"].unique())
                yield batch

        with executor_database() as database:
            for batch in self.scope.keep(watched()):
                account.checks.look_at(batch, self.place)
                yield ids.pop()
                yield database.from_arrow(batch).select(NOTE_FACTS).to_arrow_table().cast(FACTS)
        yield account

    def _new_account(self) -> _Account:
        from pyspark import TaskContext

        task = TaskContext.get()
        return _Account(task.partitionId() if task else 0, TextChecks(self.site.language))

    def _mapped(self, batches: Batches, account: _Account) -> Batches:
        def rows(_: Columns) -> Iterator[Rows]:
            number = 1
            for batch in batches:
                # Spark shows times in the session's zone, and the local reader in UTC.
                cells = [checked_column(cells, in_utc=bool(getattr(cells.type, "tz", None))) for cells in batch.columns]
                numbers = range(number, number + len(batch))
                yield Rows(dict(zip(self.fields, cells, strict=True)), numbers, f"partition {account.partition}, row")
                number += len(batch)

        mapping = Mapping(self.site, self.source, NOTES, account.ledger)
        account.matched = _matched(mapping)
        return mapping.read(Part(self.source.label, mapping.columns, rows))


def _matched(mapping: Mapping) -> list[set[Any]]:
    """For each filter, the values that some row has had."""
    return [values.matched for _, _, values in mapping.selection.filters]


class SparkNotes:
    def __init__(self, reading: Reading, scope: Scope, seen: SeenIds, checks: TextChecks) -> None:
        self.spark = session()
        self._reading, self._scope, self._seen, self._checks = reading, scope, seen, checks
        self._frames: list[DataFrame] = []

    def facts(self) -> Batches:
        """Reads every source, and gives FACTS of each note in scope."""
        return self._reading.notes_mapped_by(self._read)

    def frame(self) -> "DataFrame":
        """The notes in scope, repeats included. Each use reads the sources again."""
        return reduce(lambda first, second: first.union(second), self._frames)

    def _read(self, source: NoteSource, mapping: Mapping, ledger: Ledger) -> Batches:
        site, place, accounts = self._reading.site, self._reading.place, []
        remedy = "Check that it exists, that it is a table or Parquet, and that every executor may read it."
        with withheld(f"read {source.label} ({place})", remedy):
            if (raw := self._open(source)) is None:
                message = f"{source.label} has no file to read. Paths are relative to the site file."
                ledger.add(Problem("missing-file", "error", place, message))
                return
            positions = mapping.columns.require(raw.columns)
            numbered = raw.toDF(*(f"c{i}" for i in range(len(raw.columns))))
            wanted = numbered.selectExpr(*(f"c{i} AS f{n}" for n, i in enumerate(positions.values())))
            settings = Site.model_construct(**{key: getattr(site, key) for key in _SITE_KEYS})
            reader = _Reader(settings, source, self._scope, list(positions), place)
            self._frames.append(map_batches(wanted, reader.notes, _SPARK_NOTES))
            for found in gather(wanted, reader.facts):
                if isinstance(found, _Account):
                    accounts.append(found)
                elif isinstance(found, pa.Table):
                    yield from found.to_batches()
                else:
                    self._seen.add("notes", found)
        for account in sorted(accounts, key=lambda account: account.partition):
            ledger.absorb(account.ledger)
            for ours, theirs in zip(_matched(mapping), account.matched, strict=True):
                ours |= theirs
            for key, tally in account.checks.tallies.items():
                self._checks.tallies[key].update(tally)

    def _open(self, source: NoteSource) -> "DataFrame | None":
        spark = self.spark
        if source.spark_table:
            spark.catalog.refreshTable(source.spark_table)  # a session remembers a table's files
            return spark.table(source.spark_table)
        if source.spark_path:
            paths = [source.spark_path]
        else:
            files = find_files(self._reading.site, source.source)
            paths = [re.sub(r"[][*?{}\\]", r"\\\g<0>", f"file:{file.absolute()}") for file in files]
        if not paths:
            return None
        before = str(spark.conf.get(_TYPED_PARTITIONS))
        spark.conf.set(_TYPED_PARTITIONS, "false")  # or the folder person_id=00123 would give 123
        try:
            return spark.read.parquet(*paths, mergeSchema=True)
        finally:
            spark.conf.set(_TYPED_PARTITIONS, before)

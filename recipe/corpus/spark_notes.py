"""A site's notes, mapped to the common schema on the executors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from recipe.core.tables import NOTE_FACTS, TEXT_FACT_COLUMNS
from recipe.corpus.id_checks import SeenIds
from recipe.corpus.scope import Scope
from recipe.corpus.text_checks import TextChecks
from recipe.engine.spark.cluster import Batches, executor_database, gather, map_batches, session, withheld
from recipe_adapters.columns import ColumnError, Columns
from recipe_adapters.ledger import Ledger
from recipe_adapters.mapping import Context, Mapping
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading
from recipe_adapters.rows import Rows
from recipe_adapters.schema import NOTES
from recipe_adapters.site import NoteSource, Site
from recipe_adapters.sources.listing import find_files
from recipe_adapters.sources.parquet import checked_column
from recipe_adapters.sources.parts import Part

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

FACTS = pa.schema([*map(NOTES.field, ("person_id", "note_id", "note_date", "note_type")), *TEXT_FACT_COLUMNS])
_SPARK_NOTES = "person_id string, note_id string, text string, note_date date, note_type string, date_order string"
_SITE_KEYS = ("language", "date_order", "timezone", "clean_ids")  # all that a Mapping takes from the site
_UTC = ("UTC", "Etc/UTC", "GMT", "Etc/GMT", "Z", "+00:00")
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
    needs: NoteNeeds | None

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

        mapping = Mapping(self.site, self.source, NOTES, account.ledger, Context(self.needs))
        account.matched = _matched(mapping)
        return mapping.read([Part(self.source.label, mapping.columns, rows)], _refuse_columns)


def _refuse_columns(part: Part, error: ColumnError) -> None:
    raise error  # the driver has already found the columns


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
            wanted = self._select(raw, positions, source)
            settings = Site.model_construct(**{key: getattr(site, key) for key in _SITE_KEYS})
            reader = _Reader(settings, source, self._scope, list(positions), place, mapping.context.needs)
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

    def _select(self, raw: "DataFrame", positions: dict[str, int], source: NoteSource) -> "DataFrame":
        """A column for each field, in order. A note's rows are all in one partition."""
        numbered = raw.toDF(*(f"c{i}" for i in range(len(raw.columns))))
        names = {field: f"f{number}" for number, field in enumerate(positions)}  # a filter's field can be any text
        wanted = numbered.selectExpr(*(f"c{i} AS {names[field]}" for field, i in positions.items()))
        has_own_zone = source.timezone or self._reading.site.timezone
        if not has_own_zone and self.spark.conf.get("spark.sql.session.timeZone") not in _UTC:
            # The day is then the one that the site's own Spark shows.
            times = [field for field, kind in wanted.dtypes if kind == "timestamp"]
            wanted = wanted.withColumns({field: wanted[field].cast("timestamp_ntz") for field in times})
        if source.has_several_rows_a_note:
            together = wanted.repartition(max(wanted.rdd.getNumPartitions(), 1), names["note_id"])
            # Sorted, so that each scan learns from the same first notes how parts are joined.
            return together.sortWithinPartitions(names["note_id"], names["person_id"])
        return wanted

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

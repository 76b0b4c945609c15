"""With a column of modification times, reads only the notes of the patients whose notes have changed.

The cache remembers each row's length and hash, under its ids, date, type and time. It holds no text.
"""

from collections.abc import Iterator
from datetime import date
from importlib.metadata import version

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.core.checksums import is_intact, writing_with_checksum
from recipe.core.tables import TEXT_FACT_COLUMNS, TEXT_FACTS
from recipe.engine.held_notes import HeldNotes
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters.cell_dates import parse_cell_date
from recipe_adapters.errors import RecipeError
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem, errors
from recipe_adapters.reading import Reading
from recipe_adapters.schema import LISTED_NOTES, NOTES

NOTES_OR_FACTS = pa.schema([field.with_nullable(True) for field in (*NOTES, *TEXT_FACT_COLUMNS)])
"""A recalled note has no text."""
_ROWS_READ = pa.schema([*LISTED_NOTES, *TEXT_FACT_COLUMNS])
_DAYS = pa.schema(dict.fromkeys(("modified", "date_order", "day"), pa.string()))

SAMPLE = 500  # unchanged notes that are read all the same, to check the column and the text
_LEAST_RECALLED = 0.5  # of the notes; for fewer, one pass over all is faster than asking by id
_MOST_DAYS = 50_000  # a column with more values than this does not hold days
_RECALLED_ROWS = 100_000  # in a batch
_UNTOLD = "a note has changed and its `modified` has not"


class ChangedNotes:
    def __init__(self, reading: Reading, work: Workspace, needs: NoteNeeds) -> None:
        self.recalled = 0  # notes
        self.problems: list[Problem] = []
        self._reading = reading
        self._work = work
        self._needs = needs
        self._held = HeldNotes(work, self._missing_notes)
        sources = [source.model_dump_json(exclude_defaults=True) for source in reading.site.notes]
        self._memory = work.cached("notes", sources, reading.site.language, repr(needs), version("siterecipe"))

    def passes(self) -> Iterator[Iterator[pa.RecordBatch]]:
        """Each gives every note, as NOTES_OR_FACTS. A second follows if the first finds the column at fault."""
        work = self._work
        work.db.from_arrow(LISTED_NOTES.empty_table()).create_view("listed_notes")
        work.db.from_arrow(_ROWS_READ.empty_table()).create("recalled_notes")
        if is_intact(self._memory) and self._compare():
            yield self._read_changes()
            if not work.rows(_CONTRADICTED):
                self._remember()
                return
            message = f"{_UNTOLD}, so all were read. Check that the column follows every change to the text."
            self.problems.append(Problem("unreliable-modified", "warning", "notes, column modified", message))
        self.recalled = 0
        work.db.execute("TRUNCATE recalled_notes")
        yield self._read(None)
        self._remember()

    def fetch(self, query: str) -> None:
        """As `Engine.need_notes`."""
        if not self._held.hold(query):
            self._memory.unlink(missing_ok=True)
            raise RecipeError(
                f"Either the notes changed while they were being read, or {_UNTOLD}. "
                "Run again: all will be read, and finished work is kept."
            )

    def _compare(self) -> bool:
        """Creates `ids_to_read` and fills `recalled_notes`. Tells whether enough is recalled to gain by it."""
        work = self._work
        listing = self._new_reading()
        stage(work, "listed_notes", LISTED_NOTES, listing.listed_notes())
        work.view("remembered_notes", [self._memory])
        work.db.execute(_COMPARE.format(today=date.today().toordinal(), sample=SAMPLE))
        self.recalled = self._count("recalled_notes")
        return not errors(listing.problems) and self.recalled > _LEAST_RECALLED * self._count("listed_notes")

    def _read_changes(self) -> Iterator[pa.RecordBatch]:
        yield from self._read({None, *self._note_ids("ids_to_read")})  # an empty row is told by its text
        recalled = self._work.db.sql("SELECT *, NULL::TEXT AS text FROM recalled_notes")
        for batch in recalled.to_arrow_reader(_RECALLED_ROWS):
            yield _as(NOTES_OR_FACTS, batch)

    def _read(self, note_ids: set[str | None] | None) -> Iterator[pa.RecordBatch]:
        """Creates `rows_read`."""
        work = self._work
        path = work.scratch / "rows_read.parquet"
        with pq.ParquetWriter(path, _ROWS_READ) as rows_read:
            for notes in self._reading.notes_with_times(note_ids):
                for batch in work.db.from_arrow(notes).select(f"*, {TEXT_FACTS}").to_arrow_table().to_batches():
                    rows_read.write_batch(_as(_ROWS_READ, batch))
                    yield _as(NOTES_OR_FACTS, batch)
        work.view("rows_read", [path])

    def _remember(self) -> None:
        work = self._work
        work.db.execute(_ROWS_NOW)
        days = [
            cell | {"day": day.iso}
            for cell in work.rows(_WITHOUT_MINUTES, most=_MOST_DAYS)
            if (day := parse_cell_date(cell["modified"], cell["date_order"], None))
        ]
        work.db.register("modified_days", pa.Table.from_pylist(days, _DAYS))
        remembered = work.db.sql(_REMEMBER, params={"today": date.today().isoformat()})
        with writing_with_checksum(self._memory) as draft:
            remembered.write_parquet(str(draft))

    def _missing_notes(self) -> Iterator[pa.RecordBatch]:
        is_few = self._count("missing_notes") < (1 - _LEAST_RECALLED) * self._count("listed_notes")
        batches = self._new_reading().notes_with_times(set(self._note_ids("missing_notes")) if is_few else None)
        return (_as(NOTES, batch) for batch in batches)

    def _new_reading(self) -> Reading:
        """Its counts and problems are not the run's."""
        return Reading(self._reading.site, self._work.scratch, self._needs)

    def _count(self, table: str) -> int:
        return int(self._work.row(f"SELECT count(*) AS notes FROM {table}")["notes"])

    def _note_ids(self, table: str) -> list[str | None]:
        return [note_id for (note_id,) in self._work.db.execute(f"SELECT note_id FROM {table}").fetchall()]


def _as(schema: pa.Schema, batch: pa.RecordBatch) -> pa.RecordBatch:
    return batch.select(schema.names).cast(schema)


_CELL_NAMES = [name for name in LISTED_NOTES.names if name not in ("source_name", "part_name")]
_CELLS = ", ".join(_CELL_NAMES)
_SAME_CELLS = " AND ".join(f"now.{name} IS NOT DISTINCT FROM earlier.{name}" for name in _CELL_NAMES)

# A patient's other notes are read with a changed one, since the stages would otherwise fetch them in another pass.
_COMPARE = f"""
CREATE TABLE compared_notes AS
SELECT now.*, characters, content_hash, earlier.date_order IS NULL AS is_new
FROM (
    SELECT {_CELLS}, min(source_name) AS source_name, min(part_name) AS part_name, count(*) AS copies
    FROM listed_notes GROUP BY ALL) now
LEFT JOIN remembered_notes earlier ON {_SAME_CELLS};

CREATE TABLE ids_to_read AS
WITH changed_patients AS (
    SELECT person_id FROM compared_notes WHERE is_new
    UNION SELECT person_id FROM remembered_notes ANTI JOIN compared_notes USING (person_id, note_id))
SELECT note_id FROM compared_notes WHERE content_hash IS NULL OR copies > 1 OR person_id IN (FROM changed_patients)
UNION (SELECT note_id FROM compared_notes ORDER BY hash(note_id, {{today}}) LIMIT {{sample}});

INSERT INTO recalled_notes BY NAME
SELECT * EXCLUDE (copies, is_new) FROM compared_notes ANTI JOIN ids_to_read USING (note_id)
WHERE note_id IS NOT NULL;

DROP TABLE compared_notes"""

_CONTRADICTED = f"""
FROM rows_read now JOIN remembered_notes earlier ON {_SAME_CELLS} WHERE now.content_hash != earlier.content_hash
LIMIT 1"""

_ROWS_NOW = """
CREATE VIEW rows_now AS
FROM recalled_notes UNION ALL (FROM rows_read WHERE modified IS NOT NULL) UNION ALL BY NAME FROM listed_notes"""

_WITHOUT_MINUTES = r"""
SELECT DISTINCT modified, date_order FROM (
    SELECT DISTINCT source_name, modified, date_order FROM rows_now
    WHERE NOT regexp_matches(modified, '[:h](0[1-9]|[1-5]\d)'))
QUALIFY count(*) OVER (PARTITION BY source_name) <= $most"""

# A note may have changed again on the day of its export, and each file or table can have its own such day. A day that
# has not come is a placeholder, and tells nothing.
_OPEN_DAYS = """
SELECT source_name, part_name, modified, date_order, true AS is_open
FROM (SELECT DISTINCT source_name, part_name, modified, date_order FROM rows_now) JOIN modified_days
    USING (modified, date_order)
QUALIFY day >= coalesce(max(day) FILTER (day <= $today) OVER (PARTITION BY source_name, part_name), '')"""

# A row with no hash is read each time. It is kept so that it does not pass for a new one.
_REMEMBER = f"""
SELECT {_CELLS}, max(characters) AS characters,
    if(count(content_hash) = 1 AND count(is_open) = 0, max(content_hash), NULL) AS content_hash
FROM rows_now LEFT JOIN ({_OPEN_DAYS}) USING (source_name, part_name, modified, date_order) GROUP BY {_CELLS}"""

"""The view `notes`, where a command holds the text of only some notes and fetches others as it needs them."""

from collections.abc import Callable, Iterable

import pyarrow as pa

from recipe.engine.file_names import new_name
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters.schema import NOTES

Fetch = Callable[[], Iterable[pa.RecordBatch]]
"""Reads again at least the notes of the table `missing_notes`."""

_MISSING = """
CREATE OR REPLACE TABLE missing_notes AS SELECT person_id, note_id, content_hash
FROM note_index SEMI JOIN ({query}) USING (person_id, note_id) ANTI JOIN notes USING (person_id, note_id)"""

# Of a repeated note, the copy that `note_index` describes. By its row's number: DISTINCT would hold every text.
_ROWS_TO_KEEP = """
CREATE TABLE {fetched}_rows AS SELECT arg_min(file_row_number, (f.note_type, file_row_number)) AS file_row_number
FROM {fetched} f JOIN {wanted} USING (person_id, note_id)
WHERE content_hash = note_hash(f.note_date, date_order, text) GROUP BY person_id, note_id"""

_KEPT = "SELECT * EXCLUDE (file_row_number) FROM {fetched} SEMI JOIN {fetched}_rows USING (file_row_number)"


def stage_unchanged(work: Workspace, fetched: str, notes: Iterable[pa.RecordBatch], wanted: str) -> tuple[str, int]:
    """Stages the notes as `fetched`. Gives a query of those that `wanted` has by ids and hash, and their count."""
    stage(work, fetched, NOTES, notes, file_row_number=True)
    found = work.row(_ROWS_TO_KEEP.format(fetched=fetched, wanted=wanted))["Count"]
    return _KEPT.format(fetched=fetched), found


class HeldNotes:
    def __init__(self, work: Workspace, fetch: Fetch) -> None:
        self._work = work
        self._fetch = fetch
        self._queries = ["FROM notes_read"]

    def hold(self, query: str) -> bool:
        """Adds the notes whose person_id and note_id the query gives. False if one is no longer as it was indexed."""
        work = self._work
        if not work.has("notes"):  # none was read on this machine
            stage(work, "notes_read", NOTES, [])
            work.db.execute("CREATE VIEW notes AS FROM notes_read")
        work.db.execute(_MISSING.format(query=query))
        if not (missing := work.row("SELECT count(*) AS notes FROM missing_notes")["notes"]):
            return True
        unchanged, found = stage_unchanged(work, f"fetched_{new_name()}", self._fetch(), "missing_notes")
        self._queries.append(unchanged)
        work.db.execute(f"CREATE OR REPLACE VIEW notes AS {' UNION ALL '.join(self._queries)}")
        return bool(found == missing)

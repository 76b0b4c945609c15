"""The notes behind a finished run. A run keeps no text, so they are read again from the site's sources."""

from collections.abc import Collection

from recipe.core.run import Run
from recipe.corpus.scope import limit
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters import schema
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading
from recipe_adapters.site import Site

# A repeated note is kept by its row's number: DISTINCT would hold every text in memory.
_AS_THEY_WERE = """
CREATE TABLE rows_as_they_were AS
SELECT min(file_row_number) AS file_row_number FROM notes_now n JOIN run_notes r USING (person_id, note_id)
WHERE content_hash = note_hash(n.note_date, date_order, text) GROUP BY person_id, note_id;
CREATE VIEW notes AS
SELECT * EXCLUDE (file_row_number) FROM notes_now SEMI JOIN rows_as_they_were USING (file_row_number)"""


def load_notes(work: Workspace, run: Run, site: Site, patients: Collection[str] | None = None) -> list[Problem]:
    """Creates `notes`. A note that has changed since the run is left out, as its offsets could point at other words."""
    reading = Reading(site, work.scratch)
    batches = limit(reading.notes(), "person_id", None if patients is None else set(patients))
    stage(work, "notes_now", schema.NOTES, batches, file_row_number=True)
    work.view("run_notes", [run.parquet("notes")])
    work.db.execute(_AS_THEY_WERE)
    return reading.problems

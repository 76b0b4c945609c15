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


def load_notes(work: Workspace, run: Run, site: Site, patients: Collection[str] | None = None) -> list[Problem]:
    """Creates `notes`. A note that has changed since the run is left out, as its offsets could point at other words."""
    reading = Reading(site, work.scratch)
    batches = limit(reading.notes(), "person_id", None if patients is None else set(patients))
    stage(work, "notes_now", schema.NOTES, batches)
    work.view("run_notes", [run.parquet("notes")])
    work.db.execute("""
        CREATE VIEW notes AS FROM notes_now n SEMI JOIN run_notes r
        ON (n.person_id, n.note_id) = (r.person_id, r.note_id)
            AND content_hash = note_hash(n.note_date, date_order, text)""")
    return reading.problems

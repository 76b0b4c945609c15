"""The notes behind a finished run. A run keeps no text, so they are read again from the site's sources."""

from collections.abc import Collection

from recipe.core.run import Run
from recipe.corpus.scope import limit
from recipe.engine.held_notes import stage_unchanged
from recipe.engine.workspace import Workspace
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading
from recipe_adapters.site import Site


def load_notes(work: Workspace, run: Run, site: Site, patients: Collection[str] | None = None) -> list[Problem]:
    """Creates `notes`. A note that has changed since the run is left out, as its offsets could point at other words."""
    reading = Reading(site, work.scratch)
    batches = limit(reading.notes(), "person_id", None if patients is None else set(patients))
    work.view("run_notes", [run.parquet("notes")])
    unchanged, _ = stage_unchanged(work, "notes_now", batches, "run_notes")
    work.db.execute(f"CREATE VIEW notes AS {unchanged}")
    return reading.problems

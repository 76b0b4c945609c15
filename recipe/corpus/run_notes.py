"""The notes behind a finished run. A run keeps no text, so they are read again from the site's sources."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from recipe.corpus.scope import limit
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters import schema
from recipe_adapters.errors import ConfigError
from recipe_adapters.reading import Reading
from recipe_adapters.site import Site, load_site


def site_of(manifest: dict[str, Any], site_file: Path | None) -> Site:
    if site_file is None and not Path(manifest["site_file"]).is_file():
        raise ConfigError(f"The run's site file, {manifest['site_file']}, is gone. Give its new place with --site.")
    return load_site(site_file or Path(manifest["site_file"]))


def load_notes(work: Workspace, run: Path, site: Site, patients: Collection[str] | None = None) -> None:
    """Creates `notes`. A note that has changed since the run is left out, as its offsets could point at other words."""
    batches = limit(Reading(site, work.scratch).notes(), "person_id", None if patients is None else set(patients))
    stage(work, "notes_now", schema.NOTES, batches)
    work.view("run_notes", [run / "notes.parquet"])
    work.db.execute("""
        CREATE VIEW notes AS FROM notes_now n SEMI JOIN run_notes r
        ON (n.person_id, n.note_id) = (r.person_id, r.note_id)
            AND content_hash = note_hash(n.note_date, date_order, text)""")

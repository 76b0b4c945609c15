"""The site's notes, read again for a review."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import pyarrow as pa

from recipe.core.progress import Progress
from recipe.core.run import Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.workspace import Workspace
from recipe.review.records import copy_notes
from recipe.review.scratch import private_folder
from recipe_adapters.errors import RecipeError
from recipe_adapters.site import Site


@dataclass(frozen=True)
class SiteNotes:
    site: Site
    path: Path  # of their copy
    held: pa.Table  # the person_id and note_id of each note that the site still has
    progress: Progress

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        """What it leaves in its folder lasts as long as the copy."""
        folder = Path(mkdtemp(dir=self.path.parent))
        work = Workspace(folder, folder, 1, self.progress)
        with work.db:
            yield work

    def drop_gone_units(self, work: Workspace) -> None:
        """No one is asked about a patient or a note that the site has removed."""
        work.db.register("held", self.held)
        work.db.execute(_STILL_THERE)


@contextmanager
def open_notes(run: Run, site: Site, progress: Progress) -> Iterator[SiteNotes]:
    with private_folder(run.folder) as scratch:
        work = Workspace(scratch, scratch, site.resources.workers, progress)
        with work.opened():
            progress("Reading notes", 0, 1)
            load_notes(work, run, site)
            progress("Reading notes", 1, 1)
            if not work.rows("FROM notes LIMIT 1"):
                raise RecipeError("The site's sources hold none of the run's notes as they were. Run it again.")
            path = copy_notes(work)
            held = work.db.sql("SELECT person_id, note_id FROM notes_now").to_arrow_table()
        for file in scratch.glob("*.parquet"):
            file.unlink()
        yield SiteNotes(site, path, held, progress)


_STILL_THERE = """
CREATE OR REPLACE TABLE units AS
FROM (FROM units WHERE note_id IS NULL) SEMI JOIN held USING (person_id)
UNION ALL FROM units SEMI JOIN held USING (person_id, note_id)"""

"""`recipe review`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from recipe.api.again import can_run_again, run_again
from recipe.api.synonyms import open_synonyms
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath, Run
from recipe.engine.workspace import temporary_workspace
from recipe.find.synonyms import Synonyms
from recipe.review.brat import Imported, import_annotations
from recipe.review.guard import Guard
from recipe.review.review import Commands, Review
from recipe.review.server import create_app, listen, serve
from recipe_adapters.site import AnySite


def serve_review(
    folder: AnyPath,
    *,
    port: int = 0,
    site: AnySite | None = None,
    ready: Callable[[str], None] = print,
    progress: Progress = no_progress,
) -> None:
    """Serve the clinician's page on 127.0.0.1 until interrupted. `ready` is given the one-time link."""
    commands = Commands(can_run_again, run_again, _open_synonyms)
    with listen(port) as listener, closing(Review(Run.open(folder), site, commands, progress)) as review:
        guard = Guard(listener.getsockname()[1])
        app = create_app(review, guard)
        ready(guard.new_link())
        serve(app, listener)


def _open_synonyms(run: Run, site: AnySite | None, progress: Progress) -> Synonyms:
    return open_synonyms(run.site(site), run.folder / ".work" / "synonyms", progress=progress)


def import_brat(
    folder: AnyPath,
    annotations: AnyPath,
    *,
    reviewer: str = "brat",
    site: AnySite | None = None,
    progress: Progress = no_progress,
) -> Imported:
    """Record the brat files under `annotations` as a reviewer's corrections. If one is wrong, none is recorded."""
    run = Run.open(folder)
    with temporary_workspace(progress=progress) as work:
        return import_annotations(work, run, run.site(site), Path(annotations), reviewer.strip() or "brat")

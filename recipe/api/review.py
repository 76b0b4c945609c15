"""`recipe review`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import recipe
from recipe.api.files import AnyPath
from recipe.core.manifest import read_manifest
from recipe.core.progress import Progress, no_progress
from recipe.corpus.run_notes import site_of
from recipe.engine.workspace import temporary_workspace
from recipe.find.synonyms import Synonyms
from recipe.review.brat import Imported, import_annotations
from recipe.review.guard import Guard
from recipe.review.proposals import ProposalQueue
from recipe.review.server import create_app, listen, serve
from recipe.review.session import open_session


def serve_review(
    folder: AnyPath,
    *,
    port: int = 0,
    site: AnyPath | None = None,
    ready: Callable[[str], None] = print,
    progress: Progress = no_progress,
) -> None:
    """Serve the clinician's page on 127.0.0.1 until interrupted. `ready` is given the one-time link."""
    run, site_file = Path(folder).absolute(), None if site is None else Path(site)

    def load_synonyms(progress: Progress) -> Synonyms:
        source = site_file or read_manifest(run)["site_file"]
        return recipe.open_synonyms(source, run / ".work" / "synonyms", progress=progress)

    with (
        listen(port) as listener,
        open_session(run, site_file, progress) as session,
        closing(ProposalQueue(load_synonyms)) as proposals,
    ):
        guard = Guard(listener.getsockname()[1])
        app = create_app(session, proposals, guard)
        ready(guard.new_link())
        serve(app, listener)


def import_brat(
    folder: AnyPath,
    annotations: AnyPath,
    *,
    reviewer: str = "brat",
    site: AnyPath | None = None,
    progress: Progress = no_progress,
) -> Imported:
    """Record the brat files under `annotations` as a reviewer's corrections. If one is wrong, none is recorded."""
    run = Path(folder).absolute()
    manifest = read_manifest(run)
    source = site_of(manifest, None if site is None else Path(site))
    with temporary_workspace(progress=progress) as work:
        return import_annotations(work, run, manifest, source, Path(annotations), reviewer.strip() or "brat")

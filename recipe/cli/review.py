"""`recipe review`."""

import os
import sys
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import MovedSite, RunFolder


def review(
    folder: RunFolder,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 0,
    site: MovedSite = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    import_brat: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Record these brat annotations, and serve nothing.")
    ] = None,
    reviewer: Annotated[str, typer.Option(help="Who made the brat annotations.")] = "brat",
) -> None:
    """Serve the page on which a clinician checks a run."""
    with ExitStack() as bars:
        progress = bars.enter_context(show.progress())
        if import_brat:
            done = recipe.import_brat(folder, import_brat, reviewer=reviewer, site=site, progress=progress)
            bars.close()
            print(f"Recorded {done.answers:,} answers from {done.notes:,} notes.")
            if done.proposed:
                print(f"Left out {done.proposed:,} annotations still marked Proposed. Untick it on those you checked.")
            if done.ignored:
                print(f"Left out {done.ignored:,} annotations whose type is not a name of the recipe.")
            return

        def ready(link: str) -> None:
            bars.close()
            print(f"Open this link. It works once:\n\n  {link}\n")
            print('For a second reviewer, click "Invite a colleague" on the page. Ctrl-C stops.', flush=True)
            if not no_browser and _has_screen():
                Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        with suppress(KeyboardInterrupt):
            recipe.serve_review(folder, port=port, site=site, ready=ready, progress=progress)


def _has_screen() -> bool:
    """Without one, a text browser would use the link up."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))

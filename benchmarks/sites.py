"""Site and recipe files for the public data sets, and a timed call of the command line."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil

RECIPES = {
    "vaers-dates": {"vaccination": "best", "onset": "best", "death": "best"},
    "deputies-dates": {
        "birth": "best",
        "death": "best",
        "deputy_start": "all",
        "government_start": "all",
        "government_end": "all",
    },
}
LANGUAGES = {"vaers-dates": ("en", "mdy"), "deputies-dates": ("fr", "dmy")}


def write_site(folder: Path, name: str, notes: Path, events: Path | None, **recipe: object) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    types = {event: {"keep": keep} for event, keep in RECIPES[name].items()}
    (folder / "recipe.yaml").write_text(json.dumps({"name": name, "task": "event_dates", "events": types, **recipe}))
    language, order = LANGUAGES[name]
    site = {"site": name, "recipe": "recipe.yaml", "language": language, "date_order": order}
    site |= {"notes": str(notes.absolute()), "events": [str(events.absolute())] if events else []}
    (folder / "site.yaml").write_text(json.dumps(site))
    return folder / "site.yaml"


def timed(*arguments: object) -> tuple[float, float]:
    """The seconds that a `recipe` command takes, and the peak of its processes' summed memory, in GB."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "recipe", *map(str, arguments)], stdout=subprocess.DEVNULL)
    done = threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.5):
            try:
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue

    threading.Thread(target=watch, daemon=True).start()
    status = process.wait()
    done.set()
    if status != os.EX_OK:
        sys.exit(f"recipe {arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e9

"""Site and recipe files for the public data sets, and a timed call of the command line."""

import json
import os
import random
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


def three_sites(data: Path, out: Path, split: str, **recipe: object) -> list[Path]:
    """The vaccine reports by `year`, or in `unequal` parts of 85, 12 and 3%."""
    notes = [json.loads(line) for line in (data / "notes.jsonl").open(encoding="utf-8")]
    drawn = random.Random(0).choices(["large", "medium", "small"], [85, 12, 3], k=len(notes))
    years = [min(("2001", "2003", "2005"), key=lambda y: abs(int(y) - int(note["note_date"][:4]))) for note in notes]
    site_of = {note["person_id"]: name for note, name in zip(notes, years if split == "year" else drawn, strict=True)}
    header, *events = (data / "events.csv").read_text().splitlines()
    sites = []
    for name in sorted(set(site_of.values())):
        folder = out / name
        site = write_site(folder, "vaers-dates", folder / "notes.jsonl", folder / "events.csv", **recipe)
        site.write_text(json.dumps(json.loads(site.read_text()) | {"site": name}))
        own_notes = [json.dumps(note) for note in notes if site_of[note["person_id"]] == name]
        own_events = [row for row in events if site_of.get(row.split(",")[0]) == name]
        (folder / "notes.jsonl").write_text("\n".join(own_notes))
        (folder / "events.csv").write_text("\n".join([header, *own_events]))
        sites.append(site)
    return sites


def timed(*arguments: object, cwd: Path | None = None) -> tuple[float, float]:
    """The seconds that a `recipe` command takes, and the peak of its processes' summed memory, in GB."""
    return timed_python("-m", "recipe", *arguments, cwd=cwd)


def timed_python(*arguments: object, cwd: Path | None = None) -> tuple[float, float]:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], cwd=cwd, stdout=subprocess.DEVNULL)
    done = threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.1 if time.perf_counter() - started < 5 else 0.5):
            try:
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue

    threading.Thread(target=watch, daemon=True).start()
    status = process.wait()
    done.set()
    if status != os.EX_OK:
        sys.exit(f"{' '.join(map(str, arguments))} failed")
    return time.perf_counter() - started, peak / 1e9

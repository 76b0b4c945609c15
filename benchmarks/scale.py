"""`recipe predict` for each task on a generated warehouse of long notes: two sizes, and a nightly update.

DEMO is the folder of `recipe demo`, whose three models are applied. OUT keeps the generated notes for the next time.
"""

import argparse
import json
import shutil
from pathlib import Path

from generated import french_cases, warehouse, with_changes, write_site
from sites import timed

from recipe.synthetic import TRIAL

TASKS = {
    "event_dates": ("biopsy-date", "run"),
    "cohort": (str(TRIAL), "tasks/cohort"),
    "variables": ("breast-pathology", "tasks/variables"),
}

parser = argparse.ArgumentParser(description=__doc__)
for name in ("data", "demo", "out"):
    parser.add_argument(name, type=lambda typed: Path(typed).absolute())
parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
parser.add_argument("--notes", type=int, nargs="+", default=[20_000, 200_000], help="the last has the nightly update")
parser.add_argument("--workers", type=int, default=2)
arguments = parser.parse_args()


def predict(task: str, title: str, parts: list[Path]) -> float:
    """The export is one folder, whose files are replaced."""
    name, run = TASKS[task]
    out, export = arguments.out / task, arguments.out / "export"
    shutil.rmtree(export, ignore_errors=True)
    export.mkdir()
    for part in parts:
        (export / part.name).hardlink_to(part)
    site = write_site(arguments.out / "site.yaml", name, [export], arguments.workers, modified="modified")
    seconds, memory = timed("predict", site, "--model", arguments.demo / run / "model", "--out", out)
    stages = json.loads((out / "manifest.json").read_text())["timings"]
    print(f"{task}, {title}: {seconds:.1f} s, {memory:.1f} GB, {stages}", flush=True)
    return seconds


cases = french_cases(arguments.data)
sizes = {notes: warehouse(arguments.out / "notes", notes, cases) for notes in arguments.notes}
(arguments.out / "changed").mkdir(exist_ok=True)
changed = [with_changes(part, arguments.out / "changed" / part.name, 0.01) for part in sizes[arguments.notes[-1]]]
for task in arguments.tasks:
    times = []
    for notes, parts in sizes.items():
        shutil.rmtree(arguments.out / task, ignore_errors=True)
        times.append(predict(task, f"{notes:,} notes", parts))
    night = predict(task, "1% of them changed", changed)
    print(f"  {times[-1] / times[0]:.1f} times the time of the first size; the night takes {night / times[-1]:.1%}")

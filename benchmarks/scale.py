"""`recipe predict` for each task on a generated warehouse: two sizes, one worker and two, and a nightly update.

DEMO is the folder of `recipe demo`, whose three models are applied. OUT keeps the generated notes for the next time.
"""

import argparse
import json
import shutil
from pathlib import Path

from generated import warehouse, with_changes, write_site
from sites import timed

from recipe.synthetic import TRIAL

TASKS = {
    "event_dates": ("biopsy-date", "run"),
    "cohort": (str(TRIAL), "tasks/cohort"),
    "variables": ("breast-pathology", "tasks/variables"),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("demo", type=Path)
parser.add_argument("out", type=Path)
parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
parser.add_argument("--small", type=int, default=100_000)
parser.add_argument("--large", type=int, default=1_000_000, help="0 leaves it out")
arguments = parser.parse_args()


def predict(task: str, title: str, notes: list[Path], workers: int, afresh: bool = True) -> float:
    name, run = TASKS[task]
    out = arguments.out / task
    if afresh:
        shutil.rmtree(out, ignore_errors=True)
    site = write_site(arguments.out / "site.yaml", name, notes, workers)
    seconds, memory = timed("predict", site, "--model", arguments.demo / run / "model", "--out", out)
    stages = json.loads((out / "manifest.json").read_text())["timings"]
    print(f"{task}, {title}: {seconds:.1f} s, {memory:.1f} GB, {stages}", flush=True)
    return seconds


small, large = (warehouse(arguments.out / "notes", size) for size in (arguments.small, arguments.large))
changed = [with_changes(part, arguments.out / part.name, 0.01) for part in large]
for task in arguments.tasks:
    one, two = (predict(task, f"{arguments.small:,} notes, {n} worker(s)", small, n) for n in (1, 2))
    print(f"  two workers are {one / two:.2f} times faster")
    if large:
        whole = predict(task, f"{arguments.large:,} notes", large, 2)
        night = predict(task, "1% of them changed", changed, 2, afresh=False)
        print(f"  {whole / two:.1f} times the time of the smaller size; the update takes {night / whole:.1%} of it")

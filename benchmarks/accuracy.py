"""The whole `recipe run` with default settings: time, memory and F1 on the gold patients, for each seed."""

import argparse
from pathlib import Path

from sites import RECIPES, timed, write_site

import recipe

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("out", type=Path, help="keeps each run, as OUT/NAME-SEED/run")
parser.add_argument("--name", choices=RECIPES, default="vaers-dates")
parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
arguments = parser.parse_args()

data = arguments.data / arguments.name
for seed in arguments.seeds:
    folder = arguments.out / f"{arguments.name}-{seed}"
    site = write_site(folder, arguments.name, data / "notes.jsonl", data / "events.csv", seed=seed)
    seconds, memory = timed("run", site, "--out", folder / "run")
    scores = recipe.evaluate(folder / "run", data / "gold.csv").scores
    f1 = ", ".join(f"{name} {s.f1.value:.3f} ({s.f1.low:.3f}-{s.f1.high:.3f})" for name, s in scores.items())
    print(f"{arguments.name}, seed {seed}: {seconds:.0f} s, {memory:.1f} GB, F1 {f1}", flush=True)

"""The vaccine reports as three sites: F1 of the federated model and of each site's own, on all the gold patients."""

import argparse
import json
from pathlib import Path

from sites import three_sites, timed, write_site

import recipe

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("out", type=Path)
parser.add_argument("--split", choices=("year", "unequal"), default="year")
parser.add_argument("--recipe", type=json.loads, default={}, help="more settings, as JSON")
parser.add_argument("--alone", action="store_true", help="also train each site alone")
arguments = parser.parse_args()

data, out = arguments.data / "vaers-dates", arguments.out / arguments.split
sites = three_sites(data, out, arguments.split, **arguments.recipe)
options = [] if arguments.alone else ["--no-compare"]
seconds, memory = timed("federate", "simulate", *sites, "--out", out / "federation", *options)
print(f"simulate: {seconds:.0f} s, {memory:.1f} GB", flush=True)
tests = [recipe.Run.open(run).manifest["federation"]["membership"] for run in sorted(out.glob("federation/sites/*"))]
print("membership AUC by site:", [test["auc"] for test in tests if test], flush=True)
everyone = write_site(out / "all", "vaers-dates", data / "notes.jsonl", None)
models = {f"{path.parent.name} alone": path for path in sorted(out.glob("federation/sites/*/local-model"))}
for name, model in {"federated": out / "federation" / "model", **models}.items():
    done = recipe.predict(everyone, model, out / "all" / name)
    f1 = recipe.evaluate(done.folder, data / "gold.csv").scores["all"].f1
    patients = done.manifest["model"]["training"]["patients"]["training"]
    print(f"{name}, {patients:,} training patients: F1 {f1.value:.3f} ({f1.low:.3f}-{f1.high:.3f})", flush=True)

"""Real hospitals as sites: python benchmarks/federated_registry.py DATA OUT [--sites N] [--small N] [--pooled]

The sites are hospitals of DATA/tcga-registry, each with its part of known.csv: the largest, and with --small that many
of those with 15 to 30 patients. Each model is scored at the other hospitals, on their patients of gold.csv, or with
--development on those of known.csv.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from registry import Trial, Values
from sites import timed

import recipe


def at(trial: Trial, hospitals: set[str]) -> Trial:
    notes = [note for note in trial.notes if note["hospital"] in hospitals]
    here = {note["person_id"] for note in notes}
    return replace(trial.among(here, here), notes=notes)


def likeliest_right(model: Path, elsewhere: Path, gold: Values) -> float:
    """A variable that the model has not learned has its rules' value."""
    candidates = recipe.predict(elsewhere, model, elsewhere.with_name("run")).parquet("candidates")
    rows = sorted(pq.read_table(candidates).to_pylist(), key=lambda row: row["probability"])
    likeliest = {(row["person_id"], row["variable"]): row["value"] for row in rows}
    return float(np.mean([likeliest.get(key) == value for key, value in gold.items()]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--sites", type=int, default=6)
    parser.add_argument("--small", type=int, default=0)
    for flag in ("--pooled", "--alone", "--development"):
        parser.add_argument(flag, action="store_true")
    asked = parser.parse_args()
    tcga = Trial.read(asked.data / "tcga-registry", "en", is_development=False)
    sizes = Counter(note["hospital"] for note in tcga.notes)
    small = [name for name, size in sizes.most_common() if 15 <= size < 30][: asked.small]
    chosen = [name for name, _ in sizes.most_common(asked.sites - len(small))] + small
    others = at(tcga, sizes.keys() - chosen)
    gold = others.known if asked.development else others.gold
    elsewhere = replace(others, known={}).among(set(), {person for person, _ in gold}).write(asked.out / "elsewhere")

    sites = [at(tcga, {name}).write(asked.out / f"site{number}", f"site{number}") for number, name in enumerate(chosen)]
    out = asked.out / "federated"
    seconds, memory = timed("federate", "simulate", *sites, "--out", out, *([] if asked.alone else ["--no-compare"]))
    steps = json.loads((out / "manifest.json").read_text())["steps"]
    sent = sum(path.stat().st_size for path in out.glob(".work/cache/journal-*/*")) / 1e9
    print(f"{[sizes[name] for name in chosen]}: {seconds:.0f} s, {memory:.1f} GB, {steps} sums of {sent:.2f} GB in all")
    print(f"federated: {likeliest_right(out / 'model', elsewhere, gold):.4f} of {len(gold)} values", flush=True)
    tests = [recipe.Run.open(folder).manifest["federation"]["membership"] for folder in sorted(out.glob("sites/*"))]
    print("membership AUC by site:", [test["auc"] for test in tests if test], flush=True)
    if asked.pooled:
        pooled = recipe.run(at(tcga, set(chosen)).write(asked.out / "pooled"), asked.out / "pooled" / "run")
        print(f"pooled: {likeliest_right(pooled.folder / 'model', elsewhere, gold):.4f}", flush=True)
    for model in sorted(out.glob("sites/*/local-model")):
        print(f"{model.parent.name} alone: {likeliest_right(model, elsewhere, gold):.4f}", flush=True)


if __name__ == "__main__":
    main()

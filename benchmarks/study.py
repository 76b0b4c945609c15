"""Times a study beside the runs of its three recipes: python benchmarks/study.py DATA OUT [--patients N]

The site is a generated French hospital. Each note is followed by a real case of DATA/unlabelled/fr-oncology.jsonl if
`--long` is given, so that it has a real length. Every command is a fresh process, and the date model is trained once,
before the timing: it would be the same work on both sides, and hide the rest.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median

import yaml

import recipe
from recipe.synthetic import STUDY, TRIAL, write_hospitals

USED = ("biopsy-date", "breast-pathology", TRIAL.name)
CHANGES = {
    "a new formula": {"older": "age >= 70"},
    "another date for a variable": {"grade": {"variable": "grade", "as_of": "index_date + 2 months"}},
    "a criterion in a new window": {"relapse": {"criterion": "récidive", "after": "index_date", "within": "1 year"}},
    "a new date limit on a learned event": {"early": {"first": "surgery", "after": "index_date", "within": "60 days"}},
}


def lengthen(notes: Path, cases: Path) -> None:
    texts = cycle(json.loads(line)["text"] for line in cases.read_text(encoding="utf-8").splitlines())
    rows = [json.loads(line) for line in notes.read_text(encoding="utf-8").splitlines()]
    lines = [json.dumps(row | {"text": f"{row['text']}\n\n{next(texts)}"}) for row in rows]
    notes.write_text("\n".join(lines), encoding="utf-8")


def site_for(site: Path, name: str) -> Path:
    other = site.with_name(f"site-{Path(name).stem}.yaml")
    other.write_text(site.read_text(encoding="utf-8").replace("biopsy-date", name), encoding="utf-8")
    return other


def timed(*arguments: object) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "recipe", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def time_alone(site: Path, name: str, models: Path, runs: Path) -> float:
    stem = Path(name).stem
    return timed("predict", site_for(site, name), "--model", models / stem, "--out", runs / stem)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--patients", type=int, default=5000)
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()

    small = write_hospitals(asked.out / "small", 600)[1]
    site = write_hospitals(asked.out / "large", asked.patients, seed=1)[1]
    for folder in (small.parent, site.parent):
        shutil.copy(STUDY, folder)
        shutil.copy(TRIAL, folder)
    if asked.long:
        lengthen(site.parent / "notes.jsonl", asked.data / "unlabelled" / "fr-oncology.jsonl")
    models = recipe.run(site_for(small, STUDY.name), asked.out / "trained").folder / "model"
    runs = asked.out / "runs"
    command = "predict", site_for(site, STUDY.name), "--model", models, "--out", runs / "study"
    apart, together = [], []
    for _ in range(asked.repeats):
        shutil.rmtree(runs, ignore_errors=True)
        apart.append(sum(time_alone(site, name, models, runs) for name in USED))
        together.append(timed(*command))
        print(f"the three: {apart[-1]:.1f} s; the study: {together[-1]:.1f} s", flush=True)
    print(f"medians: {median(apart):.1f} s and {median(together):.1f} s")
    print(f"again, unchanged: {timed(*command):.1f} s", flush=True)
    study = yaml.safe_load(STUDY.read_text(encoding="utf-8"))
    for change, columns in CHANGES.items():
        study["columns"] |= columns
        (site.parent / STUDY.name).write_text(yaml.safe_dump(study, sort_keys=False), encoding="utf-8")
        print(f"with {change}: {timed(*command):.1f} s", flush=True)


if __name__ == "__main__":
    main()

"""Accuracy of cancer-registry with no table: python benchmarks/registry_rules.py DATA

DATA/tcga-registry holds notes.jsonl and known.csv, which is only scored against. The patients are split by a hash.
"""

import csv
import hashlib
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import recipe

Values = dict[tuple[str, str], str]


def read_values(path: Path) -> Values:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return {(row["person_id"], row["variable"]): row["value"] for row in csv.DictReader(file)}


def half(person: str) -> str:
    return "held out" if hashlib.sha256(person.encode()).digest()[0] % 2 else "development"


def run(notes: Path, out: Path) -> Values:
    site = {"site": "tcga", "recipe": "cancer-registry", "language": "en", "date_order": "mdy", "notes": str(notes)}
    out.with_suffix(".yaml").write_text(json.dumps(site))
    recipe.run(out.with_suffix(".yaml"), out)
    return read_values(out / "results.csv")


def show_accuracy(known: Values, given: Values) -> None:
    for part in ("development", "held out"):
        print(part)
        for name in (*sorted({name for _, name in known}), "all"):
            keys = [key for key in known if half(key[0]) == part and name in ("all", key[1])]
            right = [given[key] == known[key] for key in keys if key in given]
            accuracy = sum(right) / max(len(right), 1)
            print(f"  {name:20} accuracy {accuracy:.3f} of {len(right):4}, coverage {len(right) / len(keys):.3f}")


if __name__ == "__main__":
    data = Path(sys.argv[1]).absolute() / "tcga-registry"
    with TemporaryDirectory() as scratch:
        show_accuracy(read_values(data / "known.csv"), run(data / "notes.jsonl", Path(scratch) / "run"))

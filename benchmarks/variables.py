"""Accuracy and speed of breast-pathology: python benchmarks/variables.py DATA [REPORTS]

DATA/tcga-breast holds notes.jsonl and gold.csv. The rules were written on the development hospitals only. Speed is that
of a whole run on REPORTS copies of the reports, cut to 4,000 characters.
"""

import csv
import hashlib
import json
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import recipe

LENGTH = 4000
Values = dict[tuple[str, str], str]


def read_values(path: Path) -> Values:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return {(row["person_id"], row["variable"]): row["value"] for row in csv.DictReader(file)}


def half(person: str) -> str:
    hospital = person.split("-")[1]
    return "held out" if hashlib.sha256(hospital.encode()).digest()[0] % 2 else "development"


def run(notes: Path, out: Path) -> Values:
    site = {"site": "tcga", "recipe": "breast-pathology", "language": "en", "date_order": "mdy", "notes": str(notes)}
    out.with_suffix(".yaml").write_text(json.dumps(site))
    recipe.run(out.with_suffix(".yaml"), out)
    return {key: value for key, value in read_values(out / "results.csv").items() if value != "equivocal"}


def show_accuracy(gold: Values, given: Values) -> None:
    for part in ("development", "held out", "both"):
        print(part)
        for name in (*sorted({name for _, name in gold}), "all"):
            keys = [key for key in gold if part in ("both", half(key[0])) and name in ("all", key[1])]
            right = [given[key] == gold[key] for key in keys if key in given]
            accuracy = sum(right) / max(len(right), 1)
            print(f"  {name:15} accuracy {accuracy:.3f} of {len(right):4}, coverage {len(right) / len(keys):.3f}")


def show_speed(notes: Path, count: int, folder: Path) -> None:
    texts = [json.loads(line)["text"] for line in notes.read_text(encoding="utf-8").splitlines()]
    copies = islice(cycle(text[:LENGTH] for text in texts if len(text) >= LENGTH), count)
    with (folder / "copies.jsonl").open("w", encoding="utf-8") as file:
        for number, text in enumerate(copies):
            print(
                json.dumps({"person_id": f"p{number}", "note_id": f"n{number}", "text": f"{number}\n{text}"}), file=file
            )
    began = time.perf_counter()
    run(folder / "copies.jsonl", folder / "speed")
    timings = json.loads((folder / "speed" / "manifest.json").read_text())["timings"]
    print(f"{count / (time.perf_counter() - began):.0f} reports a second; seconds: {timings}")


if __name__ == "__main__":
    data = Path(sys.argv[1]).absolute() / "tcga-breast"
    with TemporaryDirectory() as scratch:
        show_accuracy(read_values(data / "gold.csv"), run(data / "notes.jsonl", Path(scratch) / "accuracy"))
        if reports := int(sys.argv[2]) if len(sys.argv) > 2 else 20_000:
            show_speed(data / "notes.jsonl", reports, Path(scratch))

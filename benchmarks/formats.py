"""How many findings change when public notes are stored as RTF, HTML, PDF, CDA, HL7 and so on.

    python benchmarks/formats.py DATA_FOLDER [--notes 300] [--only rtf pdf]

A finding is a row of a cohort run's mentions.parquet, without its offsets. The speed is that of reading alone, in
process time. The writers are those of the tests, and the PDFs are reportlab's.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
from sites import timed

from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "adapters"))
from encoders import ENCODINGS, FIELDS, write_notes

FILES = {"en-notes": "en", "fr-cases": "fr", "fr-oncology": "fr"}
TERMS = {
    "en": ["diabetes", "hypertension", "fever", "chest pain", "cancer", "edema", "nausea", "mass", "stroke", "cough"],
    "fr": ["diabète", "fièvre", "douleur", "métasta*", "adénopathie", "masse", "œdème", "récidive", "tumeur", "cancer"],
}
HEMOGLOBIN = {"terms": ["hemoglobin", "hémoglobine", "hb"], "value": {"unit": "g/dL", "max": 12}}


def sample(path: Path, size: int) -> list[dict]:
    notes = [json.loads(line) for line in path.open(encoding="utf-8")]
    notes = random.Random(0).sample(notes, min(size, len(notes)))
    return [
        {field: note[field] for field in FIELDS} | {"note_date": note["note_date"] or "2020-06-15"} for note in notes
    ]


def write_site(folder: Path, notes: list[dict], language: str, encoding: str) -> Path:
    source = write_notes(notes, encoding, folder)
    criteria = {
        f"term {number}": {"terms": [term], "within": "50 years"} for number, term in enumerate(TERMS[language])
    }
    recipe = {"name": "formats", "task": "cohort", "language": language, "criteria": criteria | {"anemia": HEMOGLOBIN}}
    order = {"fr": "dmy", "en": "mdy"}[language]
    site = {"site": "formats", "recipe": "recipe.yaml", "language": language, "date_order": order, "notes": source}
    (folder / "recipe.yaml").write_text(json.dumps(recipe))
    (folder / "site.yaml").write_text(json.dumps(site))
    return folder / "site.yaml"


def findings(site: Path) -> Counter:
    timed("run", site, "--out", site.parent / "run")
    mentions = pq.read_table(next((site.parent / "run").rglob("mentions.parquet"))).drop_columns(["start", "end"])
    return Counter(tuple(mention.values()) for mention in mentions.to_pylist())


def notes_per_second(site: Path) -> float:
    reading = Reading(load_site(site))
    next(reading.notes())  # does the imports
    started = time.process_time()
    count = sum(len(batch) for batch in reading.notes())
    return count / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, default=300, help="how many of each file")
    parser.add_argument("--only", nargs="+", choices=ENCODINGS, default=ENCODINGS)
    options = parser.parse_args()
    print("| Notes | Stored as | Findings that differ | Notes read a second |\n|---|---|---|---|")
    for name, language in FILES.items():
        notes = sample(options.data / "unlabelled" / f"{name}.jsonl", options.notes)
        by_encoding = {}
        for encoding in dict.fromkeys(["plain", *options.only]):
            with tempfile.TemporaryDirectory() as folder:
                site = write_site(Path(folder), notes, language, encoding)
                by_encoding[encoding] = findings(site)
                speed = notes_per_second(site)
            plain = by_encoding["plain"]
            lost = plain - by_encoding[encoding]
            gained = by_encoding[encoding] - plain
            differing = max(lost.total(), gained.total())
            share = f"{differing} of {plain.total():,} ({differing / plain.total():.2%})"
            print(f"| {name} | {encoding} | {share} | {speed:,.0f} |", flush=True)


if __name__ == "__main__":
    main()

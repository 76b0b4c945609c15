"""Times `find_dates` beside edsnlp's `eds.dates`, and counts the table dates that it finds.

python benchmarks/find_dates.py DATA_FOLDER
"""

import argparse
import csv
import json
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from pathlib import Path

from recipe.text.dates import FoundDate, find_dates
from recipe.text.dates.eds import find_dates_with_edsnlp

Finder = Callable[[str, str, date | None], list[FoundDate]]
Note = tuple[str, str, date | None]


def read_notes(path: Path) -> list[Note]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [
        (row.get("person_id", ""), row["text"], date.fromisoformat(row["note_date"]) if row.get("note_date") else None)
        for row in rows
    ]


def megabytes_per_second(finder: Finder, notes: list[Note], language: str) -> float:
    """Process time, after one call that loads the patterns."""
    finder("12/03/2020", language, None)
    started = time.process_time()
    for _, text, note_date in notes:
        finder(text, language, note_date)
    elapsed = time.process_time() - started
    return sum(len(text.encode()) for _, text, _ in notes) / elapsed / 1e6


def share_of_table_dates(folder: Path, notes: list[Note], language: str) -> float:
    values = defaultdict(set)
    for person, text, note_date in notes:
        values[person].update(found.value for found in find_dates(text, language, note_date))
    with (folder / "events.csv").open(encoding="utf-8", newline="") as rows:
        hits = [row["event_date"] in values[row["person_id"]] for row in csv.DictReader(rows)]
    return sum(hits) / len(hits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds unlabelled/, vaers-dates/ and deputies-dates/")
    parser.add_argument("--notes", type=int, help="compare with eds.dates on the first NOTES notes only")
    arguments = parser.parse_args()

    notes = read_notes(arguments.data / "unlabelled" / "fr-oncology.jsonl")[: arguments.notes]
    ours = megabytes_per_second(find_dates, notes, "fr")
    theirs = megabytes_per_second(find_dates_with_edsnlp, notes, "fr")
    print(f"fr-oncology, {len(notes)} notes: {ours:.1f} MB/s, eds.dates {theirs:.3f} MB/s, {ours / theirs:.0f} times")
    for name, language in (("vaers-dates", "en"), ("deputies-dates", "fr")):
        notes = read_notes(arguments.data / name / "notes.jsonl")
        speed = megabytes_per_second(find_dates, notes, language)
        share = share_of_table_dates(arguments.data / name, notes, language)
        print(f"{name}: {speed:.1f} MB/s, {share:.1%} of table dates found")


if __name__ == "__main__":
    main()

"""Times `recipe search` through the command line, on distinct notes mixed from the sentences of a corpus.

python benchmarks/search.py DATA [--notes 100000] [--language en] [--keep FOLDER]
"""

import argparse
import json
import random
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

CORPORA = {"en": ["en-notes.jsonl"], "fr": ["fr-cases.jsonl", "fr-oncology.jsonl"]}
QUERIES = {
    "en": ["appendicitis", "pain", "patient", '"chest pain" (fever or vomit*) not diabetes', '"no acute distress"'],
    "fr": ["appendicite", "douleur", "patient", '"perte de poids" (fièvre ou vomi*) sauf diabète', '"pas de fièvre"'],
}
NOTE_CHARACTERS, NOTES_A_PATIENT = 2000, 4


def write_site(folder: Path, data: Path, language: str, count: int) -> None:
    lines = (line for name in CORPORA[language] for line in (data / "unlabelled" / name).read_bytes().splitlines())
    sentences = [part for line in lines for part in re.split(r"(?<=\.)\s+", json.loads(line)["text"])]
    draw = random.Random(0)
    with (folder / "notes.jsonl").open("w", encoding="utf-8") as file:
        for number in range(count):
            text = ""
            while len(text) < NOTE_CHARACTERS:
                text += draw.choice(sentences) + " "
            note = {"person_id": f"P{number // NOTES_A_PATIENT}", "note_id": f"N{number}", "text": text}
            print(json.dumps(note), file=file)
    order = "mdy" if language == "en" else "dmy"
    site = f"site: bench\nrecipe: biopsy-date\nlanguage: {language}\ndate_order: {order}\nnotes: notes.jsonl\n"
    (folder / "site.yaml").write_text(site, encoding="utf-8")


def timed(site: Path, query: str) -> tuple[float, dict[str, Any]]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "recipe", "search", str(site), query, "--json"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - started, json.loads(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds unlabelled/")
    parser.add_argument("--notes", type=int, default=100_000)
    parser.add_argument("--language", choices=CORPORA, default="en")
    parser.add_argument("--keep", type=Path, help="keep the notes and the index there, for the next time")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)) / f"{options.language}-{options.notes}"
        site = folder / "site.yaml"
        if not site.exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_site(folder, options.data, options.language, options.notes)
        seconds, found = timed(site, "first")
        size = sum(file.stat().st_size for file in (folder / "search-index").iterdir())
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"indexed {found['index']['added']:,} notes in {seconds:.1f} s ({usage.ru_utime:.0f} s of CPU): "
            f"{size / 1e6:.0f} MB on disk, {usage.ru_maxrss / 1e3:.0f} MB of memory"
        )
        for query in QUERIES[options.language]:
            times, answers = zip(*(timed(site, query) for _ in range(3)), strict=True)
            print(f"{median(times):.2f} s, {answers[0]['notes']:,} notes: {query}")


if __name__ == "__main__":
    main()

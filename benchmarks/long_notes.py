"""The demo's date model on long French notes, beside one masked window per date in plain transformers.

The notes are distinct copies of DATA/unlabelled/fr-oncology.jsonl. DEMO is the folder of `recipe demo`. The peer is
timed on a random part of the dates and scaled up, without its start-up; ours is the whole command.
"""

import argparse
import json
import random
import shutil
import statistics
from pathlib import Path

from generated import french_cases, with_words_moved, write_site
from predict import plain_transformers
from sites import timed

import recipe
from recipe.core.recipe_file import LIBRARY
from recipe.synthetic import write_hospitals


def distinct_copy(note: dict, copy: int) -> dict:
    name = f"{note['note_id']} {copy}"
    text = with_words_moved(note["text"], random.Random(name)) if copy else note["text"]
    return {"person_id": name, "note_id": name, "note_date": note["note_date"], "text": text}


def compare_with_full_model(model: Path, out: Path, patients: int) -> None:
    """On a generated hospital with another seed than the demo's."""
    site = write_hospitals(out / "hospitals", patients, seed=1)[0]
    full = site.with_name("full.yaml")
    full.write_text(site.read_text(encoding="utf-8").replace("biopsy-date", "full-model.yaml"), encoding="utf-8")
    typed = (LIBRARY / "biopsy-date.yaml").read_text(encoding="utf-8")
    site.with_name("full-model.yaml").write_text(typed + "model: {fast: false}\n", encoding="utf-8")
    for name, file in (("fast path", site), ("full model", full)):
        done = recipe.predict(file, model, out / name)
        f1 = recipe.evaluate(done, site.parent / "truth" / "gold.csv").scores["all"].f1
        print(f"{name}: synthetic F1 {f1.value:.3f} ({f1.low:.3f} to {f1.high:.3f})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "demo", "out"):
        parser.add_argument(name, type=lambda typed: Path(typed).absolute())
    parser.add_argument("--copies", type=int, default=4)
    parser.add_argument("--windows", type=int, default=600, help="how many to time the peer on; 0 leaves it out")
    parser.add_argument("--patients", type=int, default=1500, help="to score the full model on; 0 leaves it out")
    asked = parser.parse_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    model = asked.demo / "run" / "model"
    cases = french_cases(asked.data)
    notes = [distinct_copy(case, copy) for copy in range(asked.copies) for case in cases]
    (asked.out / "notes.jsonl").write_text("\n".join(map(json.dumps, notes)))
    site = write_site(asked.out / "site.yaml", "biopsy-date", [asked.out / "notes.jsonl"], workers=None)
    runs = []
    for _ in range(3):
        shutil.rmtree(asked.out / "run", ignore_errors=True)
        runs.append(timed("predict", site, "--model", model, "--out", asked.out / "run"))
    seconds, memory = statistics.median_low(runs)
    print(f"recipe predict, {len(notes):,} notes: {seconds:.1f} s, {memory:.1f} GB", flush=True)
    if asked.windows:
        peer = plain_transformers(notes, "deputies-dates", asked.windows)
        print(f"plain transformers: {peer:.0f} s, {peer / seconds:.0f} times as long", flush=True)
    if asked.patients:
        compare_with_full_model(model, asked.out, asked.patients)


if __name__ == "__main__":
    main()

"""The VAERS cohort recipe at three sites: python benchmarks/federated_cohort.py DATA OUT

The reports of DATA/vaers-cohort are dealt out in turn, each with its codes. The score is on gold.csv.
"""

import json
import sys
from pathlib import Path

from cohort import RECIPE, read_statuses, scores
from sites import timed

import recipe

_SITES = 3


def write_site(folder: Path, notes: list[str], events: list[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    patients = {json.loads(note)["person_id"] for note in notes}
    header, *rows = events
    (folder / "notes.jsonl").write_text("".join(notes), encoding="utf-8")
    (folder / "events.csv").write_text("\n".join([header, *(row for row in rows if row.split(",")[0] in patients)]))
    site = {"site": folder.name, "recipe": str(RECIPE), "language": "en", "date_order": "mdy"}
    (folder / "site.yaml").write_text(json.dumps(site | {"notes": "notes.jsonl", "events": "events.csv"}))
    return folder / "site.yaml"


def main(data: Path, out: Path) -> None:
    with (data / "notes.jsonl").open(encoding="utf-8") as file:
        notes = list(file)
    events = (data / "events.csv").read_text().splitlines()
    sites = [write_site(out / f"site{number}", notes[number::_SITES], events) for number in range(_SITES)]
    seconds, memory = timed("federate", "simulate", *sites, "--out", out / "federated", "--no-compare")
    print(f"{seconds:.0f} s, {memory:.1f} GB")
    runs = [recipe.Run.open(folder) for folder in sorted(out.glob("federated/sites/*"))]
    given = {key: is_met for run in runs for key, is_met in read_statuses(run.folder / "results.csv").items()}
    print(scores(read_statuses(data / "gold.csv"), given))
    print("membership AUC by site:", [run.manifest["federation"]["membership"]["auc"] for run in runs])


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "vaers-cohort", Path(sys.argv[2]))

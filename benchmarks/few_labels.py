"""Event dates of the vaccine reports with no table, or with that of a few patients: CPU time and F1."""

import argparse
import csv
import json
import random
import statistics
import time
from pathlib import Path

from sites import write_site

import recipe
from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.engine.workspace import temporary_workspace

NO_TABLE = Path(__file__).parents[1] / "examples" / "vaers" / "no-table.yaml"
HEADER = ("person_id", "event_type", "event_date")
SMALL_TABLE_EVENTS = ("vaccination", "onset")  # a hundred patients hold one or two deaths

# The day that most seeds govern, and of those the earliest.
SEEDS_ALONE = """
SELECT person_id, event_type, date FROM seeded WHERE length(date) = 10 GROUP BY person_id, event_type, date
QUALIFY row_number() OVER (PARTITION BY person_id, event_type ORDER BY count(*) DESC, date) = 1"""


def read_rows(path: Path) -> list[tuple[str, ...]]:
    with path.open(newline="", encoding="utf-8") as file:
        return [tuple(row[column] for column in HEADER) for row in csv.DictReader(file)]


def site_with(folder: Path, data: Path, table: list[tuple[str, ...]], recipe_text: str) -> Path:
    events = folder / "events.csv"
    site = write_site(folder, "vaers-dates", data / "notes.jsonl", events if table else None)
    site.write_text(json.dumps(json.loads(site.read_text()) | {"resources": {"workers": 1}}))
    (folder / "recipe.yaml").write_text(recipe_text)
    events.write_text("".join(",".join(row) + "\n" for row in [HEADER, *table]))
    return site


def run_and_score(site: Path, gold: Path) -> float:
    started = time.process_time()
    done = recipe.run(site, site.parent / "run")
    seconds = time.process_time() - started
    scores = recipe.evaluate(done.folder, gold).scores
    f1 = ", ".join(f"{name} {s.f1.value:.3f} ({s.f1.low:.3f}-{s.f1.high:.3f})" for name, s in scores.items())
    print(f"{site.parent.name}: {seconds:.0f} core-seconds, F1 {f1}", flush=True)
    return scores["all"].f1.value


def seeds_alone(site: Path, gold: Path) -> float:
    rows = read_rows(gold)
    patients = {person for person, _, _ in rows}
    true = {row for row in rows if row[2]}
    with temporary_workspace(1) as work:
        checked(load_files(site), work, for_training=True)
        given = {row for row in work.db.execute(SEEDS_ALONE).fetchall() if row[0] in patients}
    return 2 * len(given & true) / (len(given) + len(true))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="keeps each run")
    parser.add_argument("--patients", type=int, default=100, help="in the small table")
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--gold", default="gold.csv", help="events.csv, to choose settings without the gold patients")
    arguments = parser.parse_args()
    data = arguments.data / "vaers-dates"
    gold = data / arguments.gold

    site = site_with(arguments.out / "no-table", data, [], NO_TABLE.read_text())
    print(f"seeds alone: F1 {seeds_alone(site, gold):.3f}", flush=True)
    run_and_score(site, gold)

    table = [row for row in read_rows(data / "events.csv") if row[1] in SMALL_TABLE_EVENTS]
    events = {name: {"keep": "best"} for name in SMALL_TABLE_EVENTS}
    recipe_text = json.dumps({"name": "small-table", "task": "event_dates", "events": events})
    scores = []
    for draw in range(arguments.draws):
        drawn = set(random.Random(draw).sample(sorted({row[0] for row in table}), arguments.patients))
        rows = [row for row in table if row[0] in drawn]
        scores.append(run_and_score(site_with(arguments.out / f"draw-{draw}", data, rows, recipe_text), gold))
    if scores:
        print(f"{arguments.patients} table patients: median F1 {statistics.median(scores):.3f}")


if __name__ == "__main__":
    main()

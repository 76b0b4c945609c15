"""How often the review's 95% intervals cover the true scores: python benchmarks/review.py DATA OUT [--dates RUN]

DATA holds vaers-cohort and vaers-dates. `--dates` is a finished run on vaers-dates. `--speed` only times a
fabricated run of a million mentions.
"""

import argparse
import csv
import json
import resource
import shutil
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import recipe
from recipe.core.run import Run
from recipe.engine.workspace import connect, temporary_workspace
from recipe.evaluation.estimates import NEITHER, Cell, estimate, outcome
from recipe.kinds.registry import kind_of
from recipe.review.answers import IS_SCORING, Key
from recipe.review.sample import STRATUM
from recipe.review.session import open_session
from recipe.review.units import load_units

EXAMPLES = Path(__file__).parents[1] / "examples" / "vaers"
SAMPLES = 400


class Gold:
    def __init__(self, path: Path) -> None:
        self.path, self.values = path, defaultdict[tuple[str, str], set[str]](set)
        with path.open(newline="", encoding="utf-8-sig") as file:
            for person, name, value in list(csv.reader(file))[1:]:
                self.values[person, name].add(value)

    def says(self, key: Key) -> str | None:
        if known := self.values.get(key[:2]):
            return ("yes" if key[2] in known else "no") if key[2] else min(known)
        return None


def coverage(run: Path, gold: Gold) -> None:
    """Draws samples in memory as the queue does, from the questions that gold can answer."""
    with open_session(run) as session, temporary_workspace() as work:
        sample = session.sample
        load_units(work, Run.open(run), kind_of(Run.open(run)))
        frame = work.db.execute(f"""
            SELECT person_id, name, candidate, {STRATUM}, given, value
            FROM units SEMI JOIN (FROM patients WHERE NOT seen AND {IS_SCORING}) USING (person_id)
            ORDER BY ALL""").fetchall()
    outcomes = defaultdict(list)
    for *key, stratum, given, value in frame:
        if truth := gold.says(tuple(key)):
            outcomes[key[1], stratum, given].append(outcome(sample.questions[key[1]], value, truth))
    strata = {key: np.array(own) for key, own in outcomes.items()}

    def scores(counts: dict) -> dict:
        cells = {
            key: Cell(len(own), key[2], tuple(np.bincount(counts[key], minlength=NEITHER + 1).tolist()))
            for key, own in strata.items()
        }
        by_name = {name: tuple(cell for key, cell in cells.items() if key[0] == name) for name in sample.questions}
        return {name: estimate(own) for name, own in (by_name | {"all": tuple(cells.values())}).items()}

    true, random = scores(strata), np.random.default_rng(0)
    print(f"  true precision {true['all'].precision.value:.3f}, recall {true['all'].recall.value:.3f}")
    owners = np.concatenate([np.full(len(own), number) for number, own in enumerate(strata.values())])
    rounds = np.concatenate([np.arange(len(own)) // (1 + key[2]) for key, own in strata.items()])
    for size in (50, 200, 400):
        covered, widths = defaultdict(list), defaultdict(list)
        early = rounds <= size
        for _ in range(SAMPLES):
            taken = Counter(owners[early][np.argsort(rounds[early] + random.random(early.sum()))[:size]])
            drawn = {key: random.choice(own, taken[n], replace=False) for n, (key, own) in enumerate(strata.items())}
            for name, found in scores(drawn).items():
                for measure in ("precision", "recall"):
                    if (figure := getattr(found, measure)) and (wanted := getattr(true[name], measure)):
                        covered[measure, name == "all"].append(figure.low <= wanted.value <= figure.high)
                        widths[measure, name == "all"].append(figure.high - figure.low)
        told = (
            f"{measure} {np.mean(covered[measure, True]):.1%} (width {np.median(widths[measure, True]):.2f}; "
            f"by name {np.mean(covered[measure, False]):.1%})"
            for measure in ("precision", "recall")
        )
        print(f"  {size} answers, covered: {', '.join(told)}", flush=True)


def write_site(path: Path, recipe_file: Path, **sources: Path) -> Path:
    site = {"site": "vaers", "recipe": recipe_file, "language": "en", "date_order": "mdy"} | sources
    path.write_text(json.dumps(site, default=str))
    return path


def speed(out: Path) -> None:
    """50,000 patients with four notes of five dates each, and two events."""
    run = out / "million"
    shutil.rmtree(run, ignore_errors=True)
    run.mkdir()
    site = write_site(out / "million.yaml", Path("biopsy-date"), notes=run / "source.parquet")
    with connect(out) as db:
        db.execute(_FABRICATED)
        for name in ("source", "notes", "patients", "mentions", "results"):
            db.table(name).write_parquet(str(run / f"{name}.parquet"))
    shutil.copy(run / "results.parquet", run / "text_results.parquet")
    manifest = {"format_version": 1, "hashes": {}, "command": "run", "site_file": str(site), "date_order": "mdy"}
    manifest["language"] = "en"
    manifest["recipe"] = {"name": "million", "task": "event_dates", "events": ["biopsy", "surgery"]}
    (run / "manifest.json").write_text(json.dumps(manifest))
    began, times = time.perf_counter(), defaultdict(list)
    with open_session(run) as session:
        print(f"opened in {time.perf_counter() - began:.0f} s")
        for number in range(1000):
            began = time.perf_counter()
            item = session.next("score" if number % 2 else "train", "simulated")
            shown = time.perf_counter()
            session.answer(item.id, "simulated", "yes" if number % 3 else "no")
            session.progress("simulated")
            times["next item"].append(shown - began)
            times["answer and progress"].append(time.perf_counter() - shown)
    for name, own in times.items():
        print(f"{name}: median {np.median(own) * 1000:.0f} ms, 99th percentile {np.quantile(own, 0.99) * 1000:.0f} ms")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


_FABRICATED = """
CREATE VIEW source AS
SELECT 'p' || (i % 50000) AS person_id, 'n' || i AS note_id, DATE '2021-01-01' AS note_date,
    repeat('Seen on 03/12/2020. ', 50) AS text FROM range(200000) t(i);
CREATE VIEW notes AS SELECT * EXCLUDE (text), note_hash(note_date, 'mdy', text) AS content_hash FROM source;
CREATE VIEW patients AS SELECT DISTINCT person_id, false AS seen FROM notes;
CREATE TABLE mentions AS
SELECT person_id, note_id, note_date, 8 + 20 * j AS start, start + 10 AS "end", false AS planned, false AS family,
    (note_date - (hash(note_id, j) % 900)::INTEGER)::TEXT AS date,
    pow(draw(j, note_id), 20) AS p_biopsy, pow(draw(j + 5, note_id), 20) AS p_surgery FROM source, range(5) t(j);
CREATE VIEW results AS
SELECT DISTINCT ON (person_id, event_type, date) person_id, event_type, date AS event_date, 'text' AS source,
    confidence, note_id, start, "end", NULL::TEXT AS conflicting_text_date
FROM (UNPIVOT mentions ON p_biopsy AS biopsy, p_surgery AS surgery INTO NAME event_type VALUE confidence)
WHERE confidence > 0.5"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "out", "--dates"):
        parser.add_argument(name, type=lambda typed: Path(typed).absolute())
    parser.add_argument("--speed", action="store_true")
    asked = parser.parse_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    if asked.speed:
        speed(asked.out)
        return
    cohort, dates = asked.data / "vaers-cohort", asked.data / "vaers-dates"
    print(cohort.name)
    site = write_site(asked.out / "cohort.yaml", EXAMPLES / "cohort.yaml", notes=cohort / "notes.jsonl")
    coverage(recipe.run(site, asked.out / cohort.name).folder, Gold(cohort / "gold.csv"))
    if asked.dates:
        print(dates.name)
        copy = shutil.copytree(
            asked.dates,
            asked.out / "dates-copy",
            ignore=shutil.ignore_patterns("model", ".work", "review.sqlite"),
            dirs_exist_ok=True,
        )
        coverage(copy, Gold(dates / "gold.csv"))


if __name__ == "__main__":
    main()

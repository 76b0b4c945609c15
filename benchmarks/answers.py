"""Every answer on the public data, to show that a change to the code changes none.

    python benchmarks/answers.py DATA BEFORE                    # on the code as it was
    python benchmarks/answers.py DATA AFTER --against BEFORE    # lists what differs; exit status 1 if anything does

Columns that only AFTER has are passed over. Date models train for a few steps, which is enough to show a difference.
"""

import argparse
import json
import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from sites import RECIPES

import recipe
from recipe.synthetic import TRIAL, write_hospitals

VAERS = Path(__file__).parents[1] / "examples" / "vaers"
ENGLISH = {"language": "en", "date_order": "mdy"}
FRENCH = {"language": "fr", "date_order": "dmy"}
SHORT_TRAINING = {"steps": 8, "layers": 2}
UNLABELLED = {"en-notes": ENGLISH, "fr-cases": FRENCH, "fr-oncology": FRENCH}
NOTE_DATE = date(2021, 6, 16)
TOLD_ROWS = 3

Case = Callable[[Path], None]


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def run_site(site: dict, gold: Path | None, out: Path) -> None:
    if isinstance(site["recipe"], dict):
        (out / "recipe.yaml").write_text(json.dumps(site["recipe"]))
        site = site | {"recipe": "recipe.yaml"}
    (out / "site.yaml").write_text(json.dumps({"site": "frozen", **site}, default=str))
    run_file(out / "site.yaml", gold, out)


def run_file(site: Path, gold: Path | None, out: Path) -> None:
    run = recipe.run(site, out / "run")
    shutil.rmtree(run.folder / ".work")
    if gold:
        scores = recipe.evaluate(run.folder, gold).to_dict()["scores"]
        rows = [{"name": name, "score": json.dumps(score)} for name, score in scores.items()]
        pq.write_table(pa.Table.from_pylist(rows), out / "scores.parquet")


def run_dates(data: Path, name: str, language: dict, patients: int, out: Path) -> None:
    notes = (data / name / "notes.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    (out / "notes.jsonl").write_text("".join(notes[:patients]), encoding="utf-8")
    events = {event: {"keep": keep} for event, keep in RECIPES[name].items()}
    settings = {"name": name, "task": "event_dates", "events": events, "model": SHORT_TRAINING}
    site = {"recipe": settings, "notes": "notes.jsonl", "events": data / name / "events.csv", **language}
    run_site(site, data / name / "gold.csv", out)


def run_generated(name: str, out: Path) -> None:
    """The demo's first hospital."""
    site = write_hospitals(out / "hospitals", 600)[0]
    site.write_text(site.read_text(encoding="utf-8").replace("biopsy-date", name), encoding="utf-8")
    run_file(site, None, out)


def find_all_dates(path: Path, language: dict, out: Path) -> None:
    rows = [
        {"line": number, "date": repr(tuple(found))}
        for number, note in enumerate(read_lines(path))
        for found in recipe.find_dates(note["text"], language["language"], NOTE_DATE, language["date_order"])
    ]
    pq.write_table(pa.Table.from_pylist(rows), out / "dates.parquet")


def qualify_all(path: Path, language: str, out: Path) -> None:
    rows = [
        {"line": number} | recipe.qualify(case["text"], case["start"], case["end"], language)._asdict()
        for number, case in enumerate(read_lines(path))
    ]
    pq.write_table(pa.Table.from_pylist(rows), out / "qualifiers.parquet")


def cases(data: Path) -> Iterator[tuple[str, Case]]:
    def search(name: object, notes: object, language: dict, gold: Path | None = None, **more: object) -> Case:
        return partial(run_site, {"recipe": str(name), "notes": notes, **language, **more}, gold)

    yield "dates-vaers", partial(run_dates, data, "vaers-dates", ENGLISH, 4000)
    yield "dates-deputies", partial(run_dates, data, "deputies-dates", FRENCH, 300)
    for name, language in UNLABELLED.items():
        yield f"text-dates-{name}", partial(find_all_dates, data / "unlabelled" / f"{name}.jsonl", language)
    yield "text-dates-vaers", partial(find_all_dates, data / "vaers-dates" / "notes.jsonl", ENGLISH)
    yield "text-dates-deputies", partial(find_all_dates, data / "deputies-dates" / "notes.jsonl", FRENCH)
    yield "text-dates-eds", partial(find_all_dates, data / "dates" / "eds-pseudo.jsonl", FRENCH)
    for language in ("en", "fr"):
        yield f"text-negation-{language}", partial(qualify_all, data / "negation" / f"{language}.jsonl", language)

    vaers = data / "vaers-cohort"
    on_vaers = partial(search, VAERS / "cohort.yaml", vaers / "notes.jsonl", ENGLISH, vaers / "gold.csv")
    yield "cohort-vaers-notes", on_vaers()
    yield "cohort-vaers-codes", on_vaers(events=vaers / "events.csv")
    columns = {"person_id": "VAERS_ID", "note_id": "VAERS_ID", "note_date": "RECVDATE", "text": "SYMPTOM_TEXT"}
    raw = {"source": data / "vaers-raw" / "2001VAERSDATA.csv", "columns": columns}
    yield "cohort-vaers-raw", search(VAERS / "cohort.yaml", raw, ENGLISH)
    yield "cohort-n2c2", search("n2c2-2018", data / "unlabelled" / "en-notes.jsonl", ENGLISH)
    fhir = {"source": data / "fhir" / "bulk", "format": "fhir"}
    tables = {"events": [fhir, {"source": data / "omop" / "synthea27nj", "format": "omop"}], "persons": fhir}
    yield "cohort-fhir", search("n2c2-2018", fhir | {"keep_superseded": True}, ENGLISH, **tables)
    yield "cohort-french", search(TRIAL, data / "unlabelled" / "fr-oncology.jsonl", FRENCH)
    yield "cohort-demo", partial(run_generated, str(TRIAL))

    breast = partial(search, "breast-pathology")
    yield "variables-tcga", breast(data / "tcga-breast" / "notes.jsonl", ENGLISH, data / "tcga-breast" / "gold.csv")
    yield "variables-registry", breast(data / "tcga-registry" / "notes.jsonl", ENGLISH)
    yield "variables-fracco", breast(data / "fracco" / "notes.jsonl", FRENCH)
    yield "variables-french", breast(data / "unlabelled" / "fr-cases.jsonl", FRENCH)
    yield "variables-demo", partial(run_generated, "breast-pathology")


def rows_of(path: Path, columns: list[str]) -> Counter[tuple]:
    """Scores are rounded, since their last digits depend on the batches."""
    table = pq.read_table(path, columns=columns)
    rows = zip(*(column.to_pylist() for column in table.columns), strict=True)
    return Counter(tuple(round(cell, 3) if isinstance(cell, float) else cell for cell in row) for row in rows)


def differences(before: Path, after: Path) -> Iterator[str]:
    for old in sorted([*before.glob("*.parquet"), *before.glob("run/*.parquet")]):
        new = after / old.relative_to(before)
        columns = pq.read_schema(old).names
        if not new.exists() or not set(columns) <= set(pq.read_schema(new).names):
            yield f"{old.name} or one of its columns is gone"
            continue
        old_rows = rows_of(old, columns)
        new_rows = rows_of(new, columns)
        if old_rows != new_rows:
            lost = list(old_rows - new_rows)
            gained = list(new_rows - old_rows)
            yield f"{old.name}: of {old_rows.total():,} rows, {len(lost):,} are lost and {len(gained):,} gained"
            yield from (f"  - {row}" for row in lost[:TOLD_ROWS])
            yield from (f"  + {row}" for row in gained[:TOLD_ROWS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--only", nargs="+", default=[""], help="the starts of names: dates, text, cohort, variables")
    arguments = parser.parse_args()
    differs = False
    for name, case in cases(arguments.data.absolute()):
        if not name.startswith(tuple(arguments.only)):
            continue
        out = arguments.out.absolute() / name
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        started = time.perf_counter()
        case(out)
        print(f"{name}: {time.perf_counter() - started:.1f} s", flush=True)
        for line in differences(arguments.against / name, out) if arguments.against else ():
            differs = True
            print(f"  {line}", flush=True)
    sys.exit(differs)


if __name__ == "__main__":
    main()

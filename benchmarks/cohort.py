"""The VAERS cohort recipe, with notes only and with the codes: python benchmarks/cohort.py DATA OUT [--gold]

DATA/vaers-cohort holds notes.jsonl, events.csv and gold.csv. Settings are chosen on the coded patients of events.csv:
the run with notes only is scored on them, and the other by its out-of-fold scores. `--gold` also scores gold.csv.
"""

import csv
import json
import sys
import time
from pathlib import Path

import recipe

RECIPE = Path(__file__).parents[1] / "examples" / "vaers" / "cohort.yaml"
Statuses = dict[tuple[str, str], bool]


def read_rows(path: Path) -> list[list[str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))[1:]


def read_statuses(path: Path) -> Statuses:
    return {(person, name): status == "met" for person, name, status, *_ in read_rows(path)}


def scores(wanted: Statuses, given: Statuses) -> str:
    def f1(keys: list[tuple[str, str]]) -> float:
        return 2 * sum(wanted[key] and given[key] for key in keys) / sum(wanted[key] + given[key] for key in keys)

    names = sorted({name for _, name in wanted})
    each = (f"{name} {f1([key for key in wanted if key[1] == name]):.3f}" for name in names)
    return f"pooled F1 {f1(list(wanted)):.4f}; {', '.join(each)}"


def main(data: Path, out: Path, with_gold: bool) -> None:
    out.mkdir(parents=True, exist_ok=True)
    events = {(person, name) for person, name, *_ in read_rows(data / "events.csv")}
    site = {"site": "vaers", "recipe": str(RECIPE), "language": "en", "date_order": "mdy"}
    site["notes"] = str(data / "notes.jsonl")
    for name, tables in (("notes", {}), ("codes", {"events": str(data / "events.csv")})):
        (out / f"{name}.yaml").write_text(json.dumps(site | tables))
        began = time.perf_counter()
        recipe.run(out / f"{name}.yaml", out / name)
        manifest = json.loads((out / name / "manifest.json").read_text())
        print(f"{name}: {time.perf_counter() - began:.0f} s {manifest['timings']}")
        given = read_statuses(out / name / "results.csv")
        if tables:
            for criterion, own in manifest["learned"].items():
                print(f"  {criterion}: out-of-fold F1 {own['out_of_fold']['f1']:.3f}, seeds {own['seeds']['f1']:.3f}")
        else:
            print(
                "  coded patients:", scores({key: key in events for key in given if (key[0], "coded") in events}, given)
            )
        if with_gold:
            print("  gold:", scores(read_statuses(data / "gold.csv"), given))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute() / "vaers-cohort", Path(sys.argv[2]), "--gold" in sys.argv)

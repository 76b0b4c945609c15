"""What 200 answers buy a site with no table: python benchmarks/review_gain.py DATA OUT dates|values [WAY ...]

A simulated reviewer answers from the data set's table and gold, and the site runs again. The score is on the gold
patients of the scoring half, whom nobody is asked about. With --development it is on the table's, and gold is not read.

| Way | The reviewer |
|---|---|
| chosen | takes the page's cases, says yes or no to a date, and skips what the data set does not know |
| typing | also types the right date, or says "not stated" where the data set has no value |
| random | takes questions at random |
"""

import argparse
import csv
import json
import random
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import recipe
from recipe.core.run import Run
from recipe.engine.workspace import temporary_workspace
from recipe.kinds.registry import kind_of
from recipe.review.answers import IS_SCORING, is_scoring, list_answers
from recipe.review.session import open_session
from recipe.review.units import load_units

ANSWERS = 200
REVIEWER = "simulated"
SETS = {
    "dates": ("vaers-dates", "events.csv", Path(__file__).parents[1] / "examples" / "vaers" / "no-table.yaml"),
    "values": ("tcga-registry", "known.csv", "cancer-registry"),
}
Row = tuple[str, str, str]


def read_rows(path: Path) -> set[Row]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return {(person, name, value) for person, name, value, *_ in list(csv.reader(file))[1:]}


class Truth:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.values: dict[str, dict[str, str]] = defaultdict(dict)
        for person, name, value in rows:
            self.values[person][name] = value

    def says(self, person: str, name: str, candidate: str | None, is_typing: bool) -> str | None:
        if person not in self.values:
            return None
        value = self.values[person].get(name)
        if not candidate:
            return value or ("not stated" if is_typing else None)
        if value == candidate:
            return "yes"
        return value if value and is_typing else "no"


def answer_chosen(run: Path, truth: Truth, is_typing: bool) -> None:
    with open_session(run) as session:
        given = 0
        while given < ANSWERS and (item := session.next("train", REVIEWER)):
            value = truth.says(item.person_id, item.name, item.candidate, is_typing)
            try:
                session.answer(item.id, REVIEWER, value)
            except recipe.RecipeError:  # the data set has impossible values too
                session.answer(item.id, REVIEWER, value := None)
            given += value is not None


def answer_at_random(run: Path, truth: Truth) -> None:
    with temporary_workspace() as work:
        load_units(work, Run.open(run), kind_of(Run.open(run)))
        keys = work.db.execute(f"SELECT person_id, name, candidate FROM units WHERE NOT {IS_SCORING} ORDER BY ALL")
        known = [(*key, value) for key in keys.fetchall() if (value := truth.says(*key, is_typing=False))]
    with open_session(run) as session:
        for person, name, candidate, value in random.Random(0).sample(known, ANSWERS):
            if value == "no" and candidate:
                session.correct(person, name, None, REVIEWER, instead_of=candidate)
            else:
                session.correct(person, name, candidate or value, REVIEWER)


def describe(run: Path, gold: set[Row], has_many: bool) -> str:
    """F1 for dates, and for values the share of gold's that are given right."""

    def score(wanted: set[Row]) -> str:
        patients = {row[0] for row in wanted}
        cells = {row[:2] for row in wanted}
        given = [row for row in results if (row[0] in patients if has_many else row[:2] in cells)]
        true = {row for row in wanted if row[2]}
        right = len(true.intersection(given))
        figure = 2 * right / (len(given) + len(true)) if has_many else right / len(true)
        return f"{figure:.4f} (precision {right / len(given):.3f})"

    results = read_rows(run / "results.csv")
    return f"{score({row for row in gold if is_scoring(row[0])})}; all patients, with corrections {score(gold)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("task", choices=SETS)
    parser.add_argument("ways", nargs="*", default=["chosen", "typing", "random"])
    parser.add_argument("--development", action="store_true")
    asked = parser.parse_args()
    name, table_name, recipe_file = SETS[asked.task]
    data, out = asked.data.absolute() / name, asked.out.absolute() / asked.task
    table = read_rows(data / table_name)
    gold = table if asked.development else read_rows(data / "gold.csv")
    truth = Truth(table | gold)

    out.mkdir(parents=True, exist_ok=True)
    site = out / "site.yaml"
    settings = {"site": name, "recipe": recipe_file, "language": "en", "date_order": "mdy", "resources": {"workers": 1}}
    site.write_text(json.dumps(settings | {"notes": data / "notes.jsonl"}, default=str))
    first = recipe.run(site, out / "first").folder
    print(f"no answer: {describe(first, gold, asked.task == 'dates')}", flush=True)
    for way in asked.ways:
        run = out / way
        shutil.rmtree(run, ignore_errors=True)
        shutil.copytree(first, run)
        if way == "random":
            answer_at_random(run, truth)
        else:
            answer_chosen(run, truth, is_typing=way == "typing")
        recipe.run(site, run)
        names = Counter(answer.name for answer in list_answers(run) if answer.value)
        print(f"{way}: {describe(run, gold, asked.task == 'dates')}; {dict(names.most_common(5))}", flush=True)


if __name__ == "__main__":
    main()

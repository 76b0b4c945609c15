"""Accuracy of cancer-registry: python benchmarks/registry.py DATA OUT [TRIAL ...] [--development]

DATA/tcga-registry and DATA/fracco hold notes.jsonl, known.csv and gold.csv, and DATA/unlabelled holds en-notes.jsonl.
With --development, a quarter of known.csv stands in for gold.csv, which is not opened.
"""

import argparse
import csv
import hashlib
import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.parquet as pq
from scipy.stats import rankdata
from sites import timed

Values = dict[tuple[str, str], str]  # by patient and variable
Note = dict[str, str]

CURVE = (100, 250, 500, 1000, 2500)
LONG_RECORD = 200  # notes
LONG_KNOWN = 400  # patients
LONG_SCORED = 150
OTHER_NOTE = 1000  # characters
CALIBRATION_EDGES = (0.5, 0.7, 0.9, 0.97)


@dataclass(frozen=True)
class Trial:
    language: str
    notes: list[Note]
    known: Values
    gold: Values
    is_noisy: bool = False

    @classmethod
    def read(cls, folder: Path, language: str, is_development: bool) -> Self:
        notes = read_notes(folder / "notes.jsonl")
        known = read_values(folder / "known.csv")
        if not is_development:
            return cls(language, notes, known, read_values(folder / "gold.csv"))
        scored = {person for person, _ in known if draw(person) < 0.25}
        taught = patients(known) - scored
        return cls(language, notes, known, known).among(taught, scored)

    def among(self, taught: set[str], scored: set[str]) -> Self:
        wanted = taught | scored
        return replace(
            self,
            notes=[note for note in self.notes if note["person_id"] in wanted],
            known={key: value for key, value in self.known.items() if key[0] in taught},
            gold={key: value for key, value in self.gold.items() if key[0] in scored},
        )

    def run(self, folder: Path) -> tuple[float, float]:
        return timed("run", self.write(folder), "--out", folder / "run")

    def write(self, folder: Path, name: str = "registry") -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "notes.jsonl").write_text("\n".join(map(json.dumps, self.notes)))
        site = {"site": name, "recipe": "cancer-registry", "language": self.language, "notes": "notes.jsonl"}
        if self.known:
            rows = [(*key, value) for key, value in self.known.items()]
            with (folder / "known.csv").open("w", newline="") as file:
                csv.writer(file).writerows([("person_id", "variable", "value"), *rows])
            site["known"] = {"source": "known.csv", "noisy": self.is_noisy}
        site["date_order"] = "mdy" if self.language == "en" else "dmy"
        (folder / "site.yaml").write_text(json.dumps(site))
        return folder / "site.yaml"


def read_notes(path: Path) -> list[Note]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def read_values(path: Path) -> Values:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return {(row["person_id"], row["variable"]): row["value"] for row in csv.DictReader(file)}


def draw(name: str) -> float:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[-4:]) / 2**32


def patients(values: Values, most: int | None = None) -> set[str]:
    """A larger sample holds a smaller one."""
    return set(sorted({person for person, _ in values}, key=lambda person: draw(f"sample {person}"))[:most])


def by_hospital(tcga: Trial) -> Trial:
    """Every patient of a quarter of the hospitals is scored, and every other is known."""
    held_out = {note["person_id"] for note in tcga.notes if draw(note["hospital"]) < 0.25}
    values = tcga.known | tcga.gold
    return replace(tcga, known=values, gold=values).among(patients(values) - held_out, held_out)


def knowing(tcga: Trial, size: int) -> Trial:
    """The other patients keep their notes."""
    return replace(tcga.among(patients(tcga.known, size), patients(tcga.gold)), notes=tcga.notes)


def taught_by(tcga: Trial, answers: Values) -> Trial:
    """Only a language model's answers are known. A value is scored where that model also gives one."""
    gold = {key: value for key, value in tcga.gold.items() if key in answers}
    for name in (*sorted({name for _, name in gold}), "all"):
        right = [answers[key] == value for key, value in gold.items() if name in ("all", key[1])]
        print(f"{name:20} the teacher is right {np.mean(right):.3f}")
    return replace(tcga, known=answers, gold=gold, is_noisy=True).among(patients(tcga.known), patients(gold))


def with_other_notes(trial: Trial, others: list[Note], owners: set[str]) -> Trial:
    """Each of `owners` also gets physicians' notes of every specialty, about other people."""
    added = [
        {"person_id": person, "note_id": f"{person} {number}", "text": note["text"][:OTHER_NOTE]}
        for person in sorted(owners)
        for number, note in enumerate(random.Random(person).sample(others, LONG_RECORD - 1))
    ]
    return replace(trial, notes=[*trial.notes, *added])


def list_trials(data: Path, is_development: bool) -> dict[str, Callable[[], Trial]]:
    tcga = Trial.read(data / "tcga-registry", "en", is_development)
    others = read_notes(data / "unlabelled" / "en-notes.jsonl")
    scored = patients(tcga.gold)
    short = tcga.among(patients(tcga.known, LONG_KNOWN), patients(tcga.gold, LONG_SCORED))
    return {
        "tcga": lambda: tcga,
        "hospitals": lambda: by_hospital(tcga),
        "no-table": lambda: tcga.among(set(), scored),
        "teacher": lambda: taught_by(tcga, read_values(data / "tcga-registry" / "llm-answers.csv")),
        "fracco": lambda: Trial.read(data / "fracco", "fr", is_development),
        **{f"known-{size}": lambda size=size: knowing(tcga, size) for size in CURVE},
        "short": lambda: short,
        "long": lambda: with_other_notes(short, others, patients(short.known | short.gold)),
        "long-unseen": lambda: with_other_notes(short, others, patients(short.gold)),
    }


def auroc(scores: list[float], is_positive: list[bool]) -> float:
    ranks = rankdata(scores)[is_positive]
    return float((ranks.mean() - (len(ranks) + 1) / 2) / (len(scores) - len(ranks)))


def describe(gold: Values, run: Path) -> Iterator[str]:
    given = read_values(run / "results.csv")
    probabilities: dict[tuple[str, str], dict[str, float]] = {key: {} for key in gold}
    for row in pq.read_table(run / "candidates.parquet").to_pylist():
        probabilities.get((row["person_id"], row["variable"]), {})[row["value"]] = row["probability"]
    likeliest = {key: max(of_key, key=of_key.__getitem__, default="") for key, of_key in probabilities.items()}

    for name in (*sorted({name for _, name in gold}), "all"):
        keys = [key for key in gold if name in ("all", key[1])]
        right = [given[key] == gold[key] for key in keys if key in given]
        accuracy = sum(right) / max(len(right), 1)
        likeliest_right = np.mean([likeliest[key] == gold[key] for key in keys])
        yield (
            f"{name:20} {len(keys):5} values: {accuracy:.3f} right at coverage {len(right) / len(keys):.3f}, "
            f"likeliest right {likeliest_right:.3f}"
        )
    if keys := [key for key in gold if key[1] == "t_stage"]:
        by_value = [
            auroc([probabilities[key].get(value, 0) for key in keys], [gold[key] == value for key in keys])
            for value in {gold[key] for key in keys}
        ]
        yield f"t_stage macro AUROC {np.mean(by_value):.4f}"
    stated = np.array([probabilities[key].get(likeliest[key], 0) for key in gold])
    is_right = np.array([likeliest[key] == gold[key] for key in gold])
    bins = np.searchsorted(CALIBRATION_EDGES, stated)
    pairs = [f"{stated[bins == n].mean():.3f} -> {is_right[bins == n].mean():.3f}" for n in np.unique(bins)]
    yield f"probability -> share right: {', '.join(pairs)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("trials", nargs="*")
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_args()
    trials = list_trials(arguments.data, arguments.development)
    for title in arguments.trials or trials:
        trial = trials[title]()
        seconds, memory = trial.run(arguments.out / title)
        sizes = f"{len(patients(trial.known))} known patients and {len(patients(trial.gold))} scored"
        print(f"{title}: {sizes}, {seconds:.0f} s, {memory:.1f} GB")
        print(*describe(trial.gold, arguments.out / title / "run"), sep="\n", end="\n\n", flush=True)

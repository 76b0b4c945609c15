"""A tiny encoder and a small English clinic, shared by the tests that train."""

import csv
import random
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
import yaml

MARKER = "Zanzibarite"  # a word in every note, which no output may hold

SENTENCES = {
    "biopsy": ["Biopsy was done on {}.", "She had a core biopsy on {}.", "Needle biopsy {}."],
    "surgery": ["Surgery was done on {}.", "She had a resection on {}."],
    "other": ["Seen in clinic on {}.", "She had a scan on {}.", "Blood test was done on {}."],
}


class Clinic:
    """Files of a site in which even patients have table rows, and odd ones are in `gold`."""

    marker = MARKER

    def __init__(self, folder, encoder, patients=240, seed=0):
        folder.mkdir(exist_ok=True)
        self.folder, self.notes, self.events, self.gold = folder, [], [], []
        self.recipe = {
            "name": "test",
            "task": "event_dates",
            "events": {"biopsy": {"keep": "best"}, "surgery": {"keep": "all"}},
            "model": {"encoder": str(encoder), "learning_rate": 3e-3, "steps": 100},
        }
        self.site = {
            "site": "clinic",
            "recipe": "recipe.yaml",
            "language": "en",
            "date_order": "mdy",
            "notes": {"source": "notes.csv"},
            "events": [{"source": "events.csv"}],
            "resources": {"workers": 1},
        }
        draw = random.Random(seed)
        for number in range(patients):
            person = f"{number:05}"
            days = [date(2019, 1, 1) + timedelta(days) for days in draw.sample(range(700), 3)]
            sentences = [
                draw.choice(forms).format(f"{day:%m/%d/%Y}")
                for forms, day in zip(SENTENCES.values(), days, strict=True)
            ]
            draw.shuffle(sentences)
            self.add_note(person, f"n{number}", "2021-03-01", " ".join([MARKER, *sentences]))
            rows = [(person, "biopsy", str(days[0])), (person, "surgery", str(days[1]))]
            (self.gold if number % 2 else self.events).extend(rows)

    def add_note(self, person, note, note_date, text, note_type="letter"):
        self.notes.append((person, note, note_date, text, note_type))

    def write(self):
        """Write the files as they now are, and return the site file."""
        events = ("person_id", "event_type", "event_date")
        tables = {
            "notes": [("person_id", "note_id", "note_date", "text", "note_type"), *self.notes],
            "events": [events, *self.events],
            "gold": [events, *self.gold],
        }
        for name, rows in tables.items():
            with (self.folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
        for name, content in (("recipe", self.recipe), ("site", self.site)):
            (self.folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
        return self.folder / "site.yaml"


class Ward:
    """A site for recipes that search notes. A note is a text, or a date and a text."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "run"

    def write(self, recipe, notes, events=(), persons=(), language="en", **site):
        """`recipe` is YAML without its name, or a built-in name. `notes` has a note or a list for each patient."""
        self.folder.mkdir(exist_ok=True)
        if ":" in recipe:
            (self.folder / "recipe.yaml").write_text("name: test\n" + textwrap.dedent(recipe), encoding="utf-8")
        site |= {"site": self.folder.name, "recipe": "recipe.yaml" if ":" in recipe else recipe, "language": language}
        site |= {"date_order": "mdy" if language == "en" else "dmy", "resources": {"workers": 1}}
        rows = [
            (person, f"{person}-{number}", *(("2023-06-01", note) if isinstance(note, str) else note))
            for person, own in notes.items()
            for number, note in enumerate(own if isinstance(own, list) else [own], 1)
        ]
        tables = {
            "notes": (("person_id", "note_id", "note_date", "text", "note_type"), rows),
            "events": (("person_id", "event_type", "event_date", "code", "value", "unit"), events),
            "persons": (("person_id", "birth_date", "sex"), persons),
        }
        for name, (header, content) in tables.items():
            if content:
                site[name] = self.table(name, header, *content).name
        (self.folder / "site.yaml").write_text(yaml.safe_dump(site), encoding="utf-8")
        return self.folder / "site.yaml"

    def table(self, name, header, *rows):
        with (self.folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *([*row, *[""] * (len(header) - len(row))] for row in rows)])
        return self.folder / f"{name}.csv"

    def run(self, *arguments, gold=None, forget_removed=False, **options):
        """Each patient's answers, by name."""
        import recipe

        self.done = recipe.run(self.write(*arguments, **options), self.out, gold=gold, forget_removed=forget_removed)
        answers = {}
        for person, name, value, *_ in (row.values() for row in self.rows("results")):
            answers.setdefault(person, {})[name] = value
        return answers

    def rows(self, name):
        with (self.out / f"{name}.csv").open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))


class Registry(Ward):
    """Reports on `truth`, and a recipe with no pattern. Three patients in four are in `known`, which has one error."""

    marker = MARKER
    recipe = """
        task: variables
        accuracy: 0.9
        variables:
          shape: {type: category, values: {round: [], oval: [], flat: []}}
          organ: {type: category}
          risk: {type: category, values: {low: [], high: []}}
          smoker: {type: presence}
          weight: {type: number}
          polyps: {type: count}
        """
    mistaken = "patient-001"  # `known` has another shape than their report

    def __init__(self, folder, patients=200, seed=0):
        super().__init__(folder)
        self.truth, self.notes = {}, {}
        draw = random.Random(seed)
        for number in range(patients):
            self._add_patient(f"patient-{number:03}", draw)
        self.unknown = list(self.truth)[::4]
        self.known = {person: dict(values) for person, values in self.truth.items() if person not in self.unknown}
        self.known[self.mistaken]["shape"] = "oval" if self.truth[self.mistaken]["shape"] == "flat" else "flat"

    def _add_patient(self, person, draw):
        values = {
            "shape": draw.choice(["round", "oval", "flat"]),
            "organ": draw.choice(["Kidney", "Liver", "Small bowel"]),
            "risk": draw.choice(["low", "high"]),
            "smoker": draw.choice(["yes", "no"]),
            "weight": str(draw.randint(45, 120)),
            "polyps": str(draw.randint(0, 9)),
        }
        sentences = [
            f"The lesion is {values['shape']} in outline.",
            f"Specimen taken from the {values['organ'].lower()} today.",
            {"low": "It stays within the capsule.", "high": "It breaks into nearby fat."}[values["risk"]],
            {"yes": "Smokes a pack daily.", "no": "Has never used tobacco."}[values["smoker"]],
            f"Body weight is {values['weight']} on admission.",
            f"Resting pulse was {draw.randint(45, 120)} and regular.",
            f"We removed {values['polyps']} polyps in all.",
            f"Stayed for {draw.randint(0, 9)} nights here.",
        ]
        draw.shuffle(sentences)
        self.truth[person] = values
        self.notes[person] = " ".join([MARKER, *sentences])

    def answers(self, name, values):
        """Writes a long table of these values, which are by patient and variable."""
        self.folder.mkdir(exist_ok=True)
        rows = [(person, *pair) for person, own in values.items() for pair in own.items()]
        return self.table(name, ("person_id", "variable", "value"), *rows)

    def site(self, **keys):
        known = {"known": self.answers("known", self.known).name} if self.known else {}
        return self.write(self.recipe, self.notes, **known | keys)

    def learn(self, gold=None, forget_removed=False, **keys):
        import recipe

        self.done = recipe.run(self.site(**keys), self.out, gold=gold, forget_removed=forget_removed)
        return self

    def results(self):
        return {(row["person_id"], row["variable"]): row for row in self.rows("results")}

    def quoted(self, row):
        return self.notes[row["person_id"]][int(row["start"]) : int(row["end"])]


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path / "ward")


@pytest.fixture
def registry(tmp_path):
    return Registry(tmp_path / "registry")


@pytest.fixture(scope="session")
def learned(tmp_path_factory):
    """A registry with a finished run. Tests must not change either."""
    return Registry(tmp_path_factory.mktemp("learned") / "north").learn()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    text = " ".join(form for forms in SENTENCES.values() for form in forms).lower()
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "|", "[", "]", "mask"]
    words += sorted(set(text.replace("{}.", "").split()))
    folder = tmp_path_factory.mktemp("encoders") / "tiny"
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.1, **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(folder)
    return folder


@pytest.fixture
def clinic(tmp_path, encoder):
    return Clinic(tmp_path / "clinic", encoder)


@pytest.fixture(scope="session")
def make_clinics(encoder):
    """Clinics of these sizes that share a recipe of two rounds."""

    def make(folder, *sizes):
        clinics = [Clinic(folder / f"site{seed}", encoder, size, seed) for seed, size in enumerate(sizes)]
        for clinic in clinics:
            clinic.site["site"] = clinic.folder.name
            clinic.recipe["federation"] = {"rounds": 2}
        return clinics

    return make


@pytest.fixture(scope="session")
def trained(tmp_path_factory, encoder):
    """A clinic with a finished run in `clinic.run`. Tests must not change either."""
    import recipe

    clinic = Clinic(tmp_path_factory.mktemp("trained"), encoder, patients=1600)
    clinic.run = recipe.run(clinic.write(), clinic.folder / "run")
    return clinic


@pytest.fixture(scope="session")
def cli():
    def call(*arguments):
        command = [sys.executable, "-m", "recipe", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return call


@pytest.fixture
def in_team():
    """Calls `fit(share, team)` for each share, in a thread of its own. The members meet only in named sums."""
    import numpy as np

    from recipe.learn.team import Team

    def run(fit, shares):
        barrier = threading.Barrier(len(shares), timeout=60)
        sums = {}

        class Member(Team):
            def __init__(self, number):
                self.number = number

            def add(self, name, values):
                parts = sums.setdefault(name, {})
                assert self.number not in parts, f"{name} is used twice"
                parts[self.number] = np.array(values, np.float64)
                assert np.isfinite(parts[self.number]).all()
                barrier.wait()
                return np.sum([parts[number] for number in range(len(shares))], axis=0)

        with ThreadPoolExecutor(len(shares)) as pool:
            return list(pool.map(fit, shares, map(Member, range(len(shares)))))

    return run


@pytest.fixture
def work(tmp_path):
    from recipe.core.progress import no_progress
    from recipe.engine.workspace import Workspace

    workspace = Workspace(tmp_path, tmp_path, 1, no_progress)
    with workspace.db:
        yield workspace


@pytest.fixture(scope="session")
def make_registries():
    """Registries of these sizes that share a recipe."""

    def make(folder, recipe, *sizes):
        sites = [Registry(folder / f"site{seed}", size, seed) for seed, size in enumerate(sizes)]
        for site in sites:
            site.recipe = recipe
        return sites

    return make


@pytest.fixture(scope="session")
def make_study_sites():
    """The site files of hospitals of these sizes, then that of all their patients at once."""
    study = """
        task: study
        uses:
          reports:
            task: variables
            variables: {grade: {type: category, terms: [grade], values: {low: [low], high: [high], mixed: [mixed]}}}
        index_date: {first: biopsy}
        population: {adult: age >= 18}
        columns:
          age: {age_at: index_date}
          old: age >= 70
          grade: {variable: grade}
          survival: {time_to: death, unit: months}
        group_by: grade
        """

    def make(folder, *sizes):
        draw = random.Random(0)
        sites, everyone = [], ({}, [], [])
        for number, size in enumerate(sizes):
            notes, events, persons = {}, [], []
            for place in range(size):
                person, grade = f"{number}-{place}", draw.choice(["low", "high"]) if place else "mixed"
                start = date(2015, 1, 1) + timedelta(draw.randrange(900))
                lived, followed = draw.expovariate(1 / (700 if grade == "high" else 1500)), draw.uniform(100, 2000)
                end = str(start + timedelta(min(lived, followed)))
                notes[person] = [(end, f"{MARKER}. Grade: {grade}.")]
                events += [(person, "biopsy", str(start))] * (place % 20 != 7) + [(person, "death", end)] * (
                    lived < followed
                )
                persons.append((person, f"{draw.randrange(1930, 2003)}-06-01", "F"))
            sites.append(Ward(folder / f"site{number}").write(study, notes, events, persons))
            everyone = everyone[0] | notes, everyone[1] + events, everyone[2] + persons
        return [*sites, Ward(folder / "everyone").write(study, *everyone)]

    return make

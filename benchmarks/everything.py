"""Every feature through the command line and through Python, on a small and a large generated hospital.

Each is a new process, with empty output folders. DEMO is the folder of `recipe demo`, whose models are applied.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sites import timed, timed_python

from recipe.synthetic import KNOWN, PROGRESSION, REGISTRY, STUDY, TRIAL, write_hospitals

SEED = 2027  # no rule or setting was chosen on these

SITE_FILES = {
    "cohort": (TRIAL.name, ""),
    "variables": ("breast-pathology", ""),
    "learned": (REGISTRY.name, KNOWN),
    "cells": (STUDY.name, ""),
    "seeded": (PROGRESSION.name, ""),
}

# In order, since some read what others wrote. Each has its command and its Python call.
FEATURES = {
    "init": ("init sud/documents.parquet --out out/site.yaml", "init('sud/documents.parquet', 'out/site.yaml')"),
    "validate": ("validate sud/site.yaml", "validate('sud/site.yaml')"),
    "predict dates": (
        "predict sud/site.yaml --model demo/run/model --out out/dates",
        "predict('sud/site.yaml', 'demo/run/model', 'out/dates')",
    ),
    "evaluate": ("evaluate out/dates --gold sud/truth/gold.csv", "evaluate('out/dates', 'sud/truth/gold.csv')"),
    "export omop": ("export out/dates --format omop", "export('out/dates', 'omop')"),
    "export xlsx": ("export out/dates --format xlsx", "export('out/dates', 'xlsx')"),
    "export brat": ("export out/dates --format brat", "export('out/dates', 'brat')"),
    "run cohort": ("run sud/cohort.yaml --out out/cohort", "run('sud/cohort.yaml', 'out/cohort')"),
    "explain": ("explain out/cohort S-000007", "explain('out/cohort', 'S-000007')"),
    "run variables": ("run sud/variables.yaml --out out/values", "run('sud/variables.yaml', 'out/values')"),
    "run variables, again": ("run sud/variables.yaml --out out/values", "run('sud/variables.yaml', 'out/values')"),
    "learn variables": ("run sud/learned.yaml --out out/learned", "run('sud/learned.yaml', 'out/learned')"),
    "predict a study": (
        "predict sud/cells.yaml --model demo/tasks/study/model --out out/study",
        "predict('sud/cells.yaml', 'demo/tasks/study/model', 'out/study')",
    ),
    "try": (
        "try breast-pathology Carcinome --language fr",
        "try_text('breast-pathology', 'Carcinome', language='fr')",
    ),
    "test": ("test breast-pathology", "check_examples('breast-pathology')"),
    "compare": (
        "compare out/values subtype=ductal --out out/compared",
        "compare('out/values', 'subtype=ductal', out='out/compared')",
    ),
    "search, first": (
        "search sud/site.yaml biopsie --index out/index",
        "search('sud/site.yaml', 'biopsie', index='out/index')",
    ),
    "search, again": (
        "search sud/site.yaml scanner --index out/index",
        "search('sud/site.yaml', 'scanner', index='out/index')",
    ),
    "synonyms": (
        "synonyms sud/cohort.yaml biopsie --out out/synonyms",
        "synonyms('sud/cohort.yaml', 'out/synonyms', ['biopsie'])",
    ),
    "federated counts": (
        "federate simulate nord/cohort.yaml centre/cohort.yaml sud/cohort.yaml --out out/counts",
        "federate_simulate(['nord/cohort.yaml', 'centre/cohort.yaml', 'sud/cohort.yaml'], 'out/counts')",
    ),
    "federated variables": (
        "federate simulate nord/learned.yaml centre/learned.yaml sud/learned.yaml --no-compare --out out/all",
        "federate_simulate(['nord/learned.yaml', 'centre/learned.yaml', 'sud/learned.yaml'], 'out/all', compare=False)",
    ),
    "pack": (
        "pack biopsy-date --language fr --out out/pack",
        "pack('biopsy-date', 'out/pack', language='fr')",
    ),
}
TRAINING = {
    "run dates from seeds": ("run sud/seeded.yaml --out out/seeded", "run('sud/seeded.yaml', 'out/seeded')"),
    "run dates": ("run sud/site.yaml --out out/trained", "run('sud/site.yaml', 'out/trained')"),
    "federated dates": (
        "federate simulate nord/site.yaml centre/site.yaml sud/site.yaml --no-compare --out out/shared",
        "federate_simulate(['nord/site.yaml', 'centre/site.yaml', 'sud/site.yaml'], 'out/shared', compare=False)",
    ),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("demo", type=Path)
parser.add_argument("--patients", type=int, nargs="+", default=[700, 7000], help="each has about 2.8 notes")
parser.add_argument("--training", action="store_true", help="also train date models, which takes about an hour")
arguments = parser.parse_args()

features = FEATURES | (TRAINING if arguments.training else {})
cells: dict[str, list[str]] = {name: [] for name in features}
for patients in arguments.patients:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "demo").symlink_to(arguments.demo.absolute())
        for site in write_hospitals(folder, patients, SEED):
            for file in (TRIAL, REGISTRY, STUDY, PROGRESSION):
                shutil.copy(file, site.parent)
            for stem, (name, more) in SITE_FILES.items():
                site.with_stem(stem).write_text(site.read_text("utf-8").replace("biopsy-date", name) + more, "utf-8")
        for through_python in (False, True):
            shutil.rmtree(folder / "out", ignore_errors=True)
            (folder / "out").mkdir()
            for name, (command, call) in features.items():
                if through_python:
                    seconds, memory = timed_python("-c", f"import recipe; recipe.{call}", cwd=folder)
                else:
                    seconds, memory = timed(*command.split(), cwd=folder)
                cells[name].append(f"{seconds:.1f} s, {memory:.1f} GB")
print("| |", " | ".join(f"{n:,} patients, {way}" for n in arguments.patients for way in ("command", "Python")), "|")
for name, row in cells.items():
    print(f"| {name} |", " | ".join(row), "|")

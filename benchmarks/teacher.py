"""A small language model as the teacher on a few TCGA reports, beside the model that it would teach.

    python benchmarks/teacher.py DATA OUT [--patients 4]

DATA is the tcga-registry folder. llama.cpp's server must be on the PATH. The patients are drawn among those for
whom known.csv has every variable, and the teacher is not shown that file. So few answers train nothing: to time a
student, the same recipe learns from known.csv, and predicts all the reports. Times are CPU seconds, on one thread.
"""

import argparse
import csv
import json
import random
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pyarrow.parquet as pq
from llama_server import convert, serving

import recipe

CONTEXT = 1024
VARIABLES = {
    "t_stage": {
        "type": "category",
        "values": {level: [] for level in ("T1", "T2", "T3", "T4")},
        "description": "The pathological T stage (pT) of the primary tumor, in the TNM classification.",
    },
    "side": {
        "type": "category",
        "values": {side: [] for side in ("left", "right", "both")},
        "description": "The side (laterality) of the organ that holds the tumor.",
    },
    "examined_nodes": {"type": "count", "description": "The total number of lymph nodes examined."},
}


def write_site(out, notes, **keys):
    (out / "recipe.yaml").write_text(json.dumps({"name": "described", "task": "variables", "variables": VARIABLES}))
    site = {"site": "tcga", "recipe": "recipe.yaml", "language": "en", "date_order": "mdy", "notes": notes}
    (out / "site.yaml").write_text(json.dumps(site | {"resources": {"workers": 1}} | keys, default=str))
    return out / "site.yaml"


def read_known(data):
    known = defaultdict(dict)
    with (data / "known.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            known[row["person_id"]][row["variable"]] = row["value"]
    return known


def try_teacher(data, out, name, patients):
    known = read_known(data)
    complete = sorted(person for person, values in known.items() if values.keys() >= VARIABLES.keys())
    drawn = random.Random(0).sample(complete, patients)
    with (data / "notes.jsonl").open(encoding="utf-8") as file:
        lines = [line for line in file if json.loads(line)["person_id"] in drawn]
    (out / "notes.jsonl").write_text("".join(lines), encoding="utf-8")
    model = convert(name, out / "teacher.gguf")
    with serving(model, 2 * CONTEXT) as (url, process), TemporaryDirectory(dir=out) as folder:
        site = write_site(out, "notes.jsonl", teacher={"url": url, "model": name, "context": CONTEXT})
        started = cpu_seconds(process)
        recipe.run(site, folder)
        seconds = cpu_seconds(process) - started
        answers = pq.read_table(Path(folder, "teacher.parquet")).to_pylist()
    for variable in VARIABLES:
        own = [answer for answer in answers if answer["question"] == variable]
        right = sum(answer["value"] == known[answer["person_id"]][variable] for answer in own)
        print(f"{variable}: {dict(Counter(answer['outcome'] for answer in own))}, {right} vote(s) right")
    print(f"teacher: {seconds / patients:.1f} s a patient")


def cpu_seconds(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def time_student(data, out):
    model = (
        recipe.run(write_site(out, data / "notes.jsonl", known=data / "known.csv"), out / "student").folder / "model"
    )
    site = write_site(out, data / "notes.jsonl")
    with TemporaryDirectory(dir=out) as folder:
        started = time.process_time()
        patients = recipe.predict(site, model, folder).manifest["counts"]["notes"]["patients"]
        print(f"student: {(time.process_time() - started) / patients:.4f} s a patient, on {patients:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--patients", type=int, default=4)
    arguments = parser.parse_args()
    arguments.out.mkdir(exist_ok=True)
    try_teacher(arguments.data.absolute(), arguments.out, arguments.model, arguments.patients)
    time_student(arguments.data.absolute(), arguments.out)

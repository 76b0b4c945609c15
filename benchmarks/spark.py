"""`recipe predict` by the local engine and by Spark, on the same cores and the same long notes.

DEMO is the folder of `recipe demo`, whose models are applied. Spark runs in local mode, and its start-up is counted.
"""

import argparse
import shutil
from pathlib import Path
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
from generated import SEED, french_cases, with_words_moved
from sites import timed

from recipe.synthetic import REGISTRY, STUDY, TRIAL, write_hospitals

TASKS = {
    "event dates": ("biopsy-date", "run"),
    "cohort": (TRIAL.name, "tasks/cohort"),
    "variables": ("breast-pathology", "tasks/variables"),
    "learned variables": (REGISTRY.name, "tasks/registry"),
    "study": (STUDY.name, "tasks/study"),
}


def lengthen(documents: Path, cases: list[dict]) -> int:
    """Puts a real case after each note, and counts them."""
    table, rng = pq.read_table(documents), Random(SEED)
    texts = [f"{text}\n\n{with_words_moved(rng.choice(cases)['text'], rng)}" for text in table["doc_txt"].to_pylist()]
    longer = table.set_column(table.column_names.index("doc_txt"), "doc_txt", pa.array(texts))
    pq.write_table(longer, documents, row_group_size=1000)
    return len(texts)


parser = argparse.ArgumentParser(description=__doc__)
for name in ("data", "demo", "out"):
    parser.add_argument(name, type=lambda typed: Path(typed).absolute())
parser.add_argument("--patients", type=int, default=3600, help="each has about 2.8 notes")
arguments = parser.parse_args()

site = write_hospitals(arguments.out / "hospitals", arguments.patients, SEED)[2]
notes = lengthen(site.with_name("documents.parquet"), french_cases(arguments.data))
for file in (TRIAL, REGISTRY, STUDY):
    shutil.copy(file, site.parent)
for task, (name, run) in TASKS.items():
    for engine in ("local", "spark"):
        typed = site.read_text(encoding="utf-8").replace("biopsy-date", name)
        site.with_stem(engine).write_text(f"{typed}engine: {engine}\n", encoding="utf-8")
        out, model = arguments.out / engine, arguments.demo / run / "model"
        shutil.rmtree(out, ignore_errors=True)
        seconds, memory = timed("predict", site.with_stem(engine), "--model", model, "--out", out)
        print(f"{task}, {engine}: {seconds:.1f} s, {notes / seconds:.0f} notes a second, {memory:.1f} GB", flush=True)

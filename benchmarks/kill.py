"""Kills `recipe run` and its workers at random moments, runs it again, and compares with an undisturbed run.

python benchmarks/kill.py FOLDER [--kills 10] [--workers 2] [--tasks cohort variables event_dates]
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from recipe.synthetic import TRIAL, write_hospitals

# Small shards, so that a small hospital has several.
LAUNCH = "from recipe.engine import todo; todo.SHARD_CHARACTERS = 10_000; from recipe.cli.main import main; main()"
DATES = "name: dates\ntask: event_dates\nevents: [biopsy, surgery]\nmodel: {encoder: ./tiny, steps: 30}"
RECIPES = {"cohort": str(TRIAL), "variables": "breast-pathology", "event_dates": "dates.yaml"}


def write_encoder(folder: Path) -> None:
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = "[PAD] [UNK] [CLS] [SEP] [MASK] . : biopsie microbiopsie chirurgie tumorectomie mastectomie le du".split()  # noqa: SIM905
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(folder)


def run(site: Path, out: Path, kill_after: float | None = None) -> bool:
    """Whether it was killed."""
    command = [sys.executable, "-c", LAUNCH, "run", str(site), "--out", str(out)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True)
    try:
        _, errors = process.communicate(timeout=kill_after)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        return True
    if process.returncode:
        sys.exit(errors.decode())
    return False


def kill_often(site: Path, folder: Path, kills: int) -> int:
    """Prints a line for each kill, and counts the runs that then gave the same results."""
    started, draw = time.perf_counter(), Random(0)
    run(site, folder / "whole")
    seconds, expected, same = time.perf_counter() - started, (folder / "whole" / "results.csv").read_bytes(), []
    while len(same) < kills:
        out, moment = Path(mkdtemp(dir=folder)), draw.uniform(0, seconds)
        if not run(site, out, moment):
            seconds = moment
            continue
        segments = len(list(out.glob(".work/cache/*/*.contents.parquet")))
        run(site, out)
        same.append((out / "results.csv").read_bytes() == expected)
        print(f"  killed at {moment:.1f} s of {seconds:.1f}, {segments} shards done: same={same[-1]}", flush=True)
    print(f"{folder.name}: {sum(same)} of {kills} identical, {len(expected.splitlines()) - 1} rows", flush=True)
    return sum(same)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--patients", type=int, default=100)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--tasks", nargs="+", choices=RECIPES, default=list(RECIPES))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    folder, same = Path(mkdtemp(dir=options.folder)), []
    nord = write_hospitals(folder, options.patients)[0]
    if "event_dates" in options.tasks:
        write_encoder(nord.parent / "tiny")
        (nord.parent / "dates.yaml").write_text(DATES)
    for task in options.tasks:
        site, text = nord.with_name(f"{task}.yaml"), nord.read_text("utf-8").replace("biopsy-date", RECIPES[task])
        site.write_text(f"{text}resources: {{workers: {options.workers}}}\n", "utf-8")
        same.append(kill_often(site, folder / task, options.kills))
    sys.exit(min(same) < options.kills)


if __name__ == "__main__":
    main()

"""The whole `recipe predict` with a learned cancer-registry model, beside one MiniLM pass over every report.

    python benchmarks/registry_speed.py DATA OUT

The model is trained into OUT once. Each prediction then goes to a new folder, so nothing is cached. The command is
timed with its start-up; the call is timed in a process that has imported siterecipe and has no worker yet. MiniLM reads
all the tokens of a random sample of the reports, in windows sorted by length. Its time is scaled by tokens, and leaves
out its start-up.
"""

import argparse
import compileall
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sites import timed

import recipe
import recipe_adapters

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WINDOW = 256  # tokens, the length that the encoder's makers set
BATCH = 16

_TIME_CALL = """
import sys, time
from recipe import predict
started = time.perf_counter()
predict(*sys.argv[1:])
print(time.perf_counter() - started)"""


def write_site(path: Path, **tables: Path) -> Path:
    site = {"site": "tcga", "recipe": "cancer-registry", "language": "en", "date_order": "mdy", **tables}
    path.write_text(json.dumps(site, default=str))
    return path


def time_command(site: Path, model: Path, out: Path) -> float:
    seconds, _ = timed("predict", site, "--model", model, "--out", out)
    return seconds


def time_call(site: Path, model: Path, out: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _TIME_CALL, site, model, out]))


def time_encoder(texts: list[str], sample: int) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER).eval()

    def windows_of(texts: list[str]) -> list[list[int]]:
        return tokenizer(texts, truncation=True, max_length=WINDOW, return_overflowing_tokens=True)["input_ids"]

    all_tokens = sum(map(len, windows_of(texts)))
    started = time.perf_counter()
    windows = sorted(windows_of(random.Random(0).sample(texts, min(sample, len(texts)))), key=len)
    with torch.inference_mode():
        for first in range(0, len(windows), BATCH):
            model(**tokenizer.pad({"input_ids": windows[first : first + BATCH]}, return_tensors="pt"))
    seconds = time.perf_counter() - started
    tokens = sum(map(len, windows))
    print(f"MiniLM, {torch.get_num_threads()} threads: {tokens:,} of {all_tokens:,} tokens in {seconds:.1f} s")
    return seconds * all_tokens / tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--sample", type=int, default=300, help="how many reports to time MiniLM on")
    parser.add_argument("--repeats", type=int, default=5, help="of ours; the median is shown")
    arguments = parser.parse_args()
    data = arguments.data.absolute() / "tcga-registry"
    out = arguments.out.absolute()
    out.mkdir(parents=True, exist_ok=True)
    for package in (recipe, recipe_adapters):  # as pip does, for a checkout where Python may not write bytecode
        compileall.compile_dir(package.__path__[0], quiet=1)
    notes = data / "notes.jsonl"
    site = write_site(out / "site.yaml", notes=notes, known=data / "known.csv")
    seconds, memory = timed("run", site, "--out", out / "run")
    print(f"recipe run, or its check of the model that OUT has: {seconds:.0f} s, {memory:.1f} GB", flush=True)

    ours = {}
    for name, time_once in {"recipe predict": time_command, "recipe.predict()": time_call}.items():
        with TemporaryDirectory(dir=out) as scratch:
            runs = [time_once(site, out / "run" / "model", Path(scratch, str(n))) for n in range(arguments.repeats)]
        ours[name] = statistics.median(runs)
        print(f"{name}: {ours[name]:.2f} s, from {min(runs):.2f} to {max(runs):.2f}", flush=True)

    with notes.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    peer = time_encoder(texts, arguments.sample)
    print(f"MiniLM, {len(texts):,} reports: {peer:.0f} s")
    for name, seconds in ours.items():
        print(f"{name} is {peer / seconds:.1f} times faster")


if __name__ == "__main__":
    main()

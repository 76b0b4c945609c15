"""What each part and setting of the default model adds, on held-out patients of the event table. Never reads gold."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from sites import RECIPES, write_site

from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.core.progress import no_progress
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.calibrate import histograms
from recipe.kinds.event_dates.candidates import Candidates, Scores
from recipe.kinds.event_dates.examples import load_examples, split_patients
from recipe.kinds.event_dates.inputs import masked_passages
from recipe.kinds.event_dates.load import load_model
from recipe.learn.cascade import Cascade
from recipe.learn.encoder import load_encoder
from recipe.learn.hardware import device_of, mixed_precision
from recipe.learn.lessons import score_slots

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--name", choices=RECIPES, default="vaers-dates")
parser.add_argument("--model", type=Path, help="a model that accuracy.py trained with seed 0, instead of a new one")
parser.add_argument("settings", nargs="*", help="keys of a recipe's `model`, such as frozen_layers=4")
arguments = parser.parse_intermixed_args()

with tempfile.TemporaryDirectory() as temporary:
    folder, data = Path(temporary), arguments.data / arguments.name
    settings = dict(setting.split("=") for setting in arguments.settings)
    files = load_files(write_site(folder, arguments.name, data / "notes.jsonl", data / "events.csv", model=settings))
    task = checked(files, Workspace(folder, folder, None, no_progress), for_training=True)
    started = time.perf_counter()
    trained = arguments.model or task.train(load_encoder(files.kind.encoder), "", None)
    if not arguments.model:
        print(f"{settings}: trained in {time.perf_counter() - started:.0f} s")
    split_patients(task.work, files.recipe)
    held_out = load_examples(task.work, "held_out")
    model = load_model(trained, "cpu").networks
    passages = masked_passages(held_out.notes, held_out.mentions, model.tokenizer)
    quick = score_slots(model.student, passages, np.arange(len(passages)))
    with mixed_precision(device_of(model.student)):
        slow = score_slots(model.transformer(), passages, np.arange(len(passages)))
    candidates, events = Candidates.of(held_out.mentions), len(files.recipe.events)

    def with_second_stage(transformer_share: float) -> Scores:
        cascade = Cascade.everything(events, transformer_share)
        return model.decide(held_out.mentions, passages, quick, lambda _: slow, cascade)

    variants = {
        "transformer": Scores(slow, candidates, candidates.highest(slow), 1),
        "student": Scores(quick, candidates, candidates.highest(quick), 0),
        "transformer and second stage": with_second_stage(1),
        "student and second stage": with_second_stage(0),
        "full model": with_second_stage(model.cascade.slow_share),
    }
    for name, scores in variants.items():
        found = zip(histograms(files.recipe, scores, held_out), held_out.table_events, strict=True)
        f1 = [histogram.best_f1(wanted) for histogram, wanted in found]
        by_class = ", ".join(f"{event} {value:.3f}" for event, value in zip(files.recipe.events, f1, strict=True))
        print(f"{name}: {np.average(f1, weights=held_out.table_events):.3f} ({by_class})")

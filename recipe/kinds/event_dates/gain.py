"""How models compare on a site's own held-out patients."""

from pathlib import Path
from typing import Any

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.calibrate import histograms
from recipe.kinds.event_dates.examples import load_examples
from recipe.kinds.event_dates.load import load_model
from recipe.kinds.event_dates.model_file import read_model_file
from recipe.learn.calibration import Calibration


def compare_models(work: Workspace, models: dict[str, Path], device: str) -> dict[str, dict[str, Any]]:
    """For each event type that has held-out table dates: their number, and each model's F1 against them."""
    held_out = load_examples(work, "held_out")
    found: dict[str, dict[str, Any]] = {}
    for label, folder in models.items():
        file = read_model_file(folder, check_hashes=False)
        scores = load_model(folder, file, device, fast=True).score(held_out.notes, held_out.mentions)
        classes = zip(file.recipe.events, histograms(file.recipe, scores, held_out), held_out.table_events, strict=True)
        for name, histogram, wanted in classes:
            if wanted:
                f1 = histogram.f1(Calibration(**file.calibration[name]).threshold_logit, wanted)
                found.setdefault(name, {"table_dates": wanted})[label] = round(f1, 3)
    return found

"""How models compare on a site's own held-out patients."""

from pathlib import Path

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.calibrate import histograms
from recipe.kinds.event_dates.examples import WrittenDates, load_examples
from recipe.kinds.event_dates.load import load_model


def compare_models(work: Workspace, folders: dict[str, Path], device: str) -> dict[str, dict[str, float]]:
    """For each event type that has held-out table dates: their number, and each model's F1 against them."""
    held_out = load_examples(work, "held_out")
    gain: dict[str, dict[str, float]] = {}
    for label, folder in folders.items():
        model = load_model(folder, device)
        recipe = model.file.recipe
        scores = model.score(WrittenDates(held_out.notes, held_out.mentions))
        classes = zip(recipe.events, histograms(recipe, scores, held_out), held_out.table_events, strict=True)
        for name, histogram, table_dates in classes:
            if table_dates:
                f1 = histogram.f1(model.file.calibration[name].threshold_logit, table_dates)
                gain.setdefault(name, {"table_dates": table_dates})[label] = round(f1, 3)
    return gain

"""The stage that turns silver labels into a model folder."""

from dataclasses import asdict
from pathlib import Path

import torch

from recipe.engine.workspace import Workspace
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.tasks.event_dates.calibrate import calibrate
from recipe.tasks.event_dates.card import model_card
from recipe.tasks.event_dates.examples import load_examples
from recipe.tasks.event_dates.model_file import FILE_NAME, ModelFile
from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe.tasks.event_dates.train import train_default


def fit_model(
    work: Workspace,
    recipe: EventDatesRecipe,
    encoder: Encoder,
    device: torch.device,
    identity: dict[str, str],
    folder: Path,
) -> None:
    """`identity` holds the language and the hashes. `model.json` is written last, and marks the folder as whole."""
    checkpoints = work.cached("checkpoints", identity["training_key"], suffix="")
    checkpoints.mkdir(exist_ok=True)
    fitter = Fitter(recipe.seed, checkpoints, work.progress)
    training, held_out = load_examples(work, "training"), load_examples(work, "held_out")
    torch.set_num_threads(work.workers)
    model = train_default(recipe, encoder, device, training, held_out, fitter)
    work.progress("Setting thresholds", 0, 1)
    calibrations, figures = calibrate(recipe, model.score(held_out.notes, held_out.mentions), held_out)
    work.progress("Setting thresholds", 1, 1)
    patients = dict(work.db.execute("SELECT role, count(*) FROM roles GROUP BY ALL ORDER BY ALL").fetchall())
    file = ModelFile(
        recipe=recipe,
        special_tokens=asdict(encoder.tokenizer.special),
        parts=list(fitter.curves),
        calibration={name: asdict(calibration) for name, calibration in calibrations.items()},
        training={"patients": patients, "curves": fitter.curves, "held_out": figures},
        **identity,
    )
    folder.mkdir(exist_ok=True)
    model.save_weights(folder)
    (folder / "README.md").write_text(model_card(file), encoding="utf-8")
    unfinished = folder / "model.partial"
    unfinished.write_text(file.model_dump_json(indent=1), encoding="utf-8")
    unfinished.replace(folder / FILE_NAME)
    work.in_use.remove(checkpoints)

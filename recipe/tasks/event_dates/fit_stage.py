"""The stage that turns labels into a model folder."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from recipe.engine.workspace import Workspace, write_shard
from recipe.learn.calibration import Calibration
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.tasks.event_dates.calibrate import calibrate
from recipe.tasks.event_dates.card import model_card
from recipe.tasks.event_dates.default_model import DefaultModel
from recipe.tasks.event_dates.examples import load_examples
from recipe.tasks.event_dates.fast_path import choose_cascade
from recipe.tasks.event_dates.model_file import FILE_NAME, ModelFile
from recipe.tasks.event_dates.paper import PaperModel, train_paper
from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe.tasks.event_dates.train import train_default

_TOP_CLASS = Calibration(threshold=0.01)  # the paper's rule: the other classes are given no chance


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
    torch.set_num_threads(work.workers)
    torch.manual_seed(recipe.seed)
    model: DefaultModel | PaperModel
    if recipe.method == "default":
        model, calibrations, figures = _fit_default(work, recipe, encoder, device, fitter)
    else:
        training = load_examples(work, "training")
        model, rejected = train_paper(recipe, encoder, device, training, fitter)
        write_shard(training.mentions.take(rejected), work.cached("rejected", identity["training_key"]))
        calibrations, figures = dict.fromkeys(recipe.events, _TOP_CLASS), {"held_out": {}}
    patients = dict(work.db.execute("SELECT role, count(*) FROM roles GROUP BY ALL ORDER BY ALL").fetchall())
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    model.save(folder)
    (folder / "tokenizer.json").write_text(encoder.tokenizer.definition, encoding="utf-8")
    saved = sorted(path for path in folder.rglob("*") if path.is_file())
    file = ModelFile(
        file_sizes={path.relative_to(folder).as_posix(): path.stat().st_size for path in saved},
        recipe=recipe,
        special_tokens=asdict(encoder.tokenizer.special),
        parts=[name for name in fitter.curves if name != "label filter"],
        calibration={name: asdict(calibration) for name, calibration in calibrations.items()},
        cascade=asdict(model.cascade) if isinstance(model, DefaultModel) else None,
        training={"patients": patients, "curves": fitter.curves, **figures},
        **identity,
    )
    (folder / "README.md").write_text(model_card(file), encoding="utf-8")
    unfinished = folder / "model.partial"
    unfinished.write_text(file.model_dump_json(indent=1), encoding="utf-8")
    unfinished.replace(folder / FILE_NAME)
    shutil.rmtree(checkpoints)


def _fit_default(
    work: Workspace, recipe: EventDatesRecipe, encoder: Encoder, device: torch.device, fitter: Fitter
) -> tuple[DefaultModel, dict[str, Calibration], dict[str, Any]]:
    held_out = load_examples(work, "held_out")
    model = train_default(recipe, encoder, device, load_examples(work, "training", "unlabelled"), held_out, fitter)
    model.cascade, scores, fast_path = choose_cascade(model, recipe, held_out, fitter)
    calibrations, figures = calibrate(recipe, scores, held_out)
    gold = load_examples(work, "gold_held_out")
    by_gold, gold_figures = calibrate(recipe, model.score(gold.notes, gold.mentions), gold)
    for name, found in gold_figures.items():
        if not found["default_threshold"]:  # gold has no gaps, so it wins as soon as there is enough of it
            calibrations[name], figures[name] = by_gold[name], found | {"from_gold": True}
    return model, calibrations, {"held_out": figures, "fast_path": fast_path}

"""The stage that turns labels into a model folder."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
import torch

from recipe.core.checksums import writing_with_checksum
from recipe.core.model_folder import write_model
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.calibrate import calibrate
from recipe.kinds.event_dates.card import model_card
from recipe.kinds.event_dates.default_model import DefaultModel
from recipe.kinds.event_dates.examples import ROLES, TrainingSet
from recipe.kinds.event_dates.fast_path import choose_cascade
from recipe.kinds.event_dates.load import load_model
from recipe.kinds.event_dates.model_file import ModelFile, read_model_file
from recipe.kinds.event_dates.paper import PaperModel, train_paper
from recipe.kinds.event_dates.rehearsal import rehearse
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.train import train_default
from recipe.learn.calibration import Calibration
from recipe.learn.encoder import Encoder
from recipe.learn.fit import Fitter
from recipe.learn.hardware import choose_device
from recipe.learn.team import Team
from recipe_adapters.errors import RecipeError

_TOP_CLASS = Calibration(threshold=0.01)  # the paper's rule: the other classes are given no chance
_FINE_TUNING_RATE = 0.2  # of the usual rates, so that a small site does not wipe out what the model knows


def fit_model(
    work: Workspace,
    recipe: EventDatesRecipe,
    data: TrainingSet,
    start: Encoder | Path,
    device: str,
    identity: dict[str, str],
    folder: Path,
    team: Team,
) -> None:
    """Trains from an encoder, or fine-tunes the model in a folder. `identity` holds the language and the hashes."""
    checkpoints = work.cached("checkpoints", identity["training_key"], data.content_hash, suffix="")
    checkpoints.mkdir(exist_ok=True)
    fitter = Fitter(recipe.seed, checkpoints, work.progress, team, _FINE_TUNING_RATE if isinstance(start, Path) else 1)
    patients = _count_patients(recipe, data, team)
    torch.set_num_threads(work.workers)
    if isinstance(start, Encoder):
        rehearse(recipe, start, choose_device(device), work.scratch)
    model = _first_model(recipe, start, device)
    if isinstance(model, DefaultModel):
        calibrations, figures = _fit_default(model, recipe, data, fitter)
    else:
        rejected = train_paper(model, recipe, data.training, fitter)
        with writing_with_checksum(work.cached("rejected", identity["training_key"])) as unfinished:
            pq.write_table(data.training.mentions.take(rejected), unfinished)
        calibrations, figures = dict.fromkeys(recipe.events, _TOP_CLASS), {"held_out": {}}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    model.save(folder)
    model.tokenizer.pieces.save(folder)
    file = ModelFile(
        recipe=recipe,
        special_tokens=asdict(model.tokenizer.special),
        longest_passage=model.tokenizer.longest,
        parts=[name for name in fitter.curves if name != "label filter"],
        calibration={name: asdict(calibration) for name, calibration in calibrations.items()},
        cascade=asdict(model.cascade) if isinstance(model, DefaultModel) else None,
        training={"patients": patients, "curves": fitter.curves, **figures},
        **identity,
    )
    write_model(folder, file, model_card(file))
    shutil.rmtree(checkpoints)


def _count_patients(recipe: EventDatesRecipe, data: TrainingSet, team: Team) -> dict[str, int]:
    counts = team.add("examples", [*data.patients, *data.training.labels.sum(axis=0)])
    if empty := [name for name, count in zip(recipe.events, counts[len(ROLES) :], strict=True) if not count]:
        raise RecipeError(f"The class {empty[0]} is empty: no training patient's notes write one of its table dates.")
    return {role: int(count) for role, count in zip(ROLES, counts, strict=False) if count}


def _first_model(recipe: EventDatesRecipe, start: Encoder | Path, device: str) -> DefaultModel | PaperModel:
    if isinstance(start, Path):
        return load_model(start, read_model_file(start), device, fast=False)
    torch.manual_seed(recipe.seed)
    return (DefaultModel if recipe.method == "default" else PaperModel).new(recipe, start, choose_device(device))


def _fit_default(
    model: DefaultModel, recipe: EventDatesRecipe, data: TrainingSet, fitter: Fitter
) -> tuple[dict[str, Calibration], dict[str, Any]]:
    train_default(model, recipe, data.training, data.held_out, fitter)
    model.cascade, calibrations, figures = choose_cascade(model, recipe, data.held_out, fitter)
    gold = data.gold_held_out
    by_gold, gold_figures = calibrate(recipe, model.score(gold.notes, gold.mentions), gold)
    for name, found in gold_figures.items():
        if not found["default_threshold"]:  # gold has no gaps, so it wins as soon as there is enough of it
            calibrations[name], figures["held_out"][name] = by_gold[name], found | {"from_gold": True}
    return calibrations, figures

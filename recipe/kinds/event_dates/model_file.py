"""`model.json`: everything about a date model but its weights. Reading it loads no torch."""

from pathlib import Path
from typing import Any

from recipe.core.model_folder import ModelBase, read_model
from recipe.kinds.event_dates.settings import EventDatesRecipe


class ModelFile(ModelBase):
    recipe: EventDatesRecipe
    special_tokens: dict[str, int]
    longest_passage: int | None = None  # in tokens, where the encoder has a limit
    parts: list[str]
    calibration: dict[str, dict[str, float]]
    cascade: dict[str, Any] | None
    training: dict[str, Any]  # counts, curves and held-out figures, for the report and the card


def read_model_file(folder: Path, check_hashes: bool = True) -> ModelFile:
    return read_model(folder, ModelFile, "event_dates", check_hashes)

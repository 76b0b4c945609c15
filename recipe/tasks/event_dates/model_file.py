"""`model.json`: everything about a date model but its weights. Reading it loads no torch."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe_adapters.errors import RecipeError

FORMAT_VERSION = 1
FILE_NAME = "model.json"


class ModelFile(BaseModel):
    format_version: int = FORMAT_VERSION
    recipe: EventDatesRecipe
    recipe_hash: str
    training_key: str  # a hash of all that the weights depend on
    language: str
    special_tokens: dict[str, int]
    parts: list[str]
    calibration: dict[str, dict[str, float]]
    cascade: dict[str, Any] | None
    file_sizes: dict[str, int]
    training: dict[str, Any]  # counts, curves and held-out figures, for the report and the card


def read_model_file(folder: Path) -> ModelFile:
    path = folder / FILE_NAME
    if not path.is_file():
        raise RecipeError(f"{folder} is not a model: it has no {FILE_NAME}. Name the model folder inside a run's.")
    try:
        content = json.loads(path.read_bytes())
        version = content["format_version"]
        if version == FORMAT_VERSION:
            file = ModelFile.model_validate(content)
            if any((folder / name).stat().st_size != size for name, size in file.file_sizes.items()):
                raise damaged(folder)
            return file
    except (OSError, ValueError, KeyError, TypeError, ValidationError):
        raise damaged(folder) from None
    raise RecipeError(
        f"{folder} has model format version {version}, and this release reads version {FORMAT_VERSION}. "
        "Upgrade siterecipe."
    )


def damaged(folder: Path) -> RecipeError:
    return RecipeError(f"The model in {folder} is damaged or incomplete. Copy the whole folder again.")

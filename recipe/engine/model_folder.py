"""A model's folder, for any task: its files, then `model.json`, which marks it as whole."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from recipe_adapters.errors import RecipeError

FORMAT_VERSION = 1
FILE_NAME = "model.json"


class ModelBase(BaseModel):
    format_version: int = FORMAT_VERSION
    recipe: Any
    recipe_hash: str
    training_key: str  # a hash of all that the model depends on
    language: str
    file_sizes: dict[str, int]


M = TypeVar("M", bound=ModelBase)


def file_sizes(folder: Path) -> dict[str, int]:
    saved = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in saved}


def write_model(folder: Path, file: ModelBase, card: str) -> None:
    (folder / "README.md").write_text(card, encoding="utf-8")
    unfinished = folder / "model.partial"
    unfinished.write_text(file.model_dump_json(indent=1, by_alias=True), encoding="utf-8")
    unfinished.replace(folder / FILE_NAME)


def read_model(folder: Path, kind: type[M], task: str) -> M:
    path = folder / FILE_NAME
    if not path.is_file():
        raise RecipeError(f"{folder} is not a model: it has no {FILE_NAME}. Name the model folder inside a run's.")
    try:
        content = json.loads(path.read_bytes())
        if (version := content["format_version"]) != FORMAT_VERSION:
            raise RecipeError(
                f"{folder} has model format version {version}, and this release reads version {FORMAT_VERSION}. "
                "Upgrade siterecipe."
            )
        if content["recipe"]["task"] != task:
            raise RecipeError(f"The model in {folder} is not for the task {task}. Name the recipe that made it.")
        file = kind.model_validate(content)
        if any((folder / name).stat().st_size != size for name, size in file.file_sizes.items()):
            raise damaged(folder)
    except (OSError, ValueError, KeyError, TypeError, ValidationError):
        raise damaged(folder) from None
    return file


def is_model_for(folder: Path, training_key: str, task: str) -> bool:
    try:
        return read_model(folder, ModelBase, task).training_key == training_key
    except RecipeError:
        return False


def damaged(folder: Path) -> RecipeError:
    return RecipeError(f"The model in {folder} is damaged or incomplete. Copy the whole folder again.")

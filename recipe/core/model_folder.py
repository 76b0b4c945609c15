"""A model's folder, for any task: its files, then `model.json`, which marks it as whole and has their hashes."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from recipe.core.checksums import fingerprint, sha256_of
from recipe_adapters.errors import RecipeError
from recipe_adapters.output_files import draft_of

FORMAT_VERSION = 2
_READ_VERSIONS = (1, 2)  # 2 has learned variables, and other weights for a criterion
FILE_NAME = "model.json"


class ModelBase(BaseModel):
    format_version: int = FORMAT_VERSION
    recipe: Any
    recipe_hash: str
    training_key: str  # a hash of all that the model depends on
    language: str
    file_sizes: dict[str, int] = {}
    file_hashes: dict[str, str] = {}  # release 0.1.0 wrote neither these nor a checksum


M = TypeVar("M", bound=ModelBase)


def empty_folder(folder: Path) -> None:
    """Makes room for a new model, whatever a stopped run has left there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()


def write_model(folder: Path, file: ModelBase, card: str) -> None:
    """Add `model.json` and the card to a folder that has the weights."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    saved = {path.relative_to(folder).as_posix(): path for path in paths}
    content = json.loads(file.model_dump_json(by_alias=True))
    content["file_sizes"] = {name: path.stat().st_size for name, path in saved.items()}
    content["file_hashes"] = {name: sha256_of(path) for name, path in saved.items()}
    content["checksum"] = _checksum(content)
    (folder / "README.md").write_text(card, encoding="utf-8")
    with draft_of(folder / FILE_NAME, 0o644) as draft:
        draft.write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding="utf-8")


def read_model(folder: Path, schema: type[M], task: str, check_hashes: bool = True) -> M:
    """Read `model.json`, and refuse a damaged model.

    Checking the hashes reads every weight, so a command does it once, when it first meets the model.
    """
    path = folder / FILE_NAME
    if not path.is_file():
        raise RecipeError(f"{folder} is not a model: it has no {FILE_NAME}. Name the model folder inside a run's.")
    try:
        content = json.loads(path.read_bytes())
        if (version := content["format_version"]) not in _READ_VERSIONS:
            raise RecipeError(
                f"{folder} has model format version {version}, and this release reads up to version "
                f"{FORMAT_VERSION}. Upgrade siterecipe."
            )
        has_checksum = "checksum" in content or "file_hashes" in content
        if has_checksum and content["checksum"] != _checksum(content):
            raise damaged(folder)
        if content["recipe"]["task"] != task:
            raise RecipeError(f"The model in {folder} is not for the task {task}. Name the recipe that made it.")
        file = schema.model_validate(content)
        if any((folder / name).stat().st_size != size for name, size in content["file_sizes"].items()):
            raise damaged(folder)
        if check_hashes and any(sha256_of(folder / name) != stored for name, stored in file.file_hashes.items()):
            raise damaged(folder)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise damaged(folder) from None
    return file


def _checksum(content: dict[str, Any]) -> str:
    """Of the values in `model.json`, whatever its spaces and line endings."""
    return fingerprint({key: value for key, value in content.items() if key != "checksum"})


def find_model(training_key: str, task: str, *folders: Path | None) -> Path | None:
    """The first of these folders that holds an undamaged model made from the same things."""
    for folder in filter(None, folders):
        with suppress(RecipeError):
            if read_model(folder, ModelBase, task, check_hashes=False).training_key == training_key:
                read_model(folder, ModelBase, task)
                return folder
    return None


def damaged(folder: Path) -> RecipeError:
    return RecipeError(f"The model in {folder} is damaged or incomplete. Copy the whole folder again.")

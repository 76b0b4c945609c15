"""`manifest.json`: what a run read, used and found. Counts and hashes only."""

import json
from pathlib import Path
from typing import Any

from recipe_adapters.errors import ConfigError, RecipeError

MANIFEST = "manifest.json"
FORMAT_VERSION = 1
_WITH_RESULTS = ("run", "predict", "federate join")


def write_manifest(folder: Path, content: dict[str, Any]) -> dict[str, Any]:
    manifest = {"format_version": FORMAT_VERSION, **content}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    return manifest


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest = _content(folder)
    if manifest is None or manifest.get("command") not in _WITH_RESULTS:
        hint = " Each site's is under sites/." if command_of(folder) == "federate simulate" else ""
        raise ConfigError(
            f"{folder} is not a finished run. Name the --out folder of `recipe run` or `recipe predict`.{hint}"
        )
    if manifest["format_version"] != FORMAT_VERSION:
        raise RecipeError(
            f"{folder} has run format version {manifest['format_version']}, and this release reads version "
            f"{FORMAT_VERSION}. Upgrade siterecipe."
        )
    return manifest


def command_of(folder: Path) -> str | None:
    """The command that filled this folder, if one did."""
    return (_content(folder) or {}).get("command")


def task_of(folder: Path) -> str | None:
    task: str | None = (_content(folder) or {}).get("recipe", {}).get("task")
    return task


def _content(folder: Path) -> dict[str, Any] | None:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return None
    return content if isinstance(content, dict) and {"format_version", "hashes"} <= content.keys() else None

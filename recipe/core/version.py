"""What code made a result."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

_LIBRARIES = ("siterecipe", "torch", "transformers", "tokenizers", "edsnlp", "duckdb", "pyarrow")
_COMPUTING_FOLDERS = ("core", "text", "learn", "engine", "corpus", "find", "supervise", "kinds")


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


@cache
def code_hash() -> str:
    """Part of every cache key, so that no stage resumes from what other rules or another method made."""
    return hash_sources(*(Path(__file__).parent.parent / folder for folder in _COMPUTING_FOLDERS))


def hash_sources(*folders: Path) -> str:
    """The same on every machine, whatever its line endings."""
    sources = sorted((path for folder in folders for path in folder.rglob("*.py")), key=Path.as_posix)
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in sources).encode()).hexdigest()

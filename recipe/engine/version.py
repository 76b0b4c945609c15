"""What code made a result."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

_LIBRARIES = ("siterecipe", "torch", "transformers", "tokenizers", "edsnlp", "duckdb", "pyarrow")
_COMPUTING_FOLDERS = ("text", "learn", "tasks")


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


@cache
def code_hash() -> str:
    """Part of every cache key, so that no stage resumes from what other rules or another method made."""
    package = Path(__file__).parent.parent
    sources = sorted(path for folder in _COMPUTING_FOLDERS for path in (package / folder).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()

"""Hashes, which name what was computed from what, and tell a damaged file from a whole one."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_adapters.output_files import draft_of

CHECKSUM_SUFFIX = ".sha256"
PACK_CHECKSUMS = "SHA256SUMS"


def fingerprint(*values: object) -> str:
    """A hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksum_file(path: Path) -> Path:
    return path.with_name(path.name + CHECKSUM_SUFFIX)


@contextmanager
def writing_with_checksum(path: Path) -> Iterator[Path]:
    """Give a path to write to. The file then appears whole at `path`, with its checksum beside it."""
    try:
        with draft_of(path) as draft:
            yield draft
            checksum_file(path).write_bytes(sha256_of(draft).encode())
    finally:
        if not path.exists():  # or it would pass for a file that has been lost
            checksum_file(path).unlink(missing_ok=True)


def is_intact(path: Path) -> bool:
    """Whether the file is there, as `writing_with_checksum` left it."""
    try:
        return checksum_file(path).read_bytes() == sha256_of(path).encode()
    except OSError:
        return False


def list_checksums(folder: Path) -> str:
    """Every file of a folder, in the format of `sha256sum`."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return "".join(f"{sha256_of(path)}  {path.relative_to(folder).as_posix()}\n" for path in files)


def damaged_in_pack(pack: Path, folder: Path) -> list[Path]:
    """The files of one of a pack's folders that are missing, or differ from the pack's list."""
    damaged = []
    for line in (pack / PACK_CHECKSUMS).read_text(encoding="utf-8", errors="replace").splitlines():
        checksum, _, name = line.partition("  ")
        path = pack / name
        if path.parent == folder and (not path.is_file() or sha256_of(path) != checksum):
            damaged.append(path)
    return damaged

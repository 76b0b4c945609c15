"""The coordinator's record of every finished sum, from which it resumes and late sites catch up."""

import json
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from recipe.core.checksums import CHECKSUM_SUFFIX, is_intact, writing_with_checksum
from recipe_adapters.output_files import has_draft
from recipe_federation.protocol import step_number

_SUFFIX = ".safetensors"
_NAME = "federation"


class Journal:
    def __init__(self, folder: Path, federation: str | None = None) -> None:
        """A new folder starts a new federation, whose name is random unless it is given.

        So does a damaged one, always under a new name: the parties' checkpoints rest on sums that are now lost.
        """
        self._folder = folder
        if folder.exists() and _is_damaged(folder):
            shutil.rmtree(folder)
            federation = None
        folder.mkdir(exist_ok=True)
        if not (folder / _NAME).exists():
            with writing_with_checksum(folder / _NAME) as unfinished:
                unfinished.write_text(federation or secrets.token_hex(16))
        self.federation = (folder / _NAME).read_text()
        self.served = {path.stem for path in folder.glob("*.served")}  # the sites that say that they have the result
        names = [path.name.removesuffix(_SUFFIX) for path in folder.glob(f"*{_SUFFIX}")]
        self.steps = set(filter(step_number, names))  # the many sums over the roster, which have no details
        sums = {name: _details(folder / f"{name}{_SUFFIX}") for name in names if name not in self.steps}
        self.sums: dict[str, dict[str, Any]] = dict(sorted(sums.items(), key=lambda item: item[1]["number"]))

    def has(self, name: str) -> bool:
        return name in self.sums or name in self.steps

    def note_served(self, sites: Iterable[str]) -> None:
        for site in sites:
            (self._folder / f"{site}.served").touch()
            self.served.add(site)

    def read(self, name: str) -> NDArray[Any]:
        return load_file(self._folder / f"{name}{_SUFFIX}")["values"]

    def write(self, name: str, values: NDArray[Any], **details: object) -> None:
        details["number"] = len(self.sums)
        with writing_with_checksum(self._folder / f"{name}{_SUFFIX}") as unfinished:
            save_file({"values": values}, unfinished, {"details": json.dumps(details)})
        if step_number(name):
            self.steps.add(name)
        else:
            self.sums[name] = details


def _is_damaged(folder: Path) -> bool:
    """Whether a file is missing or has changed. One that a stop left unfinished was never used."""
    listed = {path.with_suffix("") for path in folder.glob(f"*{CHECKSUM_SUFFIX}")}
    finished = {path for path in listed if path.exists() or not has_draft(path)}
    finished |= {*folder.glob(_NAME), *folder.glob(f"*{_SUFFIX}")}
    return not all(is_intact(path) for path in finished)


def _details(path: Path) -> Any:
    with safe_open(path, "np") as file:
        return json.loads(file.metadata()["details"])

"""The coordinator's record of every finished sum, from which it resumes and late sites catch up."""

import json
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

_SUFFIX = ".safetensors"


class Journal:
    def __init__(self, folder: Path, federation: str | None = None) -> None:
        """A new folder starts a new federation, whose name is random unless it is given."""
        self._folder = folder
        folder.mkdir(exist_ok=True)
        if not (folder / "federation").exists():
            (folder / "partial").write_text(federation or secrets.token_hex(16))
            (folder / "partial").replace(folder / "federation")
        self.federation = (folder / "federation").read_text()
        found = {path.name.removesuffix(_SUFFIX): _details(path) for path in folder.glob(f"*{_SUFFIX}")}
        self.sums: dict[str, dict[str, Any]] = dict(sorted(found.items(), key=lambda item: item[1]["number"]))

    def served(self) -> set[str]:
        """The sites that have said that they have the model."""
        return {path.stem for path in self._folder.glob("*.served")}

    def note_served(self, sites: Iterable[str]) -> None:
        for site in sites:
            (self._folder / f"{site}.served").touch()

    def read(self, name: str) -> NDArray[Any]:
        return load_file(self._folder / f"{name}{_SUFFIX}")["values"]

    def write(self, name: str, values: NDArray[Any], **details: object) -> None:
        details["number"] = len(self.sums)
        save_file({"values": values}, self._folder / "partial", {"details": json.dumps(details)})
        (self._folder / "partial").replace(self._folder / f"{name}{_SUFFIX}")
        self.sums[name] = details


def _details(path: Path) -> Any:
    with safe_open(path, "np") as file:
        return json.loads(file.metadata()["details"])

"""What a site must remember of its answers, through restarts, so as never to give one that undoes another."""

import hashlib
import json
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from recipe_adapters.output_files import draft_of
from recipe_federation.pair_masks import KEY_BYTES
from recipe_federation.protocol import Refusal


def digest_of(name: str, values: NDArray[Any]) -> str:
    return hashlib.sha256(name.encode() + values.tobytes()).hexdigest()


class Memory:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder

    def was_offered(self, digest: str, is_offered_now: bool) -> bool:
        """Whether these are the values that this site last offered, or is about to."""
        if is_offered_now:
            self._write("offered", digest.encode())
        return self._read("offered") == digest.encode()

    def bind(self, occasion: str, digest: str, sites: Collection[str]) -> None:
        """Notes that these figures enter a sum over these sites, or refuses.

        The same figures in a sum over other sites, or other figures on the same occasion, would give one site's away by
        subtraction. That holds in a new federation too, so figures are known by their digest.
        """
        path = self.folder / "answered.jsonl"
        entry = {"occasion": occasion, "digest": digest, "sites": sorted(sites)}
        earlier = list(map(json.loads, self._read(path.name).splitlines()))
        for other in earlier:
            if other["digest"] == digest and other["sites"] != entry["sites"]:
                raise Refusal("other-sites")
            if other["occasion"] == occasion and other != entry:
                raise Refusal("other-sites" if other["digest"] == digest else "other-data")
        if entry not in earlier:
            self._write(path.name, "\n".join(map(json.dumps, [*earlier, entry])).encode())

    def private_key(self, federation: str) -> bytes:
        """For the masks of that federation."""
        name = f"{_plain(federation)}.key"
        if len(self._read(name)) != KEY_BYTES:
            self._write(name, secrets.token_bytes(KEY_BYTES))
        return self._read(name)

    def use_mask(self, federation: str, step: int, digest: str) -> None:
        """A mask must hide only one value. So steps only go forward, and the last is repeated only as it was."""
        name = f"{_plain(federation)}.step"
        last, last_digest = json.loads(self._read(name) or b'[0, ""]')
        if step < last:
            raise Refusal("bad-instruction")
        if step == last and digest != last_digest:
            raise Refusal("other-data")
        self._write(name, json.dumps([step, digest]).encode())

    def _read(self, name: str) -> bytes:
        path = self.folder / name
        return path.read_bytes() if path.exists() else b""

    def _write(self, name: str, content: bytes) -> None:
        with draft_of(self.folder / name) as draft:
            draft.write_bytes(content)


def _plain(federation: str) -> str:
    return hashlib.sha256(federation.encode()).hexdigest()[:16]

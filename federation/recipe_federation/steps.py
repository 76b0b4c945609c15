"""A site's part in the sums over a fixed list of sites."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from recipe.core.checksums import fingerprint
from recipe_federation.memory import Memory, digest_of
from recipe_federation.pair_masks import PairMasks, public_key
from recipe_federation.protocol import Refusal, step_number


class Steps:
    def __init__(self, memory: Memory, federation: str) -> None:
        self._memory = memory
        self._federation = federation
        self._private = memory.private_key(federation)
        self.key = public_key(self._private)
        self.masks: PairMasks | None = None  # a site that is not on the list only follows

    def agree_to(self, names: Sequence[str], keys: Sequence[bytes], fewest: int, data_hash: str) -> None:
        """Refuses a list that would expose this site, or a site that it has been summed with."""
        if self.key not in keys:
            return
        if len(set(keys)) != len(keys) or len(set(names)) != len(keys):
            raise Refusal("bad-instruction")
        if len(keys) < fewest:
            raise Refusal("too-few-sites")
        self._memory.bind(self._federation, data_hash, names)
        self._memory.bind(f"{self._federation} keys", fingerprint(self.key.hex()), [key.hex() for key in keys])
        self.masks = PairMasks(self._private, keys)

    def share_of(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        assert self.masks
        self._memory.use_mask(self._federation, step_number(name), digest_of(name, values))
        return self.masks.masked(name, values)

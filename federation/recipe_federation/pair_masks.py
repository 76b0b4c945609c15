"""Masks that cancel in a sum over a fixed list of sites. Each two of them agree on a key once, by X25519.

Flower's secure sum agrees on new keys and shares them out for every sum, so that it can go on without a lost site. That
is too slow for the thousand small sums of one model. Here a sum waits for all its sites, and nothing can unmask one of
them short of all the others' keys.
"""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from numpy.typing import DTypeLike, NDArray

KEY_BYTES = 32
_BLOCK = 2**18  # bytes, which stay in the processor's cache


def key_stream(secret: bytes, word: DTypeLike, shapes: Sequence[tuple[int, ...]]) -> list[NDArray[Any]]:
    """AES-256 in counter mode, keyed by the whole secret. Each secret serves one sum, so the counter starts at 0."""
    stream = _cipher(secret)
    size = np.dtype(word).itemsize
    return [np.frombuffer(stream.update(bytes(math.prod(shape) * size)), word).reshape(shape) for shape in shapes]


def public_key(private: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


class PairMasks:
    def __init__(self, private: bytes, keys: Sequence[bytes]) -> None:
        """`keys` are the sites' public ones, this site's among them."""
        own = X25519PrivateKey.from_private_bytes(private)
        self._private = private
        self._sites = len(keys)
        self._place = keys.index(public_key(private))
        self._secrets = {
            place: own.exchange(X25519PublicKey.from_public_bytes(key))
            for place, key in enumerate(keys)
            if place != self._place
        }

    def masked(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        """Never call it with one name and other values: their difference would show."""
        masked = values.copy()
        blocks = np.array_split(masked, masked.nbytes // _BLOCK + 1)
        streams = {place: _cipher(secret + b"mask " + name.encode()) for place, secret in self._secrets.items()}
        for block in blocks:
            zeros = bytes(block.nbytes)
            for place, stream in streams.items():
                operation = np.add if place > self._place else np.subtract
                operation(block, np.frombuffer(stream.update(zeros), block.dtype), out=block)
        return masked

    def seal(self) -> NDArray[np.uint8]:
        """This site's share of the sum that hands out the sites' secret: the first site seals it for each other."""
        sealed = np.zeros((self._sites, KEY_BYTES), np.uint8)
        for place in self._secrets if self._place == 0 else ():
            sealed[place] = self._own_secret() ^ self._pad(place)
        return sealed.ravel()

    def unseal(self, total: NDArray[np.uint8]) -> bytes:
        if self._place == 0:
            return self._own_secret().tobytes()
        return bytes(total.reshape(-1, KEY_BYTES)[self._place] ^ self._pad(0))

    def _own_secret(self) -> NDArray[np.uint8]:
        return key_stream(self._private + b"secret", np.uint8, [(KEY_BYTES,)])[0]

    def _pad(self, place: int) -> NDArray[np.uint8]:
        return key_stream(self._secrets[place] + b"pad", np.uint8, [(KEY_BYTES,)])[0]


def _cipher(secret: bytes) -> Any:
    return Cipher(algorithms.AES(hashlib.sha256(secret).digest()), modes.CTR(bytes(16))).encryptor()

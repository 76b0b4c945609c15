"""Bytes that an export wrote as text: base64, hexadecimal, or Python's `b'...'`."""

import binascii
import codecs
import re
import warnings
from typing import NamedTuple

from recipe_adapters.rows import SourceError

_DATA_URL = re.compile(r"data:[\w/+.;=-]{0,150};base64,")
_HEX = re.compile(r"(0[xX]|\\{1,2}x)?((?:[0-9a-fA-F]{2}){4,}+)")
_PYTHON_BYTES = re.compile(r"""b(['"])([ -~]*)\1""")
_BASE64 = re.compile(r"[\w+/-]{3,}+={0,2}|(?:[\w+/-]{32,}+(?:\s|\\[rn])++)++[\w+/-]*+={0,2}(?:\\[rn])*", re.ASCII)
_WRAPPING = re.compile(r"\s+|\\[rn]")
_FROM_URL_SAFE = str.maketrans("-_", "+/")
_SHORTEST_SURE = 32  # characters
_LONGER_THAN_A_WORD = re.compile(r"[A-Za-z0-9]{20}(?<![a-z]{10})")


class Encoded(NamedTuple):
    content: bytes
    is_sure: bool  # otherwise it may be one plain word, such as "NEGATIVE"


def encoded_bytes(text: str) -> Encoded | None:
    """The bytes that the whole of `text` spells, if it is spelled like bytes.

    >>> encoded_bytes("Tm8gc3Ryb2tlLg==")
    Encoded(content=b'No stroke.', is_sure=True)
    """
    text = text.strip().lstrip("\ufeff")
    if prefix := _DATA_URL.match(text):
        return Encoded(from_base64(text[prefix.end() :]), is_sure=True)
    if literal := _PYTHON_BYTES.fullmatch(text):
        return _from_python(literal[2])
    hexadecimal = _HEX.fullmatch(text)
    if hexadecimal and (hexadecimal[1] or len(text) >= _SHORTEST_SURE):
        is_mixed = not (text.isdigit() or text.isalpha())
        return Encoded(bytes.fromhex(hexadecimal[2]), is_sure=is_mixed)
    if not _BASE64.fullmatch(text):
        return None
    letters = _WRAPPING.sub("", text)
    has_both_cases = letters != letters.lower() and letters != letters.upper()
    is_padded = letters.endswith("=") and len(letters) % 4 == 0 and len(letters) > 8
    is_long = len(letters) >= _SHORTEST_SURE and bool(_LONGER_THAN_A_WORD.search(letters))
    is_sure = (has_both_cases and is_long) or is_padded
    if not is_sure and (len(letters) % 4 or len(letters) < 8 or not has_both_cases):
        return None
    return Encoded(from_base64(letters), is_sure)


def from_base64(text: str) -> bytes:
    """Wrapped or not, padded or not. Pieces that were encoded one by one, each with its padding, are joined."""
    pieces = _WRAPPING.sub("", text).translate(_FROM_URL_SAFE).split("=")
    try:
        padded = (piece + "=" * (-len(piece) % 4) for piece in pieces if piece)
        return b"".join(binascii.a2b_base64(piece, strict_mode=True) for piece in padded)
    except ValueError:
        raise SourceError("invalid-base64", "its base64 is cut or damaged. Export it again, whole.") from None


def _from_python(literal: str) -> Encoded | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # they quote the text
            return Encoded(codecs.decode(literal, "unicode_escape").encode("latin-1"), is_sure=True)
    except UnicodeError:
        return None

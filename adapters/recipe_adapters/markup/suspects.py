"""Finds the few notes of a batch that may hold markup, tens of times faster than the batch was read.

Every note that `decoding.py` would change must be found here.
"""

import re
import string

import numpy as np
import pyarrow as pa
from ahocorasick_rs import BytesAhoCorasick, MatchKind

# With few patterns and this kind of match, the search runs on vector instructions.
_SIGNS = BytesAhoCorasick([b"<", b"&", b"\\", b"_x00", b"\0"], matchkind=MatchKind.LeftmostFirst)
_STARTS_A_NAME = np.isin(np.arange(256), list((string.ascii_letters + "/?!#").encode()))
_IN_A_NAME = np.isin(np.arange(256), list((string.ascii_letters + string.digits).encode()))

# Base64, hexadecimal, and the formats that are told by how they start.
_ODD_START = re.compile(rb"""\xef\xbb\xbf|\s*(?:[\w+/-]{24}|[\w+/=-]+\s*\Z|data:|b['"]|%PDF|MSH|[FB]HS)""")
_ODD_PAIRS = [b"\xef\xbb", b"b'", b'b"', b"%P", b"MS", b"FH", b"BH"]
_ODD_PAIRS += [bytes([space, byte]) for space in b" \t\r\n\v" for byte in b" \t\r\n\vb%MFB"]
_IS_ODD_PAIR = np.isin(np.arange(1 << 16), np.frombuffer(b"".join(_ODD_PAIRS), np.uint16))
_HEAD = 24  # bytes, in which prose has a space


def suspect_notes(notes: pa.Array) -> list[int]:
    """The positions of the suspects in `notes`, an array of `pa.string()`."""
    _, offset_buffer, byte_buffer = notes.buffers()
    if not len(notes) or byte_buffer is None:
        return []
    offsets = np.frombuffer(offset_buffer, np.int32, len(notes) + 1, notes.offset * 4)
    content = np.frombuffer(byte_buffer, np.uint8)[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    view = content.data
    odd = _odd_starts(content, offsets)
    spans = zip(odd.tolist(), offsets[odd].tolist(), offsets[odd + 1].tolist(), strict=True)
    suspects = {index for index, start, end in spans if _ODD_START.match(view, start, end)}
    if matches := _SIGNS.find_matches_as_indexes(view):
        positions = _outside_prose(content, np.array([start for _, start, _ in matches]))
        suspects.update((offsets.searchsorted(positions, "right") - 1).tolist())
    return sorted(suspects)


def _odd_starts(content: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The notes that _ODD_START could match. Even in Arrow, trying it on all of them costs a fifth of the reading."""
    last_head = len(content) - _HEAD
    if last_head < 0:
        return np.arange(len(offsets) - 1)
    head_at_each_byte = np.ndarray(last_head + 1, f"V{_HEAD}", content, strides=(1,))
    heads = head_at_each_byte[np.minimum(offsets[:-1], last_head)].view(np.uint8).reshape(-1, _HEAD)
    is_space = heads == ord(" ")
    is_space[:, 0] = False
    by_eight = is_space.view(np.uint64)  # many times faster than any(axis=1)
    has_no_space = (by_eight[:, 0] | by_eight[:, 1] | by_eight[:, 2]) == 0
    lengths = offsets[1:] - offsets[:-1]
    is_short = lengths < _HEAD
    return np.flatnonzero(has_no_space | is_short | _IS_ODD_PAIR[heads.view(np.uint16)[:, 0]])


def _outside_prose(content: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Leaves out the signs of `Hb <10`, `H&P` and `a & b`."""
    sign = content[positions]
    opens_a_name = _STARTS_A_NAME[content.take(positions + 1, mode="clip")]
    name_goes_on = _IN_A_NAME[content.take(positions + 2, mode="clip")]
    is_prose = (sign == ord("<")) & ~opens_a_name
    is_prose |= (sign == ord("&")) & ~(opens_a_name & name_goes_on)
    kept: np.ndarray = positions[~is_prose]
    return kept

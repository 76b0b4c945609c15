"""Finds the few notes of a batch that may hold markup, tens of times faster than the batch was read.

Every note that `decoding.py` would change must be found here.
"""

import string

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from ahocorasick_rs import BytesAhoCorasick, MatchKind

# With few patterns and this kind of match, the search runs on vector instructions.
_SIGNS = BytesAhoCorasick([b"<", b"&", b"\\", b"_x00", b"\0"], matchkind=MatchKind.LeftmostFirst)
_STARTS_A_NAME = np.isin(np.arange(256), list((string.ascii_letters + "/?!#").encode()))
_IN_A_NAME = np.isin(np.arange(256), list((string.ascii_letters + string.digits).encode()))

# Base64, hexadecimal and the formats that are told by how they start.
_ODD_START = r"""^(?:\x{feff}|[\s\v]*(?:[A-Za-z0-9+/][\w+/-]{23}|[\w+/=-]+\s*$|data:|b['"]|%PDF|MSH|[FB]HS))"""


def suspect_notes(notes: pa.Array) -> list[int]:
    """The positions of the suspects in `notes`, an array of `pa.string()`."""
    _, offset_buffer, byte_buffer = notes.buffers()
    if not len(notes) or byte_buffer is None:
        return []
    offsets = np.frombuffer(offset_buffer, np.int32, len(notes) + 1, notes.offset * 4)
    content = np.frombuffer(byte_buffer, np.uint8)[offsets[0] : offsets[-1]]
    suspects = set(pc.indices_nonzero(pc.match_substring_regex(notes, _ODD_START)).to_pylist())
    if matches := _SIGNS.find_matches_as_indexes(content.data):
        positions = _outside_prose(content, np.array([start for _, start, _ in matches]))
        suspects.update(np.unique(offsets.searchsorted(positions + offsets[0], "right") - 1).tolist())
    return sorted(suspects)


def _outside_prose(content: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Leaves out the signs of `Hb <10`, `H&P` and `a & b`."""
    sign = content[positions]
    opens_a_name = _STARTS_A_NAME[content.take(positions + 1, mode="clip")]
    name_goes_on = _IN_A_NAME[content.take(positions + 2, mode="clip")]
    is_prose = (sign == ord("<")) & ~opens_a_name
    is_prose |= (sign == ord("&")) & ~(opens_a_name & name_goes_on)
    kept: np.ndarray = positions[~is_prose]
    return kept

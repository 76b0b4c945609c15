"""Finds the few notes of a batch that may hold markup."""

import pyarrow as pa
import pyarrow.compute as pc


def suspect_notes(notes: pa.Array) -> list[int]:
    signs = pc.match_substring_regex(notes, r"<[A-Za-z/]|&#?\w+;|\\|_x00|^\s*(\S{20}|\S*\s*$|%PDF|b['\"])")
    return list(pc.indices_nonzero(signs).to_pylist())

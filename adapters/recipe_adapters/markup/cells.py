"""Decodes a batch of notes, at almost no cost to those that are plain text."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyarrow as pa

from recipe_adapters.cells import as_text
from recipe_adapters.markup.decoding import text_of, text_of_bytes
from recipe_adapters.markup.scans import PartlyScanned, scanned_pages, set_aside
from recipe_adapters.markup.suspects import suspect_notes
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import Source

_BLOB_TYPES = (pa.binary(), pa.large_binary(), pa.binary_view())


def decode_notes(rows: Rows, source: Source) -> Iterator[Rows | BadRow]:
    """The same rows with their `text` decoded, and a BadRow for each note that cannot be."""
    stored = rows.cells["text"]
    if pa.types.is_dictionary(stored.type):
        stored = stored.dictionary_decode()
    is_blob = stored.type in _BLOB_TYPES
    if is_blob:
        notes = _blobs_as_utf8(stored, source.encoding)
    else:
        notes = stored = as_text(stored, "text")

    texts: dict[int, str | None] = {}
    refused = set()
    for index in _to_decode(rows, notes, source, is_blob):
        note = stored[index].as_py()
        if note is None:
            continue
        place = f"{rows.unit} {rows.numbers[index]}"
        try:
            text = (text_of_bytes if is_blob else text_of)(note, source.encoding, source.markup)
        except SourceError as error:
            refused.add(index)
            yield set_aside(error, "a note", place)
            continue
        if isinstance(text, PartlyScanned):
            yield scanned_pages(place)
        if text != note:
            texts[index] = text

    if notes is None:
        notes = pa.nulls(len(stored), pa.string())
    if texts:
        notes = pa.array([texts.get(index, note) for index, note in enumerate(notes.to_pylist())], pa.string())
    rows = replace(rows, cells=rows.cells | {"text": notes}, decoded=True)
    if refused:
        rows = rows.only(pa.array([index not in refused for index in range(len(notes))]))
    yield rows


def _to_decode(rows: Rows, notes: "pa.Array | None", source: Source, is_blob: bool) -> Sequence[int]:
    if notes is None:
        return range(len(rows.numbers))
    if rows.decoded or (source.markup == "none" and not is_blob):
        return []
    if source.markup in ("auto", "none"):
        return suspect_notes(notes)
    return range(len(notes))


def _blobs_as_utf8(blobs: pa.Array, encoding: str | None) -> "pa.Array | None":
    """None unless they all are UTF-8, as they mostly are."""
    if encoding and codecs.lookup(encoding).name != "utf-8":
        return None
    try:
        return blobs.cast(pa.string())
    except pa.ArrowException:
        return None

"""Decodes a batch of notes, at almost no cost to those that are plain text."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from recipe_adapters.cells import as_text
from recipe_adapters.markup.decoding import text_of, text_of_bytes
from recipe_adapters.markup.scans import PartlyScanned, scanned_pages, set_aside
from recipe_adapters.markup.suspects import suspect_notes
from recipe_adapters.site import Source
from recipe_adapters.sources.rows import BadRow, Rows, SourceError


def decode_notes(rows: Rows, source: Source) -> Iterator[Rows | BadRow]:
    """The same rows with their `text` decoded, and a BadRow for each note that cannot be."""
    notes = rows.cells["text"]
    if pa.types.is_dictionary(notes.type):
        notes = notes.dictionary_decode()
    is_blob = notes.type in (pa.binary(), pa.large_binary(), pa.binary_view())
    if not is_blob:
        notes = as_text(notes, "text")
    if rows.decoded or (source.markup == "none" and not is_blob):
        yield replace(rows, cells=rows.cells | {"text": notes}, decoded=True)
        return

    changed: dict[int, str | None] = {}
    refused = set()
    everything = is_blob or source.markup != "auto"
    for index in range(len(notes)) if everything else suspect_notes(notes):
        note = notes[index].as_py()
        if note is None:
            continue
        place = f"{rows.unit} {rows.numbers[index]}"
        try:
            decoder = text_of_bytes if is_blob else text_of
            text = decoder(note, source.encoding, source.markup)
        except SourceError as error:
            refused.add(index)
            changed[index] = None
            yield set_aside(error, "a note", place)
            continue
        if isinstance(text, PartlyScanned):
            yield scanned_pages(place)
        if text != note:
            changed[index] = text

    if changed or is_blob:
        notes = pa.array([changed.get(index, note) for index, note in enumerate(notes.to_pylist())], pa.string())
    rows = replace(rows, cells=rows.cells | {"text": notes}, decoded=True)
    if refused:
        rows = rows.only(pa.array([index not in refused for index in range(len(notes))]))
    yield rows

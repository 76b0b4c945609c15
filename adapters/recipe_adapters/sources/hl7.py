"""Files of HL7 v2 messages, read one message at a time."""

import codecs
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from recipe_adapters.columns import Columns
from recipe_adapters.markup import limits
from recipe_adapters.markup.charsets import characters
from recipe_adapters.markup.clinical_note import ClinicalNote
from recipe_adapters.markup.decoding import inner_decoder
from recipe_adapters.markup.hl7 import hl7_notes
from recipe_adapters.markup.hl7_message import split_messages
from recipe_adapters.markup.scans import set_aside
from recipe_adapters.rows import BATCH_BYTES, BadRow, Rows, SkippedRow, SourceError, empty_file
from recipe_adapters.site import Source
from recipe_adapters.sources.clinical_notes import note_rows
from recipe_adapters.text_files import open_bytes, open_text

_NO_NOTE = "a message is not an ORU or an MDM with a note's content, so it is skipped."


def read_hl7(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    return note_rows(_notes(path, source), columns, "message")


def _notes(path: Path, source: Source) -> Iterator[tuple[int, ClinicalNote] | BadRow]:
    number = 0
    decode = inner_decoder(source.encoding)
    for number, message in enumerate(_messages(path, source.encoding), start=1):
        place = f"message {number}"
        try:
            if isinstance(message, SourceError):
                raise message
            notes = hl7_notes(message, decode)
        except SourceError as error:
            yield set_aside(error, "a message", place)
            continue
        if not notes:
            yield SkippedRow("other-message", place, _NO_NOTE)
        yield from ((number, note) for note in notes)
    if not number:
        raise empty_file()


def _messages(path: Path, encoding: str | None) -> Iterator[str | SourceError]:
    """Each message states its own encoding, so the file is split as Latin-1, which keeps every byte."""
    with open_bytes(path) as start:
        first_bytes = start.read(2)
    is_utf16 = first_bytes in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or b"\0" in first_bytes
    with open_text(path, encoding if is_utf16 else "latin-1") as file:
        lines = iter(partial(file.readline, BATCH_BYTES), "")
        for message in split_messages(lines, limits.MAX_DOCUMENT_BYTES):
            if is_utf16 or isinstance(message, SourceError):
                yield message
                continue
            try:
                yield characters(message.encode("latin-1"), encoding)
            except SourceError as error:
                yield error

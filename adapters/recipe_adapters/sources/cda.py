"""CDA files, each of which is one note."""

from collections.abc import Iterator
from pathlib import Path

from recipe_adapters.columns import Columns
from recipe_adapters.markup import limits
from recipe_adapters.markup.cda import cda_notes
from recipe_adapters.markup.charsets import characters
from recipe_adapters.markup.clinical_note import ClinicalNote
from recipe_adapters.markup.decoding import inner_decoder
from recipe_adapters.markup.scans import set_aside
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.clinical_notes import note_rows
from recipe_adapters.text_files import open_bytes


def read_cda(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    return note_rows(_notes(path, source), columns, "document")


def _notes(path: Path, source: Source) -> Iterator[tuple[int, ClinicalNote] | BadRow]:
    """A file that cannot be read is one bad row, as it is in a folder of documents."""
    try:
        limits.check_size(path.stat().st_size)
        with open_bytes(path) as file:
            content = file.read(limits.MAX_DOCUMENT_BYTES + 1)
        limits.check_size(len(content))
        notes = list(cda_notes(characters(content, source.encoding), inner_decoder(source.encoding)))
    except SourceError as error:
        yield set_aside(error, "a document", "document 1")
    else:
        yield from ((1, note) for note in notes)

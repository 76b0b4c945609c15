"""Pictures of text, which nothing here reads."""

from collections.abc import Iterable

from recipe_adapters.rows import BadRow, SkippedRow, SourceError

SCAN = "scan-without-text"
OTHER_XML = "other-xml"


class PartlyScanned(str):
    """The text of a document that also has pages which are only a picture."""


def scan_error() -> SourceError:
    return SourceError(SCAN, "it is a scan, with no text layer. Run OCR on it first, for example with OCRmyPDF.")


def scanned_pages(place: str) -> SkippedRow:
    message = "a document has scanned pages with no text layer, so only its other pages are read. Run OCR on it."
    return SkippedRow("scanned-pages", place, message)


def set_aside(error: SourceError, subject: str, place: str) -> BadRow:
    """The row of a note that cannot be decoded. A scan or a stray XML file is no fault of the export."""
    kind = SkippedRow if error.code in (SCAN, OTHER_XML) else BadRow
    return kind(error.code, place, f"{subject} is set aside: {error.message}")


def join_texts(texts: Iterable[str], separator: str = "\n") -> str:
    """Join the pieces of one note, and remember if one of them had scanned pages."""
    pieces = list(texts)
    text = separator.join(pieces)
    if any(isinstance(piece, PartlyScanned) for piece in pieces):
        return PartlyScanned(text)
    return text

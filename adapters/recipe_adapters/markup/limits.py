"""How large and how deep a note may be, and what to say of one that an export has cut."""

from recipe_adapters.rows import SourceError

MAX_DOCUMENT_BYTES = 100_000_000  # as stored, and again once expanded
MAX_NESTING = 10_000  # open groups of RTF, or open elements of HTML
MAX_LAYERS = 6  # documents in one another, such as a PDF in base64 in CDA in HL7
MAX_PDF_PAGES = 2_000


def check_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise SourceError("file-too-large", f"it is over {MAX_DOCUMENT_BYTES:,} bytes. Split it.")


def cut_note(markup: str) -> SourceError:
    cause = f"its {markup} stops short, as when a column is cut at 4,000 characters."
    return SourceError("cut-note", f"{cause} Export whole notes or, if a note is split over rows, set `part`.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise SourceError("too-deep", f"its markup is nested over {MAX_NESTING:,} levels deep. Save it as text.")


def check_layers(layer: int) -> None:
    if layer > MAX_LAYERS:
        raise SourceError("too-deep", f"it has over {MAX_LAYERS} documents in one another. Save it as text.")

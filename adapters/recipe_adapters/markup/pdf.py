"""The text layer of a PDF, through PDFium."""

import math
import re
import threading
from contextlib import closing
from typing import Any

from recipe_adapters.markup import limits
from recipe_adapters.markup.pdf_lines import PdfLine, flowing_text
from recipe_adapters.markup.scans import PartlyScanned, scan_error
from recipe_adapters.rows import MAX_CELL_BYTES, SourceError

Box = tuple[float, float, float, float]  # left, bottom, right, top

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents

_LINE = re.compile(r"[^\s][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium puts a mark for a hyphen and the break after it
_POWER_OF_TEN = re.compile(r"(?<![\d.,])10(?:\r\n| )?(-?\d\d?)(?!\d)(?:(?:\r\n| )(?=/))?")
_ZERO_AND_CARET = "\ufdd0"  # these two are no characters, so no text holds them
_PADDING = "\ufdd1"
_LONGEST_TRAILER = 4096  # bytes
_LONGEST_STAMP = 100  # characters; a fax or an archive writes a line of its own over a scan
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ufffd\ue000-\uefff]")


def pdf_text(content: bytes) -> str:
    import pypdfium2

    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-_LONGEST_TRAILER:]:  # PDFium would read the pages that are left
        raise cut_pdf()
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(content)) as document:
                return _read(document)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise SourceError("locked-file", "it is a PDF with a password. Save it without one.") from None
            raise cut_pdf() from None


def cut_pdf() -> SourceError:
    return SourceError("cut-file", "it is not a whole PDF. Copy or export it again.")


def _read(document: Any) -> str:
    if len(document) > limits.MAX_PDF_PAGES:
        raise SourceError("file-too-large", f"it has over {limits.MAX_PDF_PAGES:,} pages. Split it.")
    pages = []
    has_scans = False
    size = 0
    for number in range(len(document)):
        if document.get_formtype():
            _print_form_fields(document, number)
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            if size > MAX_CELL_BYTES:
                raise SourceError("file-too-large", f"it has over {MAX_CELL_BYTES:,} characters. Split it.")
            text = layer.get_text_range(errors="replace")
            if _is_scan(page, text):
                has_scans = True
            else:
                pages.append(_lines(layer, text, page.get_bbox()))
    text = flowing_text(pages)
    if not text:
        raise scan_error()
    return PartlyScanned(text) if has_scans else text


def _print_form_fields(document: Any, number: int) -> None:
    """What was typed in a form is not in the page's text until the page is flattened."""
    from pypdfium2 import raw

    with closing(document[number]) as page:
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)


def _is_scan(page: Any, text: str) -> bool:
    """Whether the page is a picture, or is written in a font that does not say which letters it draws."""
    import pypdfium2

    length = len("".join(text.split()))
    if len(_UNMAPPED.findall(text)) > length / 4:
        return True
    if length > _LONGEST_STAMP or _has_invisible_text(page):
        return False
    covered = 0.0
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        covered += (right - left) * (top - bottom)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _has_invisible_text(page: Any) -> bool:
    """That is how OCR lays its text over the picture."""
    from pypdfium2 import raw

    modes = (raw.FPDFTextObj_GetTextRenderMode(text) for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    return raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes


def _upright(box: Box, quarter_turns: int) -> Box:
    """The box once the page is turned so that its text runs from left to right."""
    for _ in range(quarter_turns):
        left, bottom, right, top = box
        box = (-top, left, -bottom, right)
    return box


def _lines(layer: Any, text: str, page_box: Box) -> list[PdfLine]:
    from pypdfium2 import raw

    angle = raw.FPDFText_GetCharAngle(layer, len(text) - len(text.lstrip()))
    quarter_turns = round(max(angle, 0) / (math.pi / 2)) % 4
    page_left, _, page_right, _ = _upright(page_box, quarter_turns)

    def bounds(position: int) -> Box:
        index = raw.FPDFText_GetCharIndexFromTextIndex(layer, position)
        index = min(max(index, 0), layer.count_chars() - 1)
        left, bottom, right, top = _upright(layer.get_charbox(index, loose=True), quarter_turns)
        return left - page_left, bottom, right - page_left, top

    def with_caret(power: re.Match[str]) -> str:
        """10⁹ comes as 109, or on two lines. It is padded, so that positions in the text do not move."""
        _, bottom, _, top = bounds(power.start())
        rise = bounds(power.start(1))[1] - bottom
        if not 0.15 * (top - bottom) < rise < top - bottom:
            return power[0]
        return f"1{_ZERO_AND_CARET}{power[1]}".ljust(len(power[0]), _PADDING)

    lines = []
    for match in _LINE.finditer(_POWER_OF_TEN.sub(with_caret, text)):
        written = match[0].rstrip()
        start = match.start()
        left, bottom, _, top = bounds(start)
        first_word = written.partition(" ")[0]
        if not written.strip(_PADDING):
            continue
        line = PdfLine(
            text=written.replace(_ZERO_AND_CARET, "0^").replace(_PADDING, ""),
            left=left,
            right=bounds(start + len(written) - 1)[2],
            bottom=bottom,
            height=top - bottom,
            first_word_width=bounds(start + len(first_word) - 1)[2] - left,
            page_width=page_right - page_left,
        )
        lines.append(line)
    return lines

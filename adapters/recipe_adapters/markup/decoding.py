"""The one path from a note as it is stored to its text. Every function raises only SourceError."""

import re
import zlib

from recipe_adapters.markup import escapes, limits
from recipe_adapters.markup.cda import CDA_START, cda_text, other_xml
from recipe_adapters.markup.charsets import characters, is_utf8
from recipe_adapters.markup.clinical_note import Decoder
from recipe_adapters.markup.docx import docx_text
from recipe_adapters.markup.encoded import encoded_bytes, from_base64
from recipe_adapters.markup.hl7 import hl7_text
from recipe_adapters.markup.hl7_message import HL7_START
from recipe_adapters.markup.html import html_text
from recipe_adapters.markup.html_tags import PAGE, has_entities, has_tags, without_entities
from recipe_adapters.markup.pdf import pdf_text
from recipe_adapters.markup.rtf import RTF_START, rtf_text
from recipe_adapters.markup.scans import scan_error
from recipe_adapters.rows import SourceError
from recipe_adapters.setting_types import Markup

_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-\d")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|BM.{4}\0{4}", re.DOTALL)
_XML = re.compile(r"[\s\ufeff]*<\?xml\s")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_COMPRESSED = (b"\x1f\x8b", b"\x78\x9c", b"\x78\xda", b"\x78\x01")
_ESCAPED_RTF = re.compile(r"[\s\ufeff]*\{\\E?\\rtf")
_RTF_WITHOUT_HEADER = re.compile(r"\\pard?(?=[\s\\}]|\Z)|\\'[c-f]\d")  # not d\'effort
_MOST_ESCAPINGS = 3  # `&amp;amp;eacute;`


def text_of_bytes(
    content: bytes, encoding: str | None, markup: Markup = "auto", *, is_html: bool = False, layer: int = 0
) -> str:
    """What the bytes are is told by how they start, whatever their file's name or media type says."""
    limits.check_size(len(content))
    limits.check_layers(layer)
    if _PDF.match(content):
        return pdf_text(content)
    if content.startswith(b"PK\x03\x04"):
        return docx_text(content)
    if content.startswith(_COMPRESSED):
        return text_of_bytes(_expand(content), encoding, markup, is_html=is_html, layer=layer + 1)
    if _PICTURE.match(content):
        raise scan_error()
    if content.startswith(_OLD_OFFICE):
        raise SourceError("unknown-format", "it is an old Word file, or has a password. Save it as docx, without one.")
    if content.startswith(b"{\\rtf") and b"\\bin" in content and markup != "none":
        return rtf_text(content.decode("latin-1"))  # \bin counts bytes
    text = characters(content, encoding, is_hint=layer > 0)
    if is_html and not (RTF_START.match(text.lstrip()) or CDA_START.match(text) or encoded_bytes(text)):
        return html_text(text, is_page=has_tags(text))
    return text_of(text, encoding, markup, layer=layer)


def text_of(note: str, encoding: str | None = None, markup: Markup = "auto", *, layer: int = 0) -> str:
    r"""Prose comes back as it is. `encoding` is that of any bytes written in the note.

    >>> text_of(r"Hb <10 et CRP >50\nPas de m&eacute;tastase")
    'Hb <10 et CRP >50\nPas de métastase'
    """
    if markup == "none":
        return note
    limits.check_size(len(note))
    limits.check_layers(layer)
    if markup == "base64":
        return text_of_bytes(from_base64(note.rpartition("base64,")[2]), encoding, layer=layer + 1)
    if markup == "html":
        return _without_html(note, is_named=True)
    if markup == "escaped":
        return _without_escapes(escapes.without_excel_escapes(note), is_named=True)
    note = escapes.without_excel_escapes(note)
    if markup == "rtf":
        return _without_rtf(note) if _is_rtf(note) else note
    if (encoded := encoded_bytes(note)) and (encoded.is_sure or _is_plain_text(encoded.content)):
        return text_of_bytes(encoded.content, encoding, layer=layer + 1)
    if HL7_START.match(note):
        return hl7_text(note, inner_decoder(encoding, layer))
    if CDA_START.match(note):
        return cda_text(note, inner_decoder(encoding, layer))
    if note.startswith(("%PDF-", "PK\x03\x04")):
        return _text_of_misread_bytes(note)
    if _XML.match(note) and not PAGE.search(note):
        raise other_xml()
    if _is_rtf(note):
        return _without_rtf(note)
    return _without_html(_without_escapes(note))


def inner_decoder(encoding: str | None, layer: int = 0) -> Decoder:
    """For what an HL7 message or a CDA document carries."""

    def decode(content: str | bytes) -> str:
        if isinstance(content, bytes):
            return text_of_bytes(content, encoding, layer=layer + 1)
        return text_of(content, encoding, layer=layer + 1)

    return decode


def _is_rtf(note: str) -> bool:
    if "\\" not in note:
        return False
    return bool(
        RTF_START.search(note) or _ESCAPED_RTF.match(note) or _RTF_WITHOUT_HEADER.search(escapes.without_paths(note))
    )


def _without_rtf(note: str) -> str:
    if _ESCAPED_RTF.match(note):
        note = _without_escapes(note, is_named=True)
    return rtf_text(note)


def _without_escapes(note: str, *, is_named: bool = False) -> str:
    if escapes.has_hl7_escapes(note):
        return escapes.without_hl7_escapes(note)
    if is_named or escapes.has_backslash_escapes(note):
        return escapes.without_backslash_escapes(note)
    return note


def _without_html(note: str, *, is_named: bool = False) -> str:
    """A note with entities and no tag may be HTML that was escaped whole: `&lt;p&gt;`."""
    for _ in range(_MOST_ESCAPINGS):
        if has_tags(note):
            return html_text(note)
        if not (is_named or has_entities(note)):
            break
        note = without_entities(note)
        if is_named:
            break
    return note


def _is_plain_text(content: bytes) -> bool:
    """Whether a few bytes read as words. A word that is taken for base64 gives noise."""
    text = content.decode("utf-8" if is_utf8(content) else "latin-1")
    has_words = is_utf8(content) or (" " in text and len(text) >= 12)
    return has_words and bool(re.fullmatch(r"[A-Za-zÀ-ÿ\d \t\r\n.,:;'’()/%<>+=-]+", text))


def _expand(content: bytes) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or zlib
    try:
        expanded = stream.decompress(content, limits.MAX_DOCUMENT_BYTES + 1)
    except zlib.error:
        expanded = b""
    limits.check_size(len(expanded))
    if not stream.eof:
        raise SourceError("cut-file", "it is compressed, and cut or damaged. Export it again.")
    return expanded


def _text_of_misread_bytes(note: str) -> str:
    if note.isascii() and note.startswith("%PDF-"):
        return pdf_text(note.encode())
    raise SourceError("not-text", "it is a PDF or a docx file that was exported as text. Export it as base64.")

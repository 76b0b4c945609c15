"""The text of one document, be it a file or an attachment. Every function raises only SourceError."""

import codecs
import re
from typing import Literal

from recipe_adapters.markup.cda import other_xml
from recipe_adapters.markup.decoding import text_of_bytes
from recipe_adapters.markup.pdf import cut_pdf
from recipe_adapters.rows import SourceError
from recipe_adapters.setting_types import Markup

Kind = Literal["txt", "html", "rtf", "docx", "cda", "hl7", "pdf"]

# In order of preference, where a note has several renditions.
MEDIA_TYPES: dict[str, Kind] = {
    "text/plain": "txt",
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/rtf": "rtf",
    "application/rtf": "rtf",
    "application/x-rtf": "rtf",
    "text/richtext": "rtf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "application/hl7-cda+xml": "cda",
    "application/cda+xml": "cda",
    "text/xml": "cda",
    "application/xml": "cda",
    "x-application/hl7-v2+er7": "hl7",
    "application/hl7-v2+er7": "hl7",
    "application/hl7-v2": "hl7",
    "application/pdf": "pdf",
    "application/x-pdf": "pdf",
}
_CDA_OR_HTML = re.compile(rb"ClinicalDocument|<html|\A<\0", re.IGNORECASE)


def document_text(content: bytes, kind: Kind, encoding: str | None, markup: Markup = "auto") -> str:
    """The content decides, since a .txt can hold RTF. `markup` is that of a txt document."""
    if kind == "docx" and not content.startswith((b"PK", b"{\\rtf")):
        raise SourceError("cut-file", "it is not a whole docx file, or it has a password. Save it again.")
    if kind == "pdf" and not content.lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith((b"%PDF-", b"JVBER")):
        raise cut_pdf()
    if kind == "cda" and content.lstrip().startswith(b"<") and not _CDA_OR_HTML.search(content):
        raise other_xml()
    return text_of_bytes(content, encoding, markup if kind == "txt" else "auto", is_html=kind == "html")


def attachment_text(content: bytes, media_type: str, encoding: str | None, markup: Markup = "auto") -> str:
    """`media_type` may have parameters. One that is not in MEDIA_TYPES is read if its content is of a known kind."""
    kind = MEDIA_TYPES.get(media_type.partition(";")[0].strip().lower(), "txt")
    return document_text(content, kind, encoding, markup)

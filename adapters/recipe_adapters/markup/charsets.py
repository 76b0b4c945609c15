"""The characters of a document, which may state its own encoding."""

import codecs
import re

from recipe_adapters.rows import SourceError
from recipe_adapters.text_files import decode

_IN_MARKUP = re.compile(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_IN_HL7 = re.compile(rb"(?<![^\r\n\x0b])MSH([^\w\s])(?:(?:(?!\1)[^\r\n])*+\1){16}8859/(\d+)")
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1A), 0x1B, 0x7F])
_HEAD = 2000  # bytes or characters
_BATCH_HEADERS = 500  # bytes that can come before an HL7 message


def characters(content: bytes, encoding: str | None, *, is_hint: bool = False) -> str:
    """Raises SourceError unless `content` is text.

    With `is_hint`, `encoding` is that of the file around the content, such as a CSV that holds it in base64.
    """
    declared = _declared_encoding(content)
    if is_hint or not encoding:
        encoding = _likeliest_encoding(content, declared, encoding)
    elif declared:
        encoding = _likeliest_encoding(content, encoding, declared)
    try:
        text = decode(content, encoding).rstrip("\0")
    except (UnicodeError, LookupError):
        raise SourceError("wrong-encoding", "it is not text in one encoding. Set the source's `encoding`.") from None
    if _is_noise(text[:_HEAD], was_detected=encoding is None):
        message = "it is not text, RTF, HTML, PDF, docx, CDA or HL7. Convert it or, if it is text, set `encoding`."
        raise SourceError("not-text", message)
    return text


def _is_noise(head: str, was_detected: bool) -> bool:
    """Any bytes can be decoded, but French and English have few control characters and few beyond ASCII."""
    in_ascii = head.encode("ascii", "ignore")
    controls = len(in_ascii) - len(in_ascii.translate(None, _CONTROLS))
    others = len(head) - len(in_ascii) if was_detected else 0
    return controls > 1 + len(head) / 50 or controls + others > 2 + len(head) / 4


def is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeError:
        return False
    return True


def _declared_encoding(content: bytes) -> str | None:
    if b"<" in content and (in_markup := _IN_MARKUP.search(content, 0, _HEAD)):
        name = in_markup[1].decode()
    elif b"MSH" in content[:_BATCH_HEADERS] and (in_hl7 := _IN_HL7.search(content, 0, _HEAD)):
        name = f"iso8859-{in_hl7[2].decode()}"
    else:
        return None
    try:
        b"a".decode(name, "ignore")  # refuses the codecs that are not for text
    except (LookupError, UnicodeError):
        return None
    name = codecs.lookup(name).name
    return "cp1252" if name == "iso8859-1" else name  # as browsers do, since Windows writes one for the other


def _likeliest_encoding(content: bytes, *stated: str | None) -> str | None:
    """None leaves it to detection. A document that is saved again as UTF-8 keeps its old statement."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:8]:
        return None
    if content.isascii() or is_utf8(content):
        return "utf-8"
    return next((name for name in stated if name and not name.lower().startswith(("utf", "ascii"))), None)

"""The characters of a document, which may state its own encoding."""

import codecs
import re

from recipe_adapters.sources.rows import SourceError
from recipe_adapters.text_files import decode

_IN_MARKUP = re.compile(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_IN_HL7 = re.compile(rb"(?<![^\r\n\x0b])MSH([^\w\s])(?:(?:(?!\1)[^\r\n])*+\1){16}8859/(\d+)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b\x7f-\x84\x86-\x90\ufffd]")
_HEAD = 4000  # bytes or characters


def characters(content: bytes, encoding: str | None, *, is_hint: bool = False) -> str:
    """Raises SourceError unless `content` is text.

    With `is_hint`, `encoding` is that of the file around the content, such as a CSV that holds it in base64.
    """
    declared = _declared_encoding(content)
    if declared or is_hint or not encoding:
        encoding = _likeliest_encoding(content, declared or encoding)
    try:
        text = decode(content, encoding).rstrip("\0")
    except (UnicodeError, LookupError):
        raise SourceError("wrong-encoding", "it is not text in one encoding. Set the source's `encoding`.") from None
    head = text[:_HEAD]
    if len(_CONTROL.findall(head)) > 1 + len(head) / 50:
        message = "it is not text, RTF, HTML, PDF, docx, CDA or HL7. Convert it or, if it is text, set `encoding`."
        raise SourceError("not-text", message)
    return text


def is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeError:
        return False
    return True


def _declared_encoding(content: bytes) -> str | None:
    if in_markup := _IN_MARKUP.search(content, 0, _HEAD):
        name = in_markup[1].decode()
    elif b"MSH" in content[:_HEAD] and (in_hl7 := _IN_HL7.search(content, 0, _HEAD)):
        name = f"iso8859-{in_hl7[2].decode()}"
    else:
        return None
    try:
        b"a".decode(name, "ignore")  # refuses the codecs that are not for text
    except (LookupError, UnicodeError):
        return None
    name = codecs.lookup(name).name
    return "cp1252" if name == "iso8859-1" else name  # as browsers do, since Windows writes one for the other


def _likeliest_encoding(content: bytes, stated: str | None) -> str | None:
    """None leaves it to detection. A document that is saved again as UTF-8 keeps its old statement."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:8]:
        return None
    if is_utf8(content):
        return "utf-8"
    if stated is None or stated.lower().startswith(("utf", "ascii")):
        return None
    return stated

"""Opens a text file, gzipped or not, in the encoding it was saved with."""

import codecs
import gzip
import io
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

TextFile: TypeAlias = "io.TextIOWrapper[gzip.GzipFile | BinaryIO]"

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
_BLOCK_BYTES = 1 << 16


def open_text(path: Path, encoding: str | None = None) -> TextFile:
    """Line ends are left as they are, so that a note's text is never altered."""
    return io.TextIOWrapper(open_bytes(path), _codec(encoding or _detect_encoding(open_bytes(path))), newline="")


def decode(content: bytes, encoding: str | None = None) -> str:
    if content.startswith(codecs.BOM_UTF8):
        encoding = "utf-8"
    return content.decode(_codec(encoding or _detect_encoding(io.BytesIO(content))))


def _codec(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return "utf-8-sig" if name == "utf-8" else name


def open_bytes(path: Path) -> gzip.GzipFile | BinaryIO:
    return gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb", buffering=_BLOCK_BYTES)


def _detect_encoding(file: gzip.GzipFile | BinaryIO) -> str:
    with file:
        # The first accent can come late in a file. Zero bytes are how UTF-16 writes ASCII.
        blocks = iter(lambda: file.read(_BLOCK_BYTES), b"")
        sample = next((block for block in blocks if not block.isascii() or block[1:4:2] == b"\0\0"), None)
        if sample is None:
            return "utf-8"
        sample += file.read(16)  # the block may end inside its only accent

    with suppress(UnicodeError):  # text in another encoding is never valid UTF-8, and chardet is slow to say so
        if "\0" not in sample.decode():
            return "utf-8"

    import chardet

    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"

"""xlsx and docx files are zip archives, which can expand to far more than their size."""

import zipfile
from pathlib import Path
from typing import BinaryIO

from recipe_adapters.rows import SourceError


def check_expansion(file: Path | BinaryIO, most_bytes: int) -> None:
    """Pictures are left out, since they are never opened."""
    with zipfile.ZipFile(file) as archive:
        size = sum(member.file_size for member in archive.infolist() if "/media/" not in member.filename)
    if size > most_bytes:
        raise SourceError("file-too-large", f"it expands to over {most_bytes:,} bytes. Split it, or save it as text.")

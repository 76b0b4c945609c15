"""Lower-case ASCII views of a text, so that one spelling of a pattern matches them all."""

import re
import unicodedata
from bisect import bisect_right

_LOOKALIKES = {"’": "'", "‘": "'", "ʼ": "'", "œ": "o", "Œ": "o", "⁄": "/", "μ": "u", "µ": "u", "º": "°", "´": "'"}
_ZERO_WIDTH = "\u0300-\u036f\u200b-\u200d\u2060\ufeff\u00ad"
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}]")
_WIDE = re.compile("[^\x00-\xff]")


def _plain(char: str) -> str:
    """One Latin-1 character for `char`: its unaccented lower case, or the plain sign that it stands for."""
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    if char.isspace():
        return "\n" if char in "\n\f\v\u2028\u2029" else " "
    if char == "−" or unicodedata.category(char) == "Pd":
        return "-"
    if unicodedata.category(char) == "No":  # a superscript or a fraction is no part of a date
        return "~"
    base = unicodedata.normalize("NFKD", char)[0].lower()[0]
    return base if base.isascii() or base == "°" else "~"


_FOLD = "".join(_plain(chr(code)) for code in range(256)).encode("latin-1")
_LETTERS = bytes(code if 97 <= code <= 122 else 32 for code in range(256))


def fold(text: str) -> str:
    """`text` in lower case, with plain spaces, dashes and quotes and no accents. Offsets do not move."""
    try:
        narrow = text.encode("latin-1")
    except UnicodeEncodeError:
        narrow = _WIDE.sub(lambda wide: _plain(wide[0]), text).encode("latin-1")
    return narrow.translate(_FOLD).decode("latin-1")


def letters_only(folded: str) -> str:
    """A space before the text and in place of all but its letters: a scan then stops only where words start."""
    return f" {folded} ".encode("latin-1").translate(_LETTERS).decode("latin-1")


def visible(text: str) -> str:
    """`text` without combining accents and zero-width characters."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


class Offsets:
    """Maps offsets in `visible(text)` back to `text`."""

    def __init__(self, text: str) -> None:
        self._gaps = [gap.start() - count for count, gap in enumerate(_INVISIBLE.finditer(text))]

    def original(self, offset: int) -> int:
        return offset + bisect_right(self._gaps, offset)

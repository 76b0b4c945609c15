"""Lower-case views of a text without its accents, so that one spelling of a pattern matches them all."""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

_LOOKALIKES = {
    "’": "'",
    "‘": "'",
    "ʼ": "'",
    "´": "'",
    "œ": "o",
    "Œ": "o",
    "⁄": "/",
    "μ": "u",
    "µ": "u",
    "º": "°",
    "€": "$",
    **dict(zip("łŁđĐı", "llddi", strict=True)),  # their stroke, or missing dot, is no accent to Unicode
}
_OWN_LETTERS = "ñßæøðþ"  # these are no other letter with an accent: "año" is not "ano"
_BETA = re.compile("ß(?<![aeiouyäöüAEIOUYÄÖÜ]ß)")  # the letter follows a vowel; in "ßHCG" it stands for a sign
_INVISIBLE = re.compile("[\0\u0300-\u036f\u200b-\u200d\u2060\ufeff\u00ad]+")
_INVISIBLE_BYTES = b"\0\xcc\xcd\x8b\x8c\x8d\x81\xbf\xad"  # in UTF-8, each of them has one of these
_EXTRA_SPACES = re.compile(r"  (?<![a-z][.:]  ) *")  # two spaces after a sentence are common and harmless
_LOOSE_BREAK = re.compile(r"[ \t\r\n](?=[ \t\r\n])(?:(?<!\n)[ \t\r]{0,8}\n[ \t]*|(?<=\n)[ \t]+)")
_WIDE = re.compile("[^\x00-\xff]")
_WRAPPED = re.compile(r"\n(?=[a-zà-ÿ])")


def _plain(char: str) -> str:
    """One Latin-1 character for `char`: its unaccented lower case, or the plain sign that it stands for."""
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    if char.lower() in _OWN_LETTERS:
        return char.lower()
    if char.isspace():
        return "\n" if char in "\n\f\v\u2028\u2029" else " "
    if char == "−" or unicodedata.category(char) == "Pd":
        return "-"
    if unicodedata.category(char) == "No":  # a superscript or a fraction is no part of a date
        return "~"
    base = unicodedata.normalize("NFKD", char)[0].lower()[0]
    return base if base.isascii() or base == "°" else "~"


FOLD_TABLE = "".join(_plain(chr(code)) for code in range(256)).encode("latin-1")


def fold(text: str) -> str:
    """`text` in lower case, with plain spaces, dashes and quotes, no accents and wrapped lines joined.

    Offsets do not move.

    >>> fold("Fièvre, Gefäßinvasion, AÑO")
    'fievre, gefaßinvasion, año'
    """
    if "\n" in text:
        text = _WRAPPED.sub(" ", text)
    if "ß" in text:
        text = _BETA.sub("~", text)
    try:
        narrow = text.encode("latin-1")
    except UnicodeEncodeError:
        narrow = _WIDE.sub(lambda wide: _plain(wide[0]), text).encode("latin-1")
    return narrow.translate(FOLD_TABLE).decode("latin-1")


def plain(text: str) -> str:
    """`text` tidied and folded, for callers that need no offsets."""
    is_tidy = "  " not in text and not _has_invisible(text)
    return fold(text if is_tidy else Tidied(text).text)


def _has_invisible(text: str) -> bool:
    if text.isascii():
        return "\0" in text
    encoded = text.encode(errors="replace")  # looking for a few bytes is far quicker than the pattern
    return any(map(encoded.__contains__, _INVISIBLE_BYTES)) and _INVISIBLE.search(text) is not None


class _Cuts(NamedTuple):
    places: list[int]  # where each ends, in the shorter text
    ends: list[int]  # and in the longer
    removed: list[int]  # characters, before each and then in all


class Tidied:
    """A text without combining accents, zero-width characters, NULs and runs of spaces, and the way back from it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._cuts: list[_Cuts] = []
        if _has_invisible(text):
            if "\u0303" in text:  # the tilde is then cut like any accent
                self.text = text.replace("n\u0303", "ñ\u0303").replace("N\u0303", "Ñ\u0303")
            self._cut(_INVISIBLE, "")
        if "  " in self.text:
            self._cut(_EXTRA_SPACES, " ")

    def tighten_line_breaks(self) -> "Tidied":
        """So that the words of a term are one character apart, even across CRLF and an indent."""
        if any(gap in self.text for gap in ("\r\n", " \n", "\n ", "\n\t", "\t\n")):
            self._cut(_LOOSE_BREAK, "\n")
        return self

    def _cut(self, pattern: re.Pattern[str], kept: str) -> None:
        cuts = _Cuts(places=[], ends=[], removed=[0])
        pieces = []
        done = 0
        removed = 0
        for run in pattern.finditer(self.text):
            start, end = run.span()
            pieces.append(self.text[done:start])
            done = end
            removed += end - start - len(kept)
            cuts.places.append(end - removed)
            cuts.ends.append(end)
            cuts.removed.append(removed)
        if pieces:
            self.text = kept.join([*pieces, self.text[done:]])
            self._cuts.insert(0, cuts)

    def original(self, offset: int) -> int:
        for places, _, removed in self._cuts:
            offset += removed[bisect_right(places, offset)]
        return offset

    def tidied(self, offset: int) -> int:
        """The reverse of `original`. An offset in what was cut moves to just after the cut."""
        for places, ends, removed in reversed(self._cuts):
            passed = bisect_right(ends, offset)
            offset -= removed[passed]
            if passed < len(places):
                offset = min(offset, places[passed])
        return min(offset, len(self.text))

"""Turns the lines printed on pages back into the lines that were typed.

A line break can end the reach of a negation, so one that only the page's width made must go.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

HYPHEN_MARKS = "\x02\ufffe\xad"  # PDFium writes one for a hyphen that ends a line

_OPENS_AN_ENTRY = re.compile(r"[-•*–·▪●☐☑☒] ?\D|\[[x ]\]|\d\d?[.)] |[A-ZÀ-Ý][\w /'’()-]{0,40}:(?:\s|\Z)")
_HYPHENATED = re.compile(r"(\w+)-(\w+)")
_WORD = re.compile(r"\w+")
# Words that keep their hyphen at the end of a line, since the word after them is a term of its own.
_COMPOUNDING = {"non", "anti", "post", "sous", "sus", "ex", "self", "well", "ill", "follow", "x", "semi", "peut"}
_COMPOUNDED = {"free", "negative", "positive", "related", "induced", "dependent", "like", "old", "based", "up", "grade"}
_COMPOUNDED |= {"négatif", "négative", "positif", "dépendant", "sided", "associated", "cell", "risk", "term", "dose"}
_SHORTEST_WRAP = 30  # characters
_FEWEST_WRAPS = 2
_EDGE_LINES = 3  # how many a page's header or footer can have
_PAGE_NUMBER = re.compile(r"(?:page )?-? ?0(?: ?(?:/|of|sur) ?0)? ?-?", re.IGNORECASE)


class PdfLine(NamedTuple):
    """Lengths are in points, from the page's bottom left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    first_word_width: float
    page_width: float


def flowing_text(pages: list[list[PdfLine]]) -> str:
    """Headers and footers come once, after the body, so that a sentence can run over two pages."""
    running = _running_lines(pages)
    body = [line for page in pages for line in page if line not in running]
    if not body:
        body = list(running)
        running = {}
    if not body:
        return ""
    layout = _Layout(body)
    pieces = []
    for line, following in pairwise(body):
        if line.text[-1] in HYPHEN_MARKS:
            pieces.append(line.text[:-1] + layout.hyphen(line.text[:-1], following.text))
        else:
            pieces.append(line.text + layout.separator(line, following))
    pieces.append(body[-1].text)
    margins = dict.fromkeys(line.text for line in running)
    return ("".join(pieces) + "\n\n" + "\n".join(margins)).replace("\x02", "-").replace("\ufffe", "-").strip()


def _running_lines(pages: list[list[PdfLine]]) -> dict[PdfLine, None]:
    """The lines at the top or the bottom that most pages have in the same place, but for their numbers."""
    places: dict[tuple[str, int], list[PdfLine]] = {}
    for page in pages if len(pages) > 1 else []:
        by_height = sorted(page, key=lambda line: line.bottom)
        for line in dict.fromkeys(by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]):
            wording = re.sub(r"\d+", "0", line.text)
            is_numbered = "page" in wording.lower() or _PAGE_NUMBER.fullmatch(wording)
            places.setdefault((wording if is_numbered else line.text, round(line.bottom)), []).append(line)
    repeated = (lines for lines in places.values() if len(lines) > max(1, len(pages) / 2))
    return dict.fromkeys(line for lines in repeated for line in lines)


class _Layout:
    def __init__(self, lines: list[PdfLine]) -> None:
        self._left = min(line.left for line in lines)
        self._right = max(line.right for line in lines)
        self._longest = max(len(line.text) for line in lines)
        # The longest line shows where lines wrap only if others do so there. Otherwise the margins are taken as equal.
        self._wraps_by_letters = self._longest >= _SHORTEST_WRAP
        page_width = lines[0].page_width
        wraps = sum(self._is_full(line, below) for line, below in pairwise(lines) if _may_continue(below.text))
        if wraps < _FEWEST_WRAPS or not self._wraps_by_letters:
            self._right = max(self._right, page_width - min(self._left, page_width / 6))
            self._wraps_by_letters = False
        steps = [above.bottom - line.bottom for above, line in pairwise(lines)]
        steps = sorted(step for step in steps if step > 1)
        self._line_step = min(median_low(steps[: len(steps) // 2 + 1]), 2.5 * lines[0].height) if steps else 0.0
        text = "\n".join(line.text for line in lines).lower()
        self._compounds = set(_HYPHENATED.findall(text))
        self._words = Counter(_WORD.findall(text))

    def separator(self, line: PdfLine, following: PdfLine) -> str:
        step = line.bottom - following.bottom
        if abs(step) < line.height / 2 and following.left >= line.right - 1:  # a superscript, or the next cell
            return " "
        if step > 1.4 * self._line_step or step > 1.9 * line.height >= 1.5 * self._line_step:
            return "\n\n"
        is_same_size = abs(line.height - following.height) < 0.15 * line.height
        if is_same_size and self._is_full(line, following) and not _starts_anew(line.text, following.text):
            return " "
        return "\n"

    def _is_full(self, line: PdfLine, following: PdfLine) -> bool:
        """Whether the next word would not have fitted, by its width or, as old systems wrap, by its letters."""
        is_table_row = line.right - line.left > 0.7 * line.height * len(line.text)  # its cells stand far apart
        if is_table_row:
            return False
        space = line.height / 3
        if line.right + space + following.first_word_width > self._right:
            return True
        first_word = following.text.partition(" ")[0]
        return self._wraps_by_letters and len(line.text) + 1 + len(first_word) > self._longest

    def hyphen(self, line: str, following: str) -> str:
        """Nothing when the hyphen only split a word: "méta-" and "stase", but not "non-" and "diabétique"."""
        before = "".join(_WORD.findall(line[-40:])[-1:])
        after = "".join(_WORD.findall(following[:40])[:1])
        if not (before.isalpha() and after.isalpha()) or before.isupper() != after.isupper() or after.istitle():
            return "-"
        before = before.lower()
        after = after.lower()
        if before + after in self._words:
            return ""
        if (before, after) in self._compounds or before in _COMPOUNDING or after in _COMPOUNDED:
            return "-"
        is_a_word_elsewhere = len(after) > 4 and self._words[after] > 1
        return "-" if is_a_word_elsewhere else ""


def _may_continue(line: str) -> bool:
    """Whether a line starts as if in the middle of a sentence, as any may in a note in capitals."""
    return line[0].islower() or (line.isupper() and len(line) >= _SHORTEST_WRAP)


def _starts_anew(line: str, following: str) -> bool:
    return line.endswith((".", "!", "?")) or bool(_OPENS_AN_ENTRY.match(following))
